package submission

import (
	"cmp"
	"fmt"
	"path"
	"strings"
)

// UnknownLayout returns the error for files that cannot be dealt out to students, for the given reason.
func UnknownLayout(reason string) error {
	return fmt.Errorf(`cannot tell which files are whose, as %s. No marks were given. The layouts that verify reads are:
  a folder or zip with one folder, zip or file for each student
  a download from Canvas, Moodle or Blackboard, with its names unchanged
  one student's folder, with a file named after each problem`, reason)
}

// isOneStudents tells one student's folder, which may hold a draft or two, from a class's.
func isOneStudents(entries []entry, opts Options) bool {
	exact, decorated := 0, 0
	others := map[string]bool{}
	decoratedFor := map[string]string{} // a problem's decorated name
	differentlyDecorated := false       // as in ann_tent.yaml and bob_tent.yaml
	prefixes := map[string]bool{}
	for _, e := range entries {
		isModel := hasExtension(e.Path, ".onnx")
		if e.folder || e.Path == opts.Example || !e.IsYAML() && !e.IsZip() && !isModel {
			continue
		}
		problem, isExact := opts.namedAfter(e.Path)
		prefix := prefixOf(e.Path, problem)
		if !e.inFolder() && !isModel && !isExact && HasSeveralFields(prefix) {
			prefixes[prefix] = true
		}
		switch {
		case e.inFolder():
			others[e.top()] = true
		case isExact:
			exact++
		case problem != "" && len(opts.Problems) > 1:
			decorated++
			stem := Stems(e.Path)[0]
			if !strings.Contains(stem, "copy") {
				differentlyDecorated = differentlyDecorated || decoratedFor[problem] != "" && decoratedFor[problem] != stem
				decoratedFor[problem] = stem
			}
		case !isModel:
			others[e.top()] = true
		}
	}
	if opts.besideAssignment && exact > 0 {
		exact++ // a handout's folder, in which one starter may lie beside one answer
	}
	if differentlyDecorated || len(prefixes) > 1 {
		return exact > decorated+len(others)
	}
	return exact+decorated > len(others)
}

// HasSeveralFields reports whether a name is put together as platforms do it, such as "course_student_file".
func HasSeveralFields(name string) bool {
	return strings.Count(name, "_")+strings.Count(name, " - ") >= 2
}

// prefixOf returns what comes before the problem's name in a file's name, or else before its last word.
func prefixOf(name, problem string) string {
	name = strings.ToLower(name)
	at := strings.LastIndex(name, strings.ToLower(problem))
	if problem == "" || at < 0 {
		at = strings.LastIndexAny(name, "_ ") + 1
	}
	return name[:at]
}

// checkLayout refuses a class in which most "students" are really something else. It takes
// most of them, so that no student can stop the grading by what they hand in.
func checkLayout(students []*Student, opts Options) error {
	count := 0
	var reason string
	for _, s := range students {
		why := s.whyNoStudent(opts)
		if why != "" {
			count++
			reason = cmp.Or(reason, why)
		}
	}
	if 2*count > len(students) {
		return UnknownLayout(reason)
	}
	return nil
}

// whyNoStudent says why a folder or file seems to be other than one student's work, or returns "".
func (s *Student) whyNoStudent(opts Options) string {
	if s.Platform != "" {
		return ""
	}
	problem, isExact := opts.namedAfter(s.ID + ".yaml")
	switch {
	case isExact && !s.Loose:
		return fmt.Sprintf("the folder %q is named after a problem", s.ID)
	case problem != "" && s.Loose && len(opts.Problems) > 1:
		return fmt.Sprintf("%q is named after one problem, and no platform's prefix says whose it is", s.files[0].Path)
	case s.holdsSeveralStudents():
		return fmt.Sprintf("%q seems to hold the work of several students; if so, grade it on its own", s.ID)
	}
	return ""
}

// holdsSeveralStudents reports whether the files bear the prefixes of several students,
// or lie only in folders, two of which hold different specs under one name.
func (s *Student) holdsSeveralStudents() bool {
	var entries []entry
	for _, f := range s.files {
		entries = append(entries, entry{File: f})
	}
	ids := map[string]bool{}
	for _, o := range ownersOf(entries) {
		if o.platform != "" {
			ids[o.id] = true
		}
	}
	if len(ids) > 1 {
		return true
	}
	byName := map[string]File{}
	differ := false
	for _, e := range entries {
		if !e.IsYAML() || e.Err != nil {
			continue
		}
		if !e.inFolder() {
			return false
		}
		other, seen := byName[path.Base(e.Path)]
		differ = differ || seen && !SameContent(other, e.File)
		byName[path.Base(e.Path)] = e.File
	}
	return differ
}

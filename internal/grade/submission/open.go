package submission

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
)

// Options tell [Open] how to read a download.
type Options struct {
	// OneStudent takes all the files as one student's work.
	OneStudent bool
	// IsProblem reports whether a file is named after a problem. Where most specs
	// lie at the top and are so named, the files are one student's work.
	IsProblem func(file string) bool
	// Skip lists files and folders that are nobody's work, such as the assignment.
	Skip []string
}

// Open reads the folder, zip or single file at name.
func Open(name string, opts Options) (*Class, error) {
	info, err := os.Stat(name)
	if err != nil {
		return nil, err
	}
	absolute, err := filepath.Abs(name)
	if err != nil {
		return nil, err
	}
	base := filepath.Base(absolute)
	switch {
	case info.IsDir():
		return openFolder(name, base, opts)
	case !info.Mode().IsRegular():
		return nil, fmt.Errorf("%s is not a folder, a zip or a file", name)
	case hasExtension(base, ".zip"):
		return openZip(name, info.Size(), opts)
	}
	return openFile(name, info, opts)
}

func openFolder(name, base string, opts Options) (*Class, error) {
	root, err := os.OpenRoot(name)
	if err != nil {
		return nil, err
	}
	var skip []fs.FileInfo
	for _, s := range opts.Skip {
		if info, err := os.Stat(s); err == nil {
			skip = append(skip, info)
		}
	}
	entries, err := folderEntries(root, skip)
	if err != nil {
		return nil, errors.Join(err, root.Close())
	}
	return group(entries, base, opts, root), nil
}

func openZip(name string, size int64, opts Options) (*Class, error) {
	f, err := os.Open(name)
	if err != nil {
		return nil, err
	}
	entries, err := zipEntries(f, size)
	if err != nil {
		return nil, errors.Join(fmt.Errorf("%s: %w; download it again", name, err), f.Close())
	}
	stem := withoutExtension(filepath.Base(name))
	return group(unwrap(entries, stem), stem, opts, f), nil
}

// openFile takes one file as a student's work, with the files beside it that would
// be the same student's if the whole folder were graded: s1.onnx for s1.yaml, and any model
// for a file that is named after a problem alone.
func openFile(name string, info fs.FileInfo, opts Options) (*Class, error) {
	root, err := os.OpenRoot(filepath.Dir(name))
	if err != nil {
		return nil, err
	}
	given := entry{File: File{Path: info.Name(), Size: info.Size(), open: func() (io.ReadCloser, error) { return os.Open(name) }}}
	o := ownerOf(given)
	s := o.student()
	s.add(given, o)
	atHome := o.platform == "" && opts.IsProblem != nil && opts.IsProblem(given.Path)
	neighbours, _ := readDir(root, ".") // a folder that cannot be listed has none to offer
	for _, n := range neighbours {
		e := entry{File: rootFile(root, n.Name(), n)}
		if other := ownerOf(e); (atHome || other.id == o.id) && n.Name() != info.Name() && e.IsModel() {
			s.add(e, other)
		}
	}
	return &Class{Students: []*Student{s}, source: root}, nil
}

// unwrap drops the one folder that holds everything in a zip made from a folder.
// That folder could also be a class of one, so it goes only if it has the zip's name,
// holds a platform's files, or holds several folders and nothing else.
func unwrap(entries []entry, stem string) []entry {
	var inner []entry
	top, children := "", map[string]bool{}
	onlyFolders, fromPlatform := true, false
	for _, e := range entries {
		if e.Escapes() && !e.hasOwner() {
			inner = append(inner, e)
			continue
		}
		first, rest, nested := strings.Cut(e.Path, "/")
		if top = cmp.Or(top, first); first != top || !nested && !e.folder {
			return entries
		}
		if e.Path = rest; rest == "" {
			continue
		}
		o := ownerOf(e)
		children[o.id] = true
		onlyFolders = onlyFolders && e.inFolder()
		fromPlatform = fromPlatform || o.platform != ""
		inner = append(inner, e)
	}
	if _, student := platformOwner(top, true); !student && (top == stem || fromPlatform || onlyFolders && len(children) > 1) {
		return inner
	}
	return entries
}

func (e entry) inFolder() bool { return e.folder || strings.Contains(e.Path, "/") }

func (e entry) hasOwner() bool {
	first, _, _ := strings.Cut(e.Path, "/")
	return first != "" && first != "." && first != ".."
}

// ownerOf reads the student from the first element of the entry's path.
func ownerOf(e entry) owner {
	first, below, _ := strings.Cut(e.Path, "/")
	o, ok := platformOwner(first, e.inFolder())
	switch {
	case ok && e.inFolder():
		o.rest = below
	case ok:
	case e.inFolder():
		o = owner{id: first, rest: below}
	default:
		o = owner{id: withoutExtension(strings.Replace(first, ".onnx.data", ".onnx", 1)), rest: first}
	}
	return o
}

func (o owner) student() *Student { return &Student{ID: o.id, Name: o.name, Platform: o.platform} }

func (s *Student) add(e entry, o owner) {
	s.Late = s.Late || o.late
	if !e.folder {
		e.Path, e.Upload = o.rest, o.upload
		s.files = append(s.files, e.File)
	}
}

// group deals the entries out to students. A lone student is called name.
func group(entries []entry, name string, opts Options, source io.Closer) *Class {
	slices.SortStableFunc(entries, func(a, b entry) int { return byPath(a.File, b.File) })
	owners := make([]owner, len(entries))
	onPlatform := 0
	for i, e := range entries {
		if owners[i] = ownerOf(e); owners[i].platform != "" {
			onPlatform++
		}
	}
	class := &Class{source: source}
	if opts.OneStudent || onPlatform == 0 && mostlyNamedAfterProblems(entries, opts.IsProblem) {
		s := &Student{ID: name}
		for i, e := range entries {
			s.add(e, owner{rest: e.Path, upload: owners[i].upload})
		}
		class.Students, class.OneStudent = []*Student{s}, true
		return class
	}
	students := map[string]*Student{}
	for i, e := range entries {
		o := owners[i]
		extra := 2*onPlatform > len(entries) && o.platform == "" && !e.inFolder() && !e.IsYAML() && !e.IsZip()
		if extra || !e.hasOwner() {
			class.Strays = append(class.Strays, e.Path)
			continue
		}
		if students[o.id] == nil {
			students[o.id] = o.student()
		}
		students[o.id].add(e, o)
	}
	for _, id := range slices.Sorted(maps.Keys(students)) {
		class.Students = append(class.Students, students[id])
	}
	return class
}

// mostlyNamedAfterProblems tells one student's folder, which may hold a draft or two, from a class's.
func mostlyNamedAfterProblems(entries []entry, isProblem func(string) bool) bool {
	named, others := 0, map[string]bool{}
	for _, e := range entries {
		switch first, _, _ := strings.Cut(e.Path, "/"); {
		case e.folder || !e.IsYAML() && !e.IsZip():
		case !e.inFolder() && isProblem != nil && isProblem(e.Path):
			named++
		default:
			others[first] = true
		}
	}
	return named > len(others)
}

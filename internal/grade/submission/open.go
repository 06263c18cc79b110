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
	// Problems lists the problems' names. Where most specs lie at the top
	// and are named after one, the files are one student's work.
	Problems []string
	// Assignment is the path of the assignment's file.
	Assignment string
	// Example is the name of the handout's worked answer, which tells nothing of the layout.
	Example string
	// Skip lists files and folders that are nobody's work, such as the assignment.
	Skip []string

	besideAssignment bool
}

func (o Options) namedAfter(file string) (problem string, isExact bool) {
	return NamedAfter(o.Problems, file)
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
		info, err := os.Stat(s)
		if err == nil {
			skip = append(skip, info)
		}
	}
	entries, err := folderEntries(root, skip)
	if err != nil {
		return nil, errors.Join(fmt.Errorf("%s: %w", name, withoutPath(err)), root.Close())
	}
	beside, err := os.Stat(filepath.Join(name, filepath.Base(opts.Assignment)))
	opts.besideAssignment = err == nil && slices.ContainsFunc(skip, func(s fs.FileInfo) bool { return os.SameFile(s, beside) })
	return group(entries, base, opts, root)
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
	return group(unwrap(entries, stem), stem, opts, f)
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
	entries := []entry{given}
	neighbours, _ := readDir(root, ".") // a folder that cannot be listed has none to offer
	_, isAttempt := parseAttemptFile(given)
	for _, n := range neighbours {
		e := entry{File: rootFile(root, n.Name(), n)}
		_, isAttemptToo := parseAttemptFile(e)
		if n.Name() != info.Name() && isAttempt == isAttemptToo && (e.IsModel() || isAttempt) {
			entries = append(entries, e)
		}
	}
	owners := ownersOf(entries)
	s := owners[0].student()
	s.add(given, owners[0])
	_, isExact := opts.namedAfter(given.Path)
	atHome := owners[0].platform == "" && isExact
	for i, e := range entries {
		if i > 0 && e.IsModel() && (atHome || owners[i].id == s.ID) {
			e.Incidental = true
			s.add(e, owners[i])
		}
	}
	return &Class{Students: []*Student{s}, source: root}, nil
}

// unwrap drops the one folder that holds everything in a zip made from a folder.
// That folder could also be a class of one, so it goes only if it has the zip's name,
// holds a platform's files, or holds several folders and nothing else.
func unwrap(entries []entry, stem string) []entry {
	var inner []entry
	var top string
	children := map[string]bool{}
	onlyFolders := true
	fromPlatform := false
	for _, e := range entries {
		if e.Escapes() && !e.hasOwner() {
			inner = append(inner, e)
			continue
		}
		first, rest, nested := strings.Cut(e.Path, "/")
		top = cmp.Or(top, first)
		if first != top || !nested && !e.folder {
			return entries
		}
		e.Path = rest
		if rest == "" {
			continue
		}
		o := ownerOf(e)
		_, fromBlackboard := parseAttemptFile(e)
		children[o.id] = true
		onlyFolders = onlyFolders && e.inFolder()
		fromPlatform = fromPlatform || o.platform != "" || fromBlackboard
		inner = append(inner, e)
	}
	_, isStudents := platformOwner(top, true)
	if !isStudents && (top == stem || fromPlatform || onlyFolders && len(children) > 1) {
		return inner
	}
	return entries
}

func (e entry) inFolder() bool { return e.folder || strings.Contains(e.Path, "/") }

// top returns the first element of the entry's path.
func (e entry) top() string {
	first, _, _ := strings.Cut(e.Path, "/")
	return first
}

func (e entry) hasOwner() bool { return e.top() != "" && e.top() != "." && e.top() != ".." }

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

// ownersOf reads the student from each entry's path.
func ownersOf(entries []entry) []owner {
	onBlackboard := blackboardOwners(entries)
	owners := make([]owner, len(entries))
	for i, e := range entries {
		o, ok := onBlackboard[i]
		if !ok {
			o = ownerOf(e)
		}
		owners[i] = o
	}
	return owners
}

func (o owner) student() *Student {
	return &Student{ID: o.id, Name: o.name, Platform: o.platform, Anonymous: o.anonymous, Loose: o.platform == ""}
}

func (s *Student) add(e entry, o owner) {
	s.Late = s.Late || o.late
	s.Loose = s.Loose && !e.inFolder() && !e.IsZip()
	if e.folder || o.isReceipt {
		return
	}
	s.notePrefix(e, o)
	e.Path = cmp.Or(o.rest, e.Path) // a student's own folder, if it cannot be read, keeps its name
	e.Upload = o.upload
	e.renamable = o.platform == Canvas
	s.files = append(s.files, e.File)
}

// notePrefix keeps the prefix of Canvas's latest upload, or of Moodle's files rather than its online text.
func (s *Student) notePrefix(e entry, o owner) {
	prefix := strings.TrimSuffix(e.Path, o.rest)
	switch o.platform {
	case Canvas:
		isLatest := !slices.ContainsFunc(s.files, func(f File) bool { return f.Upload >= o.upload })
		if isLatest && o.upload > 0 {
			s.Prefix = prefix
		}
	case Moodle:
		if s.Prefix == "" || strings.Contains(prefix, "_assignsubmission_file") {
			s.Prefix = prefix
		}
	}
}

// group deals the entries out to students. A lone student is called name. On an error it closes the source.
func group(entries []entry, name string, opts Options, source io.Closer) (*Class, error) {
	slices.SortStableFunc(entries, func(a, b entry) int { return byPath(a.File, b.File) })
	owners := ownersOf(entries)
	onPlatform := 0
	var unprefixed []entry
	onlyModelsPrefixed := true // a model such as net_2_8_relu.onnx has a prefix only by chance
	for i, e := range entries {
		if owners[i].platform == "" {
			unprefixed = append(unprefixed, e)
			continue
		}
		onPlatform++
		onlyModelsPrefixed = onlyModelsPrefixed && e.IsModel()
	}
	class := &Class{source: source}
	if opts.OneStudent || onlyModelsPrefixed && isOneStudents(unprefixed, opts) {
		s := &Student{ID: name}
		for i, e := range entries {
			s.add(e, owner{rest: e.Path, upload: owners[i].upload})
		}
		class.Students = []*Student{s}
		class.OneStudent = true
		return class, nil
	}
	students := map[string]*Student{}
	for i, e := range entries {
		o := owners[i]
		extra := 2*onPlatform > len(entries) && o.platform == "" && !e.inFolder() && !e.IsYAML() && !e.IsZip()
		if extra || !e.hasOwner() {
			class.Strays = append(class.Strays, e.Path)
			continue
		}
		s := students[o.id]
		switch {
		case s == nil:
			s = o.student()
			students[o.id] = s
		case s.Platform == "" && o.platform != "": // a folder with the student's number came first
			s.Name, s.Platform = o.name, o.platform
		case o.platform != "" && o.name != s.Name:
			reason := fmt.Sprintf("%q and %q both have the number %s", s.Name, o.name, o.id)
			return nil, errors.Join(UnknownLayout(reason), source.Close())
		}
		s.add(e, o)
	}
	byKey := map[string]*Student{}
	for id, s := range students {
		byKey[sortKey(id)] = s
	}
	for _, key := range slices.Sorted(maps.Keys(byKey)) {
		class.Students = append(class.Students, byKey[key])
	}
	err := checkLayout(class.Students, opts)
	if err != nil {
		return nil, errors.Join(err, source.Close())
	}
	return class, nil
}

package submission

import (
	"archive/zip"
	"bytes"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path"
	"slices"
	"strings"
)

// Limits on the zips that one student hands in, all together.
const (
	maxZipBytes = 32 << 20
	maxZipFiles = 2000
	maxZipPath  = 1024 // bytes
)

// zipRoom is what is left of those limits.
type zipRoom struct {
	bytes int64
	files int
}

var (
	errNotRegular = errors.New("links and special files are not read; submit the file itself")
	errEscapes    = errors.New("its path leads out of the submission, so it is not read")
)

// entry is a file or a folder, with its path from the top of the download.
type entry struct {
	File
	folder bool
}

// folderEntries lists a folder, but for clutter and the files in skip.
func folderEntries(root *os.Root, skip []fs.FileInfo) ([]entry, error) {
	var entries []entry
	var walk func(dir string) error
	walk = func(dir string) error {
		children, err := readDir(root, dir)
		for _, info := range children {
			if isClutter(info.Name()) || slices.ContainsFunc(skip, func(s fs.FileInfo) bool { return os.SameFile(s, info) }) {
				continue
			}
			name := path.Join(dir, info.Name())
			entries = append(entries, entry{rootFile(root, name, info), info.IsDir()})
			if dir == "." && info.Mode()&fs.ModeSymlink != 0 { // no student can have put it there
				entries[len(entries)-1].Err = AccessError{errors.New("links are not followed; put a copy in its place")}
			}
			if !info.IsDir() {
				continue
			}
			err := walk(name)
			if err != nil {
				entries = append(entries, entry{File: File{Path: name + "/", Err: AccessError{withoutPath(err)}}})
			}
		}
		return err
	}
	err := walk(".")
	return entries, err
}

// readDir stands in for fs.ReadDir, which refuses names that are not UTF-8.
func readDir(root *os.Root, dir string) ([]fs.FileInfo, error) {
	f, err := root.Open(dir)
	if err != nil {
		return nil, err
	}
	children, err := f.Readdir(0)
	return children, errors.Join(err, f.Close())
}

func rootFile(root *os.Root, name string, info fs.FileInfo) File {
	if !info.Mode().IsRegular() {
		return File{Path: name, Err: errNotRegular}
	}
	return File{Path: name, Size: info.Size(), open: func() (io.ReadCloser, error) { return root.Open(name) }}
}

// withoutPath keeps the grader's folders out of messages for students.
func withoutPath(err error) error {
	pathErr, ok := errors.AsType[*fs.PathError](err)
	if ok {
		return pathErr.Err
	}
	return err
}

// zipEntries lists a zip, but for clutter. A path that climbs is kept as written,
// so that it is reported under the folder it starts from and lands in no other.
func zipEntries(r io.ReaderAt, size int64) ([]entry, error) {
	archive, err := zip.NewReader(r, size)
	if err != nil && !errors.Is(err, zip.ErrInsecurePath) {
		return nil, fmt.Errorf("the zip is damaged: %w", err)
	}
	var entries []entry
	for _, f := range archive.File {
		name := strings.ReplaceAll(f.Name, `\`, "/")
		elements := slices.DeleteFunc(strings.Split(name, "/"), func(e string) bool { return e == "" || e == "." })
		// Of clutter only the folder is kept, so that a student who hands in nothing else is listed.
		at := slices.IndexFunc(elements, isClutter)
		if at >= 0 {
			elements = elements[:at]
			name += "/"
		}
		if len(elements) == 0 {
			continue
		}
		e := entry{folder: strings.HasSuffix(name, "/")}
		clean := strings.Join(elements, "/")
		switch {
		case path.IsAbs(name) || slices.Contains(elements, ".."):
			e.File = File{Path: name, Err: errEscapes}
		case e.folder:
			e.Path = clean
		case !f.Mode().IsRegular():
			e.File = File{Path: clean, Err: errNotRegular}
		default:
			e.File = File{Path: clean, Size: int64(min(f.UncompressedSize64, 1<<62)), open: f.Open}
		}
		entries = append(entries, e)
	}
	return entries, nil
}

// Work lists the student's files. Those inside a zip of theirs take the zip's
// place, as "answers.zip/square.yaml"; a zip inside that one stays shut.
func (s *Student) Work() Work {
	var work Work
	room := zipRoom{maxZipBytes, maxZipFiles}
	for _, f := range s.files {
		if !f.IsZip() {
			work = append(work, f)
			continue
		}
		inside, err := unzip(f, &room)
		if err != nil {
			inside = Work{{Path: f.Path, Upload: f.Upload, Err: err}}
		}
		work = append(work, inside...)
	}
	slices.SortStableFunc(work, byPath)
	return work
}

// IsZip reports whether the file's name says that it is a zip.
func (f File) IsZip() bool { return hasExtension(f.Path, ".zip") }

func unzip(f File, room *zipRoom) (Work, error) {
	if f.Size > room.bytes {
		return nil, fmt.Errorf("zips are larger than the limit of %d MB", maxZipBytes>>20)
	}
	room.bytes -= f.Size
	data, err := f.Read(maxZipBytes)
	if err != nil {
		return nil, err
	}
	// Each file has one such header; counting them first spares building a huge directory.
	files := bytes.Count(data, []byte("PK\x01\x02"))
	if files > room.files {
		return nil, fmt.Errorf("zips hold more than the limit of %d files", maxZipFiles)
	}
	room.files -= files
	entries, err := zipEntries(bytes.NewReader(data), int64(len(data)))
	var work Work
	for _, e := range entries {
		if len(e.Path) > maxZipPath {
			return nil, fmt.Errorf("a path in the zip is longer than the limit of %d bytes", maxZipPath)
		} else if !e.folder {
			e.Path = f.Path + "/" + e.Path
			e.Upload = f.Upload
			e.packed = true
			work = append(work, e.File)
		}
	}
	return work, err
}

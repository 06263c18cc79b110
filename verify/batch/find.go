package batch

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"strings"
)

// ErrNotFound is the error of an argument that names nothing.
var ErrNotFound = errors.New("there is no such file or folder")

// StandardInput is the path of the source that the argument - stands for. It has no golden.
const StandardInput = "<stdin>"

// Source is a file of specs, or an argument that led to none.
type Source struct {
	Path string
	Err  error // why Path gives no specs
}

// Find expands files, folders and globs into spec files, in the order given
// and each once. A folder is searched at any depth, but not its dot-folders.
func Find(args []string) []Source {
	f := finder{seen: map[string]bool{}}
	f.workDir, _ = os.Getwd() // without it, only equal spellings count as one file
	for _, arg := range args {
		before := f.met
		if err := f.argument(arg); err != nil {
			f.sources = append(f.sources, Source{arg, err})
		} else if f.met == before {
			f.sources = append(f.sources, Source{arg, errors.New("no specs were found: no .yaml or .yml file is there")})
		}
	}
	return f.sources
}

type finder struct {
	sources []Source
	seen    map[string]bool
	met     int // files, repeats included
	workDir string
}

func (f *finder) add(path string, err error) {
	f.met++
	key := filepath.Clean(path)
	if !filepath.IsAbs(key) {
		key = filepath.Join(f.workDir, key)
	}
	if !f.seen[key] {
		f.seen[key] = true
		f.sources = append(f.sources, Source{path, err})
	}
}

func (f *finder) argument(arg string) error {
	info, err := os.Stat(arg)
	switch {
	case arg == "-":
		f.add(StandardInput, nil)
		return nil
	case err == nil && info.IsDir():
		f.folder(arg, isSpecFile)
	case err == nil:
		f.add(arg, nil)
	case strings.ContainsAny(arg, "*?["):
		return f.glob(arg)
	case errors.Is(err, fs.ErrNotExist):
		return ErrNotFound
	}
	return err
}

// glob expands a pattern that the shell has left alone. "a/**/b" is b at any depth under a.
func (f *finder) glob(pattern string) error {
	head, tail, deep := strings.Cut(filepath.ToSlash(pattern), "**/")
	if deep {
		pattern = filepath.Clean(head)
	}
	matches, err := filepath.Glob(pattern)
	if err != nil {
		return fmt.Errorf("there is no such file, and as a glob it has a %w", err)
	}
	for _, match := range matches {
		info, err := os.Stat(match)
		isDir := err == nil && info.IsDir()
		switch {
		case isDir && deep:
			f.folder(match, func(path string) bool { return isSpecFile(path) && endMatches(tail, path) })
		case deep || isHidden(filepath.Base(match)):
		case isDir:
			f.folder(match, isSpecFile)
		case isSpecFile(match):
			f.add(match, nil)
		}
	}
	return nil
}

// endMatches reports whether the last parts of name match the pattern.
func endMatches(pattern, name string) bool {
	parts := strings.Split(filepath.ToSlash(name), "/")
	matched, _ := path.Match(pattern, path.Join(parts[max(len(parts)-1-strings.Count(pattern, "/"), 0):]...))
	return matched
}

func (f *finder) folder(root string, wanted func(path string) bool) {
	// The separator makes the walk follow a root that is a link. The callback returns no error but SkipDir.
	start := root + string(filepath.Separator)
	_ = filepath.WalkDir(start, func(path string, entry fs.DirEntry, err error) error {
		switch {
		case err != nil:
			f.add(path, err)
		case entry.IsDir() && path != start && isHidden(entry.Name()):
			return filepath.SkipDir
		case !entry.IsDir() && entry.Type()&fs.ModeNamedPipe == 0 && wanted(path): // a pipe would keep the run waiting
			f.add(path, nil)
		}
		return nil
	})
}

func isHidden(name string) bool { return strings.HasPrefix(name, ".") }

// isSpecFile goes by the name. It leaves out hidden files: other tools'
// settings, editors' locks, and the "._" twins that a Mac leaves in an archive.
func isSpecFile(path string) bool {
	extension := strings.ToLower(filepath.Ext(path))
	return (extension == ".yaml" || extension == ".yml") && !isHidden(filepath.Base(path))
}

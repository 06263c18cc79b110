package batch

import (
	"context"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/fsnotify/fsnotify"
	"golang.org/x/sync/errgroup"

	"approx/internal/resolve"
)

// calm is how long files must stay unchanged before a run: an editor saves in several steps.
const calm = 100 * time.Millisecond

// Watch calls run now, and again whenever a spec that args name, or a file
// that one has read, is saved, added or removed. A change cancels the run
// under way. Watch returns when ctx ends or run fails.
func Watch(ctx context.Context, args []string, options Options, run func(context.Context, []Source, Options) error) error {
	w := &watcher{args: args, find: func() []Source { return Find(args) }}
	options.ReadFile = w.readFile
	return w.loop(ctx, func(ctx context.Context, sources []Source) error { return run(ctx, sources, options) })
}

// WatchFiles is [Watch] for files of any sort. list returns them, and new ones may appear under the roots.
func WatchFiles(ctx context.Context, roots []string, list func() []string, run func(context.Context) error) error {
	find := func() (sources []Source) {
		for _, path := range list() {
			sources = append(sources, Source{Path: path})
		}
		return sources
	}
	w := &watcher{args: roots, find: find}
	return w.loop(ctx, func(ctx context.Context, _ []Source) error { return run(ctx) })
}

func (w *watcher) loop(ctx context.Context, run func(context.Context, []Source) error) (err error) {
	w.events, err = fsnotify.NewWatcher()
	if err != nil {
		return fmt.Errorf("cannot watch files: %w", err)
	}
	defer func() { _ = w.events.Close() }() // nothing is left to lose
	for ctx.Err() == nil {
		sources, err := w.survey()
		if err != nil {
			return err
		}
		group, round := errgroup.WithContext(ctx)
		round, cancel := context.WithCancel(round)
		group.Go(func() error { return run(round, sources) })
		w.awaitChange(round, Files(sources))
		cancel()
		if err := group.Wait(); err != nil {
			return err
		}
	}
	return nil
}

// watcher watches folders, since editors save a file by replacing it. A folder that links give
// several names reports its events under only one, so each is watched under its real name.
type watcher struct {
	events *fsnotify.Watcher
	args   []string
	find   func() []Source
	inputs sync.Map // the paths of the specs and the files they read, and of the links on the way, each in its real folder
}

func (w *watcher) survey() ([]Source, error) {
	for _, arg := range w.args {
		w.watchTree(arg)
	}
	sources := w.find()
	for _, file := range Files(sources) {
		if err := w.watchFile(file); err != nil {
			return nil, fmt.Errorf("cannot watch %s: %w", file, err)
		}
	}
	return sources, nil
}

// watchTree watches the folders in which an argument could gain a spec. It
// skips those it cannot watch: Find reports what is missing or unreadable.
func (w *watcher) watchTree(arg string) {
	root := arg
	if _, err := os.Stat(arg); err != nil {
		wild := strings.IndexAny(arg, "*?[")
		if wild >= 0 {
			root = filepath.Dir(arg[:wild+1])
		}
	}
	_ = w.events.Add(realPath(filepath.Dir(root)))
	root = realPath(root)
	_ = filepath.WalkDir(root, func(path string, entry fs.DirEntry, err error) error {
		if err != nil || !entry.IsDir() {
			return nil
		}
		if path != root && isHidden(entry.Name()) {
			return filepath.SkipDir
		}
		_ = w.events.Add(path)
		return nil
	})
}

// watchFile watches a file, and every link that leads to it.
func (w *watcher) watchFile(path string) error {
	const mostLinks = 40 // as on Linux; only a loop has more
	path, err := filepath.Abs(path)
	if err != nil {
		return err
	}
	pending := []string{path}
	for i := 0; i < min(len(pending), mostLinks); i++ {
		for part := pending[i]; part != filepath.Dir(part); part = filepath.Dir(part) {
			folder := realPath(filepath.Dir(part))
			target, notLink := os.Readlink(part)
			if notLink != nil && part != pending[i] {
				continue
			}
			w.inputs.Store(filepath.Join(folder, filepath.Base(part)), true)
			watchErr := w.events.Add(folder)
			if part == path {
				err = watchErr // a link that leads nowhere is reported when it is read
			}
			if notLink == nil && !filepath.IsAbs(target) {
				target = filepath.Join(folder, target)
			}
			if notLink == nil && !slices.Contains(pending, target) {
				pending = append(pending, target)
			}
		}
	}
	return err
}

// realPath returns an absolute path with no link in it, as far as that can be found.
func realPath(path string) string {
	if absolute, err := filepath.Abs(path); err == nil {
		path = absolute
	}
	if resolved, err := filepath.EvalSymlinks(path); err == nil {
		path = resolved
	}
	return path
}

func (w *watcher) readFile(from, path string, limit int64) ([]byte, error) {
	_ = w.watchFile(resolve.Path(from, path)) // reading reports a folder that is not there
	return resolve.ReadFile(from, path, limit)
}

// awaitChange returns once an input has changed or the list of files has, or ctx ends.
func (w *watcher) awaitChange(ctx context.Context, files []string) {
	var settled <-chan time.Time
	for changed := false; ; {
		select {
		case <-ctx.Done():
			return
		case <-w.events.Errors: // events were lost, so anything may have changed
			changed, settled = true, time.After(calm)
		case event := <-w.events.Events:
			if _, isInput := w.inputs.Load(event.Name); isInput && event.Op != fsnotify.Chmod {
				changed, settled = true, time.After(calm)
			} else if settled == nil && event.Has(fsnotify.Create|fsnotify.Remove|fsnotify.Rename) {
				settled = time.After(calm)
			}
		case <-settled:
			if sources, err := w.survey(); changed || err != nil || !slices.Equal(Files(sources), files) {
				return
			}
			settled = nil
		}
	}
}

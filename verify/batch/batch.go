// Package batch checks many files of specs, as the command does: it finds
// them, runs them side by side, compares goldens and streams the results.
//
// [Find] turns files, folders and globs into sources. [Run] checks several at once, but hands on the
// results in the sources' order, each as soon as those before it are done. A [Shard] picks the share
// of one machine, and [Watch] starts a new run whenever a spec, or a file that it has read, changes.
package batch

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"time"

	"approx/internal/golden"
	"approx/internal/limits"
	"approx/internal/parallel"
	"approx/internal/resolve"
	"approx/spec"
	"approx/verify"
	"approx/verify/result"
)

// Mode says whether goldens are written, and whether one that is missing is a failure.
type Mode = golden.Mode

// Layout says where goldens are kept.
type Layout = golden.Layout

// Options adjust a batch. The zero value compares each spec with its usual golden.
type Options struct {
	verify.Options
	Mode
	Layout
	// NoGolden leaves goldens alone, as overriding a spec's values does too.
	NoGolden bool
	Shard    Shard
	// Input is read for the source StandardInput. If it is nil, os.Stdin is.
	Input io.Reader

	// Check stands in for verify.Run, as a gallery's Run does to add plots. It may be nil.
	Check func(context.Context, *spec.Spec, verify.Options) result.Result
	// Divert sees each file and its first document. Any results that it returns
	// stand in for those of the file's specs, and have no goldens.
	Divert func(ctx context.Context, first *spec.Spec, data []byte, options verify.Options) []result.Result
	// Count hears how many of the files are done.
	Count func(done, total int)
}

func (o Options) goldens() bool { return !o.NoGolden && len(o.Set) == 0 }

// Run checks the sources and passes each spec's result to emit, in order. It
// stops early if ctx ends, which the summary then says, or at emit's first error.
func Run(ctx context.Context, sources []Source, options Options, emit func(*result.Result) error) (summary result.Summary, err error) {
	start := time.Now()
	ctx, stop := context.WithCancel(ctx)
	defer stop()
	options.Jobs = cmp.Or(max(options.Jobs, 0), runtime.GOMAXPROCS(0))
	options.Fingerprint = options.goldens()
	if options.Check == nil {
		options.Check = verify.Run
	}
	if options.goldens() {
		sources = options.refuseSharedGoldens(sources)
	}
	share := options.Shard.of(sources)

	summary = result.NewSummary()
	done := 0
	count := func() {
		if options.Count != nil {
			options.Count(done, len(share))
		}
	}
	count()
	parallel.Ordered(ctx, len(share), options.Jobs,
		func(i int) []result.Result { return options.file(ctx, share[i]) },
		func(results []result.Result) {
			for i := 0; i < len(results) && err == nil; i++ {
				summary.Add(&results[i])
				err = emit(&results[i])
				if err != nil {
					stop()
				}
			}
			done++
			count()
		})

	summary.Interrupted = ctx.Err() != nil
	if summary.Interrupted {
		summary.Status = summary.Status.Worse(result.Undecided)
	} else if options.goldens() && options.Shard.Index <= 1 {
		summary.Orphans = options.Orphans(Files(sources))
	}
	if options.CI && len(summary.Orphans) > 0 {
		summary.OrphanStatus = result.Fail
	}
	summary.Status = summary.Status.Worse(summary.OrphanStatus)
	summary.Elapsed = time.Since(start)
	return summary, err
}

// Files returns the paths of the sources that are files.
func Files(sources []Source) (files []string) {
	for _, source := range sources {
		if source.Err == nil && source.Path != StandardInput {
			files = append(files, source.Path)
		}
	}
	return files
}

// refuseSharedGoldens gives an error to each file whose golden an earlier one
// has, as a.yml beside a.yaml does: each update would undo the other's.
func (o Options) refuseSharedGoldens(sources []Source) []Source {
	sources = slices.Clone(sources)
	owners := map[string]string{}
	for i, source := range sources {
		if source.Err != nil {
			continue
		}
		path := o.Path(source.Path)
		owner, taken := owners[path]
		if taken {
			sources[i].Err = fmt.Errorf("its golden %s is also that of %s: rename one of the two", path, owner)
		} else if path == filepath.Clean(source.Path) {
			sources[i].Err = errors.New("its golden would be this very file: give the spec the extension .yaml")
		}
		owners[path] = source.Path
	}
	return sources
}

// file returns the results of one file. A spec that was interrupted with nothing to show is left out.
func (o Options) file(ctx context.Context, source Source) (results []result.Result) {
	o.NoGolden = o.NoGolden || source.Path == StandardInput
	err := source.Err
	if err == nil {
		err = parallel.Protect(func() (err error) {
			results, err = o.specs(ctx, source.Path)
			return err
		})
	}
	if err != nil {
		name := filepath.Base(source.Path)
		results = []result.Result{{File: source.Path, Title: strings.TrimSuffix(name, filepath.Ext(name))}}
		verify.Reject(&results[0], err)
	}
	if !o.goldens() {
		for i := range results {
			results[i].Golden = result.GoldenOff
		}
	}
	return slices.DeleteFunc(results, func(r result.Result) bool { return r.Interrupted && len(r.Cases) == 0 })
}

// read returns the text of a source.
func (o Options) read(ctx context.Context, file string) ([]byte, error) {
	limit := limits.ForSpec().SpecBytes
	if file != StandardInput {
		return resolve.ReadFile("", file, limit)
	}
	var data []byte
	done := make(chan error, 1)
	go func() { // a terminal keeps a read waiting, and Ctrl-C must still end the run
		var err error
		data, err = resolve.ReadAll(cmp.Or[io.Reader](o.Input, os.Stdin), file, 0, limit)
		done <- err
	}()
	select {
	case err := <-done:
		return data, err
	case <-ctx.Done():
		return nil, ctx.Err()
	}
}

func (o Options) specs(ctx context.Context, file string) (results []result.Result, err error) {
	data, err := o.read(ctx, file)
	if err != nil {
		return nil, err
	}
	specs := verify.Parse(file, data)
	if o.Divert != nil {
		results := o.Divert(ctx, specs[0], data, o.Options)
		if results != nil {
			return results, nil
		}
	}
	results = slices.Repeat([]result.Result{{Interrupted: true}}, len(specs))
	parallel.Ordered(ctx, len(specs), o.Jobs, func(i int) result.Result {
		r := o.Check(ctx, specs[i], o.Options)
		r.Index, r.Several = i, len(specs) > 1
		return r
	}, func(r result.Result) { results[r.Index] = r })
	if o.goldens() { // after Ctrl-C too, so that no spec is printed as a pass without its golden
		golden.Check(o.Path(file), results, o.Mode)
	}
	return results, nil
}

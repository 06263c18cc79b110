package sample

import (
	"cmp"
	"context"
	"math"
	"sync"
	"sync/atomic"

	"approx/eval"
	"approx/eval/bound"
	"approx/eval/fast"
	"approx/internal/parallel"
)

// source is a set of points that can be shared out among boxes.
type source interface {
	// cut divides a region's points between the sides of a plane. Either may get none.
	cut(r region, axis int, at float64) (lower, upper region)
	// visit evaluates a region's points.
	visit(w *worker, c *checker, r region) (tally, error)
}

// job is a source with the root of its tree.
type job struct {
	source
	root region
	// leafSize is the most points that are visited at once.
	leafSize int64
	// terraceSize is the most in a leaf that is visited a plateau at a time, or 0 if none can be.
	terraceSize int64
	// indivisible means that the points can be split by count, but not in space.
	indivisible bool
	// scattered means that consecutive points are not neighbours.
	scattered bool
	// uniform means that no part of the box has more than its share of the mass.
	uniform bool
	// sweepable means that the points are evenly spaced on a line, and weigh the same.
	sweepable bool
}

// leafSize gives a small pass enough leaves to yield separate peaks.
func leafSize(points, most int64) int64 { return min(max(points/12, fast.BatchSize), most) }

// pass evaluates a program at all the points of some jobs.
//
// Each job is a tree whose shape depends on its points alone, and tallies are
// added in the tree's order. So how goroutines share the work changes no digit.
type pass struct {
	checker
	points  int64
	threads int
	meter   *meter
	idle    chan *worker
	// failed is the first point of the earliest region known to have failed.
	failed atomic.Int64
}

// run makes the pass. The Stats lack the norms, which the tally gives.
func run(ctx context.Context, p *eval.Program, domain eval.Box, jobs []job, threads int) (Stats, tally, error) {
	ps := &pass{checker: checker{ctx: ctx, program: p, domain: domain}, threads: max(threads, 1)}
	for _, j := range jobs {
		ps.points += j.root.count
	}
	total, peaks, err := ps.attempt(jobs)
	if err == nil && bound.Of(p).Open(peaks[0].at...) {
		ps.wary = true
		total, peaks, err = ps.attempt(jobs)
	}
	if err != nil {
		return Stats{}, tally{}, err
	}
	stats := Stats{Points: ps.points, Sup: peaks[0].value, At: peaks[0].at}
	for _, k := range peaks {
		stats.Peaks = append(stats.Peaks, k.at)
	}
	return stats, total, nil
}

func (ps *pass) attempt(jobs []job) (total tally, peaks podium, err error) {
	ps.meter = newMeter(ps.ctx, ps.points)
	ps.failed.Store(math.MaxInt64)
	ps.idle = make(chan *worker, ps.threads)
	for range ps.threads {
		ps.idle <- nil // taken from the pool when first needed
	}
	for _, j := range jobs {
		w := walk{pass: ps, job: j}
		w.planner = newPlanner(&w.job)
		t, err := w.spread(w.root)
		if err != nil {
			return tally{}, nil, err
		}
		total = total.plus(t)
	}
	close(ps.idle)
	for w := range ps.idle {
		if w != nil {
			for _, k := range w.peaks {
				peaks.enter(k)
			}
			w.release()
		}
	}
	peaks, err = ps.locate(peaks)
	return total, peaks, err
}

// walk descends one job's tree.
type walk struct {
	*pass
	job
	planner planner
}

// spread handles the top of the tree, with a goroutine for each subtree. Only
// those that hold a worker run, so no more than the allowed threads are busy.
func (k *walk) spread(r region) (t tally, err error) {
	var lower, upper region
	forked := false
	err = k.withWorker(func(w *worker) (err error) {
		if k.isWorthForking(&r) {
			lower, upper, forked = k.split(&r)
			if forked {
				return nil
			}
		}
		t, err = k.descend(w, &r)
		return err
	})
	if !forked {
		return t, err
	}
	var group sync.WaitGroup
	var second tally
	var secondErr error
	group.Go(func() { second, secondErr = k.spread(upper) })
	t, err = k.spread(lower)
	group.Wait()
	return t.plus(second), cmp.Or(err, secondErr)
}

func (k *walk) isWorthForking(r *region) bool {
	const tasksPerThread, leastWork = 16, 1 << 22
	return k.threads > 1 && r.count > k.points/int64(tasksPerThread*k.threads) &&
		float64(r.count)*float64(r.program.Cost()) > leastWork && k.isWanted(r) && k.ctx.Err() == nil
}

// isWanted is false for an empty region, and for one after a failure, whose
// result would be discarded.
func (k *walk) isWanted(r *region) bool { return r.count > 0 && r.first <= k.failed.Load() }

func (k *walk) withWorker(work func(*worker) error) error {
	w := <-k.idle
	if w == nil {
		w = workers.Get().(*worker)
	}
	defer func() { k.idle <- w }()
	return parallel.Protect(func() error { return work(w) })
}

func (k *walk) descend(w *worker, r *region) (tally, error) {
	if !k.isWanted(r) {
		return tally{}, nil
	}
	if err := k.ctx.Err(); err != nil {
		return tally{}, err
	}
	lower, upper, ok := k.split(r)
	if !ok {
		return k.leaf(w, r)
	}
	first, err := k.descend(w, &lower)
	if err != nil {
		return tally{}, err
	}
	second, err := k.descend(w, &upper)
	return first.plus(second), err
}

// split cuts the region in space while that pays, and then by count.
func (k *walk) split(r *region) (lower, upper region, ok bool) {
	if axis, at, ok := k.planner.cut(r); ok {
		lower, upper = k.cut(*r, axis, at)
		return lower, upper, true
	}
	r.settled = true
	if r.stretches != nil {
		return lower, upper, false
	}
	axis, at, ok := k.planner.cutForPatches(r)
	if !ok && r.count <= k.leafSize {
		return lower, upper, false
	}
	// Tables are quickest on points that lie together, and such leaves have separate peaks.
	if !ok && k.scattered && r.depth < deepest/4 {
		axis = k.planner.widest(r.box)
		at = r.box[axis].Mid()
		ok = r.box[axis].Lo < at
	}
	if !ok {
		lower, upper = r.halve()
		return lower, upper, true
	}
	lower, upper = k.cut(*r, axis, at)
	lower.settled, upper.settled = true, true
	return lower, upper, true
}

func (k *walk) leaf(w *worker, r *region) (tally, error) {
	w.beginLeaf(r)
	t, err := k.visit(w, &k.checker, *r)
	if err != nil {
		for old := k.failed.Load(); r.first < old && !k.failed.CompareAndSwap(old, r.first); {
			old = k.failed.Load()
		}
		return tally{}, err
	}
	w.endLeaf(len(r.box))
	k.meter.add(r.count)
	return t, nil
}

package pieces

import (
	"math"

	"approx/eval/internal/wide"
	"approx/eval/interval"
)

// bend is a point inside the domain at which the output's slope changes.
type bend struct {
	at, change wide.Number
	// How far the rounding of the weights can move at, and alter change.
	reach, rounding float64
}

// widestReach, times the domain's magnitude, caps a bend's reach. In a deep network the reach is
// overstated, since it allows for no cancelling.
const widestReach = 0x1p-44

// tally counts bends from left to right. Those that rounding may have parted form a cluster. One bend
// of a cluster is kept, unless the cluster touches an end or its changes cancel to within rounding.
// The function is straightened by joining its values at the kept bends and the ends with chords.
type tally struct {
	side     interval.Interval
	count    Count
	cluster  []bend
	lastKept wide.Number
	ignored  []bend // since lastKept
}

func newTally(side interval.Interval) tally {
	return tally{side: side, count: Count{Exact: 1, Lenient: 1}, lastKept: wide.Of(side.Lo)}
}

func (t *tally) add(b bend) {
	b.reach = min(b.reach, widestReach*t.side.Mag())
	if len(t.cluster) > 0 && !areWithinReach(t.cluster[len(t.cluster)-1], b) {
		t.closeCluster()
	}
	t.cluster = append(t.cluster, b)
	t.count.Exact++
}

func (t *tally) finish() Count {
	if len(t.cluster) > 0 {
		t.closeCluster()
	}
	t.straightenTo(wide.Of(t.side.Hi))
	return t.count
}

// areWithinReach reports whether rounding alone may have parted two bends, of which right is the later.
func areWithinReach(left, right bend) bool { return right.at.Sub(left.at).Hi <= left.reach+right.reach }

func (t *tally) closeCluster() {
	cluster := t.cluster
	t.cluster = cluster[:0]
	var change wide.Number
	rounding, sharpest := 0.0, 0
	for i, b := range cluster {
		change = change.Add(b.change)
		rounding += b.rounding
		if math.Abs(b.change.Hi) > math.Abs(cluster[sharpest].change.Hi) {
			sharpest = i
		}
	}
	lo, hi := bend{at: wide.Of(t.side.Lo)}, bend{at: wide.Of(t.side.Hi)}
	if change.Mag() < rounding || areWithinReach(lo, cluster[0]) || areWithinReach(cluster[len(cluster)-1], hi) {
		t.ignored = append(t.ignored, cluster...)
		return
	}
	t.count.Lenient++
	t.ignored = append(t.ignored, cluster[:sharpest]...)
	t.straightenTo(cluster[sharpest].at)
	t.ignored = append(t.ignored, cluster[sharpest+1:]...)
}

// straightenTo records how far the function lies from its chord between lastKept and end.
// That is furthest at one of the bends between them.
func (t *tally) straightenTo(end wide.Number) {
	start, between := t.lastKept, t.ignored
	t.lastKept, t.ignored = end, between[:0]
	if len(between) == 0 {
		return
	}
	// Taking the first line away changes no distance from the chord, and leaves a function that starts level at 0.
	var value, slope wide.Number
	values, previous := make([]wide.Number, len(between)), start
	for i, b := range between {
		value = value.Add(slope.Mul(b.at.Sub(previous)))
		slope = slope.Add(b.change)
		values[i], previous = value, b.at
	}
	chordSlope := value.Add(slope.Mul(end.Sub(previous))).Div(end.Sub(start))
	for i, b := range between {
		distance := values[i].Sub(chordSlope.Mul(b.at.Sub(start)))
		t.count.Moved = t.count.Moved.Max(distance.Interval().Abs())
	}
}

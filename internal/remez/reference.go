package remez

import (
	"cmp"
	"math"
	"slices"
)

// site is a point with the target's value and the weighted error there.
type site struct {
	x, t, target, weight, error float64
	stretch                     int // that holds it
}

func (s site) height() float64 { return math.Abs(s.error) }

func byPosition(a, b site) int { return cmp.Compare(a.x, b.x) }

// alternating keeps the highest of each run of peaks that have one sign.
func alternating(peaks []site) []site {
	slices.SortFunc(peaks, byPosition)
	var kept []site
	for _, s := range peaks {
		last := len(kept) - 1
		switch {
		case s.error == 0:
		case last < 0 || (s.error > 0) != (kept[last].error > 0):
			kept = append(kept, s)
		case s.height() > kept[last].height():
			kept[last] = s
		}
	}
	return kept
}

// keepHighest drops the lowest of alternating peaks until count are left. They still
// alternate, and the highest is among them.
func keepHighest(peaks []site, count int) []site {
	for len(peaks) > count {
		last, lowest := len(peaks)-1, 0
		for i, s := range peaks {
			if s.height() < peaks[lowest].height() {
				lowest = i
			}
		}
		lower := func(i, j int) int {
			if peaks[j].height() < peaks[i].height() {
				return j
			}
			return i
		}
		if lowest == 0 || lowest == last || len(peaks) == count+1 {
			end := lower(0, last)
			peaks = slices.Delete(peaks, end, end+1)
			continue
		}
		// Its neighbours have one sign, so the lower of them goes with it.
		first := min(lowest, lower(lowest-1, lowest+1))
		peaks = slices.Delete(peaks, first, first+2)
	}
	return peaks
}

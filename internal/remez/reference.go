package remez

import (
	"cmp"
	"math"
	"slices"
)

// Site is a point with the target's value and the weighted error there.
type Site struct {
	X, Target, Weight, Error float64

	t       float64 // X on the axis
	stretch int     // that holds it
}

// Height is the size of the error.
func (s Site) Height() float64 { return math.Abs(s.Error) }

// ByPosition orders sites from left to right.
func ByPosition(a, b Site) int { return cmp.Compare(a.X, b.X) }

// Alternating keeps the highest of each run of peaks that have one sign.
func Alternating(peaks []Site) []Site {
	slices.SortFunc(peaks, ByPosition)
	var kept []Site
	for _, s := range peaks {
		last := len(kept) - 1
		switch {
		case s.Error == 0:
		case last < 0 || (s.Error > 0) != (kept[last].Error > 0):
			kept = append(kept, s)
		case s.Height() > kept[last].Height():
			kept[last] = s
		}
	}
	return kept
}

// KeepHighest drops the lowest of alternating peaks until count are left. They still
// alternate, and the highest is among them.
func KeepHighest(peaks []Site, count int) []Site {
	for len(peaks) > count {
		last, lowest := len(peaks)-1, 0
		for i, s := range peaks {
			if s.Height() < peaks[lowest].Height() {
				lowest = i
			}
		}
		lower := func(i, j int) int {
			if peaks[j].Height() < peaks[i].Height() {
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

package golden

import (
	"encoding/json"
	"fmt"
	"math"
	"reflect"
	"strings"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"

	"approx/verify/result"
)

const (
	standardErrors = 5     // how far from 0 the difference of two Monte Carlo means may lie
	fraction       = 1e-9  // how far, relatively, rounding may move a sum over many points
	pointFraction  = 1e-12 // and a coordinate or a swept value
)

// differences returns a line for each number of cases that disagrees with old.
func differences(old []figure, cases []result.Case) []string {
	if len(old) != len(cases) {
		return []string{fmt.Sprintf("cases: was %d, now %d", len(old), len(cases))}
	}
	var found reporter
	for i, c := range cases {
		if len(cases) > 1 {
			found.prefix = c.Label() + ": "
		}
		was, now := old[i], figureOf(c)
		if was.Size.Pieces == nil || now.Size.Pieces == nil {
			// A costly count is made only for a claim, and claims may come and go.
			was.Size.Pieces, now.Size.Pieces = nil, nil
		}
		if c.WeightsVary {
			was.Size.Parameters, now.Size.Parameters = nil, nil
		}
		cmp.Equal(was, now, tolerances(c.Rounding), cmp.Reporter(&found))
	}
	return found.lines
}

// tolerances says when two values agree, given how far rounding may move one.
func tolerances(rounding float64) cmp.Options {
	near := func(a, b result.Number, margin float64) bool {
		x, y := a.Or(0), b.Or(0)
		return a.IsZero() == b.IsZero() && math.Abs(x-y) <= margin+fraction*min(math.Abs(x), math.Abs(y))
	}
	return cmp.Options{
		cmpopts.EquateApprox(pointFraction, 0),
		cmp.Comparer(func(a, b result.Number) bool { return near(a, b, rounding) }),
		cmp.Comparer(func(a, b mean) bool {
			return near(a.L1, b.L1, rounding+standardErrors*math.Hypot(a.StdErr.Or(0), b.StdErr.Or(0)))
		}),
		cmp.Comparer(func(a, b enclosure) bool {
			lower := max(a.Lower.Or(0), b.Lower.Or(0))
			upper := min(a.Upper.Or(math.Inf(1)), b.Upper.Or(math.Inf(1)))
			return lower <= upper+rounding
		}),
	}
}

// reporter collects go-cmp's findings under the names that the golden uses.
type reporter struct {
	prefix string
	path   cmp.Path
	lines  []string
}

func (r *reporter) PushStep(step cmp.PathStep) { r.path = append(r.path, step) }
func (r *reporter) PopStep()                   { r.path = r.path[:len(r.path)-1] }

func (r *reporter) Report(outcome cmp.Result) {
	if !outcome.Equal() {
		was, now := r.path.Last().Values()
		r.lines = append(r.lines, fmt.Sprintf("%s%s: was %s, now %s", r.prefix, jsonPath(r.path), text(was), text(now)))
	}
}

func jsonPath(path cmp.Path) string {
	var name strings.Builder
	for i, step := range path {
		switch step := step.(type) {
		case cmp.StructField:
			field := path[i-1].Type().Field(step.Index())
			key, _, _ := strings.Cut(field.Tag.Get("json"), ",")
			if key == "" {
				key = strings.ToLower(field.Name)
			}
			name.WriteString("." + key)
		case cmp.SliceIndex:
			was, now := step.SplitKeys()
			fmt.Fprintf(&name, "[%d]", max(was, now))
		}
	}
	return strings.TrimPrefix(name.String(), ".")
}

func text(v reflect.Value) string {
	if v.IsValid() {
		if data, err := json.Marshal(v.Interface()); err == nil && string(data) != "null" {
			return string(data)
		}
	}
	return "absent"
}

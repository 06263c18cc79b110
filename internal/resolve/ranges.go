package resolve

import (
	"strings"

	"approx/spec"
)

// rangeEnds returns the two ends of a range a..b, or else v alone.
func rangeEnds(v *spec.Value) []*spec.Value {
	cut := strings.Index(v.Text, "..")
	if v.IsScalar() && cut >= 0 {
		return []*spec.Value{v.Part(0, cut), v.Part(cut+2, len(v.Text))}
	}
	return []*spec.Value{v}
}

// members evaluates a number, a range or a list of them, of at most limit numbers in all.
func (r reader) members(v *spec.Value, limit int) ([]float64, error) {
	var all []float64
	if v.Len() > limit {
		return nil, v.Errorf("this list has %d values, and the limit is %d", v.Len(), limit)
	}
	for _, item := range v.Items() {
		values, err := r.expand(item, limit-len(all))
		if err != nil {
			return nil, err
		}
		all = append(all, values...)
		if len(all) > limit {
			return nil, v.Errorf("this has more values than the limit of %d", limit)
		}
	}
	return all, nil
}

// expand returns the members of a range or a named list, or one number. It stops soon after room of them.
func (r reader) expand(v *spec.Value, room int) ([]float64, error) {
	if a, ok := r.param(v); ok && a.Rank == 1 {
		return a.Values, nil
	}
	parts := rangeEnds(v)
	if len(parts) == 1 {
		x, err := r.number(v)
		return []float64{x}, err
	}
	if strings.Contains(v.Text, "...") || strings.Count(v.Text, "..") > 1 {
		return nil, v.Errorf("a range has two dots and counts in steps of 1, as in 1..10; write other values out in a list")
	}
	var ends [2]int
	for i, part := range parts {
		x, err := r.evaluate(part, r.shared.parseAnew)
		if err == nil {
			ends[i], err = asCount(part, "the end of a range", x, -1<<53)
		}
		if err != nil {
			return nil, err
		}
	}
	var values []float64
	for k := ends[0]; k <= ends[1] && len(values) <= room; k++ {
		values = append(values, float64(k))
	}
	return values, nil
}

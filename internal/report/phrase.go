package report

import (
	"fmt"
	"math"
	"slices"
	"strings"

	"approx/internal/show"
	"approx/spec"
	"approx/verify/result"
)

// An enclosure wider than this share of its upper end is shown in place of its estimate.
const looseEnclosure = 0.01

// epsilonClaim leads a case's claims, unless a rubric has taken its place.
const epsilonClaim = "error <= epsilon"

// Size returns a size's leading count, such as "71 nodes" or "degree 10", or "".
func Size(s result.Size) string {
	n, name := s.N()
	switch name {
	case "":
		return ""
	case "nodes":
		return spec.Plural(n, "node")
	default:
		return fmt.Sprint(name, " ", n)
	}
}

// Error returns a case's error against its epsilon, such as "9.785e-4 <= 0.001", or "".
func Error(c *result.Case) string {
	if c.Error == nil {
		return ""
	}
	value, upper := c.Error.Shown(), c.Error.Upper.Or(math.Inf(1))
	measured := show.Number(value)
	lower, bounded := c.Error.Lower.Get()
	if bounded && lower < (1-looseEnclosure)*upper && !c.Error.CountsAsZero {
		measured = "in " + show.Interval(lower, upper, show.Digits-1)
	}
	epsilon, claimed := c.Epsilon.Get()
	if !claimed || len(c.Claims) == 0 || c.Claims[0].Claim != epsilonClaim {
		return measured
	}
	digits, relation := show.Digits, " <= "
	switch c.Claims[0].Status {
	case result.Pass:
		if value > epsilon && show.Number(value) != show.Number(epsilon) {
			relation = " ~ " // within the allowance for rounding
		}
	case result.Fail:
		digits, relation = show.Apart(value, epsilon), " > "
	default: // the estimate alone would seem to settle it
		if bounded && lower < upper {
			measured = "in " + show.Interval(lower, upper, min(show.Apart(lower, upper), 2*show.Digits))
		}
		return measured + " vs " + show.Number(epsilon)
	}
	return show.Rounded(value, digits) + relation + show.Rounded(epsilon, digits)
}

// Total returns a run's outcome in a line, such as "12 specs: 11 pass, 1 fail".
func Total(s result.Summary) string {
	var parts []string
	for _, status := range result.Statuses() {
		n := s.Counts[status]
		if n > 0 {
			parts = append(parts, fmt.Sprint(n, " ", status))
		}
	}
	total := strings.TrimSuffix(spec.Plural(s.Total(), "spec")+": "+strings.Join(parts, ", "), ": ")
	n := s.Goldens[result.GoldenUpdated]
	if n > 0 {
		total += "; " + spec.Plural(n, "golden") + " updated"
	}
	if len(s.Orphans) > 0 {
		total += "; " + spec.Plural(len(s.Orphans), "golden") + " without a spec"
	}
	if s.Interrupted {
		total += "; interrupted before the rest"
	}
	return total
}

// kinds names the construction of a result's cases, or counts them if there are several.
func kinds(r *result.Result) string {
	names := map[string]bool{}
	for i := range r.Cases {
		names[r.Cases[i].Construction] = true
	}
	if len(names) > 1 {
		return spec.Plural(len(names), "kind")
	}
	return r.Cases[0].Construction
}

// overall sums up several cases: by their rates if they are a sweep, else by their errors.
func overall(r *result.Result) string {
	var rates, errors []float64
	for _, fit := range r.Fits {
		if rate, ok := fit.Rate.Get(); ok {
			rates = append(rates, rate)
		}
	}
	for _, c := range r.Cases {
		if c.Error != nil {
			errors = append(errors, c.Error.Shown())
		}
	}
	norm := r.Cases[0].NormName()
	switch {
	case rates != nil:
		return norm + " rate " + spread(rates)
	case errors != nil:
		return norm + " " + spread(errors)
	}
	return ""
}

// spread lists one or two values, and gives the range of more.
func spread(values []float64) string {
	first, last, join := values[0], values[len(values)-1], ", "
	if len(values) > 2 {
		first = slices.Min(values)
		last = slices.Max(values)
		join = " to "
	}
	return strings.Join(slices.Compact([]string{show.Rounded(first, 3), show.Rounded(last, 3)}), join)
}

// optional returns "name value", or "" if there is no value.
func optional(name string, n result.Number, format func(float64) string) string {
	if x, ok := n.Get(); ok {
		return strings.TrimSpace(name + " " + format(x))
	}
	return ""
}

// list joins the parts that are not empty.
func list(parts ...string) string {
	return strings.Join(slices.DeleteFunc(parts, func(part string) bool { return part == "" }), ", ")
}

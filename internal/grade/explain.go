package grade

import (
	"fmt"
	"math"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"

	"approx/eval/interval"
	"approx/internal/claim"
	"approx/internal/grade/mark"
	"approx/internal/quantity"
	"approx/internal/resolve"
	"approx/internal/show"
	"approx/spec"
	"approx/verify/result"
)

// explain judges one case's i-th claim in words for a student. source is the case as the assignment has it.
func explain(c result.Case, source *resolve.Case, i int) verdict {
	where := ""
	if len(c.Params) > 0 {
		where = "At " + c.Params.String() + ": "
	}
	if c.Flawed {
		return lost(where + sentence(clip(c.Messages[0])))
	} else if len(c.Claims) == 0 {
		return unchecked(strings.Join(c.Messages, "; "))
	}
	judged := c.Claims[i]
	given := ""
	if len(judged.Values) > 0 {
		given = " Measured: " + values(judged, source) + "."
	}
	switch judged.Status {
	case result.Pass:
		return verdict{mark.Earned, strings.TrimSpace(where + strings.TrimSpace(given))}
	case result.Undecided:
		return verdict{mark.Undecided, where + "The prover could not decide this." + given + " Staff will review it."}
	case result.Invalid:
		return lost(where + inapplicable(judged))
	}
	unmet := unmetParts(judged, source)
	detail := where + "Still needed: " + strings.Join(unmet, " and ") + "." + given
	if slices.ContainsFunc(namesIn(strings.Join(unmet, " and ")), isError) {
		detail += worst(c)
	}
	return lost(detail)
}

func namesIn(text string) []string {
	c, err := claim.Parse(spec.NewScalar(text))
	if err == nil {
		return c.Names()
	}
	return nil
}

func isError(name string) bool {
	return quantity.Named(name).IsError
}

func inapplicable(judged result.Claim) string {
	for _, name := range namesIn(judged.Claim) {
		if !slices.ContainsFunc(judged.Values, func(v result.Value) bool { return v.Name == name }) {
			return fmt.Sprintf("This line asks about %s, which does not apply to the answer.", name)
		}
	}
	return "This line's claim has no value for the answer."
}

var conjunction = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`\s+and\s+|\s*&&\s*`) })

// unmetParts returns the parts of a false claim "a and b" that are false, or else the whole.
// It only chooses words: the verdict is already given.
func unmetParts(judged result.Claim, source *resolve.Case) (unmet []string) {
	for _, part := range conjunction().Split(judged.Claim, -1) {
		switch readsAs(part, judged.Values, source) {
		case result.Invalid:
			return []string{judged.Claim}
		case result.Fail:
			unmet = append(unmet, part)
		}
	}
	if unmet == nil {
		return []string{judged.Claim}
	}
	return unmet
}

// values lists the best estimates in a few digits, unless those would seem to belie the verdict.
func values(judged result.Claim, source *resolve.Case) string {
	var short []result.Value
	var parts []string
	for _, v := range judged.Values {
		x := min(v.Shown(), math.MaxFloat64)
		if x != math.Trunc(x) {
			x, _ = strconv.ParseFloat(show.Number(x), 64) // it reads back
		}
		short = append(short, result.Value{Name: v.Name, Enclosure: result.Enclosure{Value: result.Of(x)}})
		parts = append(parts, v.Name+" = "+show.Exact(x))
	}
	if readsAs(judged.Claim, short, source) != judged.Status {
		return judged.Given()
	}
	return strings.Join(parts, ", ")
}

// readsAs returns the verdict that a reader would reach from the best estimates.
func readsAs(text string, values []result.Value, source *resolve.Case) result.Status {
	facts := claim.Facts{Scope: source.Scope, Values: map[string]interval.Interval{}}
	for _, v := range values {
		facts.Values[v.Name] = interval.Point(v.Value.Or(math.MaxFloat64))
	}
	c, err := claim.Parse(spec.NewScalar(text))
	if err != nil {
		return result.Invalid
	}
	truth, err := c.Decide(facts)
	if err != nil {
		return result.Invalid
	} else if truth == claim.Holds {
		return result.Pass
	}
	return result.Fail
}

// near names the point of a case's widest gap, without the digits that only rounding sets.
func near(c result.Case) string {
	at := slices.Clone(c.Worst.At)
	for i, x := range at {
		at[i], _ = strconv.ParseFloat(show.Rounded(x, 2*show.Digits), 64) // it reads back
	}
	return "near " + show.Point(c.Variables, at)
}

// worst says where the error is largest, and which way.
func worst(c result.Case) string {
	if c.Worst == nil {
		return ""
	}
	target, answer := c.Worst.Target.Or(math.NaN()), c.Worst.Approximant.Or(math.NaN())
	side := "below"
	if answer > target {
		side = "above"
	} else if !(answer < target) {
		return ""
	}
	digits := show.Apart(target, answer) + 1
	return fmt.Sprintf(" The gap is widest %s, where the answer is %s, %s the target's %s.",
		near(c), show.Rounded(answer, digits), side, show.Rounded(target, digits))
}

// measured describes the case with the largest error, and returns nil unless all were measured.
func measured(cases []result.Case) *mark.Measured {
	var m mark.Measured
	for _, c := range cases {
		if c.Error == nil || c.Error.Value.IsZero() {
			return nil
		}
		size, unit := c.Size.N()
		m.Size, m.SizeUnit, m.Norm = max(m.Size, size), unit, c.Norm
		m.Loose = m.Loose || isLoose(c)
		e := c.Error.Shown()
		if e >= m.Error {
			m.Error, m.Summary = e, summary(c)
		}
	}
	if m.Summary == "" {
		return nil
	}
	return &m
}

// isLoose reports whether the true error could be well above the best estimate.
func isLoose(c result.Case) bool {
	upper := c.Error.Upper.Or(math.Inf(1))
	return c.Evidence != result.Sampled && upper > 1.1*c.Error.Value.Or(0) && !c.Error.CountsAsZero && !claim.CountsAsZero(upper, 0)
}

func summary(c result.Case) string {
	value := show.Number(c.Error.Shown())
	if isLoose(c) {
		value = "in " + show.Interval(c.Error.Lower.Or(0), c.Error.Upper.Or(math.Inf(1)), show.Digits)
	}
	text := fmt.Sprintf("The %s error is %s (%s)", c.Norm, value, c.Evidence)
	size, unit := c.Size.N()
	switch unit {
	case "":
	case "nodes":
		text += " with " + spec.Plural(size, "node")
	default:
		text += fmt.Sprintf(" at %s %d", unit, size)
	}
	if len(c.Params) > 0 {
		text += ", for " + c.Params.String()
	}
	if c.Worst != nil && !claim.CountsAsZero(c.Error.Shown(), 0) {
		text += "; the gap is widest " + near(c)
	}
	return text + "."
}

func sentence(text string) string {
	if text == "" {
		return ""
	}
	return strings.ToUpper(text[:1]) + text[1:] + "."
}

// maxText keeps a student's text from swelling a result past what a platform accepts.
const maxText = 400

// clip returns the start of a text, on one line and safe to print.
func clip(text string) string {
	text, _, _ = strings.Cut(text, "\ngoroutine ") // a stack trace tells of the grader's files
	if len(text) > maxText {
		text = strings.ToValidUTF8(text[:maxText], "") + "…"
	}
	return spec.Printable(strings.Join(strings.Fields(text), " "))
}

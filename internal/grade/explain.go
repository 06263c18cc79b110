package grade

import (
	"cmp"
	"fmt"
	"math"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"

	"approx/eval/formula"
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
func (t trial) explain(c result.Case, source *resolve.Case, i int) verdict {
	where := ""
	if len(c.Params) > 0 {
		where = "At " + c.Params.String() + ": "
	}
	if c.Flawed {
		return verdict{outcome: mark.Lost, detail: where + sentence(clip(c.Messages[0])), cause: "Undefined values"}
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
		return verdict{outcome: mark.Earned, detail: strings.TrimSpace(where + strings.TrimSpace(given))}
	case result.Undecided:
		return undecided(where + "The prover could not decide this." + given + " Staff will review it.")
	case result.Invalid:
		detail, why := whyInvalid(judged, c)
		return verdict{outcome: mark.Lost, detail: where + detail, cause: why.cause, sayOnce: []string{why.advice}}
	}
	short := shortfallOf(judged, source)
	v := lost(where + "Still needed: " + strings.Join(short.needed, " and ") + "." + given)
	var why slip
	for _, g := range short.gaps {
		v.sayOnce = append(v.sayOnce, t.gaps[g])
	}
	if len(short.gaps) > 0 || short.lacksPieces {
		why = t.affine
	}
	if why == (slip{}) && short.isIdentity {
		why = roundedWeights(c, t.answer)
	}
	v.sayOnce = append(v.sayOnce, why.advice)
	v.cause = cmp.Or(why.cause, short.cause)
	return v
}

func quantitiesIn(text string) []*quantity.Quantity {
	c, err := claim.Parse(spec.NewScalar(text))
	if err == nil {
		return c.Quantities()
	}
	return nil
}

func whyInvalid(judged result.Claim, c result.Case) (detail string, why slip) {
	for _, q := range quantitiesIn(judged.Claim) {
		if !slices.ContainsFunc(judged.Values, func(v result.Value) bool { return v.Name == q.Name }) {
			return fmt.Sprintf("This line asks about %s, which does not apply to the answer.", q.Name), whyAbsent(q.Name, c)
		}
	}
	return "This line's claim has no value for the answer.", slip{cause: "A claim without a value"}
}

// A shortfall is what keeps a claim from holding.
type shortfall struct {
	needed      []string // its false parts, with their limits worked out
	gaps        []gap    // that those parts measure
	isIdentity  bool     // one of them wants an error of 0, or of no more than rounding
	lacksPieces bool
	cause       string
}

func shortfallOf(judged result.Claim, source *resolve.Case) (s shortfall) {
	scope := source.Scope
	for _, v := range judged.Values {
		q := quantity.Named(v.Name)
		if q != nil && !q.IsError && v.Name != "epsilon" {
			scope = scope.With(v.Name, v.Shown())
		}
	}
	for _, part := range unmetParts(judged, source) {
		for _, q := range quantitiesIn(part) {
			g := gapOf(q, source.Target != nil)
			if g != noGap {
				s.gaps = append(s.gaps, g)
				s.cause = "Too large an error"
			}
			s.lacksPieces = s.lacksPieces || q == quantity.Pieces
			s.cause = cmp.Or(s.cause, "Misses a limit on "+q.Name)
		}
		b, ok := boundIn(part, scope)
		if ok {
			part = b.text(judged)
			s.isIdentity = s.isIdentity || b.quantity.IsError && b.limit <= 1e-9
		}
		s.needed = append(s.needed, part)
	}
	return s
}

// A bound is a part of a claim that compares a quantity with a number.
type bound struct {
	quantity *quantity.Quantity
	relation string // with the quantity on its left
	limit    float64
	written  string // the limit's formula
}

var relation = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`<=|>=|==|[<>≤≥]`) })

// boundIn reads a part such as "error <= 1.5/n", whose limit the scope can work out.
func boundIn(part string, scope *formula.Scope) (b bound, ok bool) {
	sides := relation().Split(part, -1)
	if len(sides) != 2 {
		return b, false
	}
	name, limit := strings.TrimSpace(sides[0]), strings.TrimSpace(sides[1])
	b.relation = relation().FindString(part)
	if quantity.Named(name) == nil || name == "epsilon" {
		name, limit = limit, name
		b.relation = strings.NewReplacer("<", ">", ">", "<", "≤", "≥", "≥", "≤").Replace(b.relation)
	}
	b.quantity = quantity.Named(name)
	b.written = limit
	f, err := formula.Parse(spec.NewScalar(limit))
	if b.quantity == nil || err != nil || slices.ContainsFunc([]string{" or ", "||", "?"}, func(s string) bool { return strings.Contains(limit, s) }) {
		return b, false
	}
	b.limit, err = f.Number(scope)
	return b, err == nil
}

// text writes the bound with its limit as a number, in enough digits to tell it from what was measured.
func (b bound) text(judged result.Claim) string {
	limit := b.written
	_, isNumber := spec.ParseNumber(limit)
	if !isNumber {
		digits := show.Digits
		for _, v := range judged.Values {
			if v.Name == b.quantity.Name {
				digits = max(digits, show.Apart(v.Shown(), b.limit))
			}
		}
		limit = show.Rounded(b.limit, digits)
	}
	if !isNumber && b.limit == math.Trunc(b.limit) {
		limit = show.Exact(b.limit)
	}
	return b.quantity.Name + " " + b.relation + " " + limit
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

// measured describes the case with the largest error, and returns nil unless all were measured.
func measured(cases []result.Case, hasTarget bool) *mark.Measured {
	var m mark.Measured
	for _, c := range cases {
		size, unit := c.Size.N()
		m.Size, m.SizeUnit = max(m.Size, size), unit
		if !hasTarget {
			m.Summary = sizeSummary(m)
			continue
		}
		if c.Error == nil || c.Error.Value.IsZero() {
			return nil
		}
		m.Norm = c.Norm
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

func sizeSummary(m mark.Measured) string {
	switch m.SizeUnit {
	case "":
		return ""
	case "nodes":
		return "The answer has " + spec.Plural(m.Size, "node") + "."
	}
	return fmt.Sprintf("The answer has %s %d.", m.SizeUnit, m.Size)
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

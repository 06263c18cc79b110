package assignment

import (
	"context"
	"slices"
	"strings"
	"unicode"

	"approx/eval/formula"
	"approx/internal/construct"
	"approx/internal/grade/mark"
	"approx/internal/model"
	"approx/internal/quantity"
	"approx/internal/resolve"
	"approx/spec"
)

// maxPoints keeps every sum of points exact.
const maxPoints = 1e6

// reader reads problems whose keys have the right shapes, and gathers their mistakes.
type reader struct {
	*Assignment
	mistakes spec.Diagnostics
	total    float64 // of the points so far, unrounded
}

func (r *reader) problem(ctx context.Context, v *spec.Value) {
	p := &Problem{ID: r.id(v.Get("id")), Solution: v.Get("solution"), Source: v}
	p.Title = textOf(v.Get("title"))
	p.Statement = textOf(v.Get("statement"))
	r.rules(p)
	withheld := v.Get("withheld")
	if withheld != nil {
		p.Withheld = mark.Round(r.points(withheld))
	}
	p.Settings = []*Setting{newSetting(v, spec.NewMap(), false)}
	for _, line := range v.Get("rubric").Items() {
		r.line(p, line)
	}
	if len(p.Lines) == 0 && v.Get("withheld") == nil {
		r.mistakes.Add(v.Get("id").Errorf("%s has no rubric; add one, such as rubric: [{claim: error <= 0.01, points: 10}]", p.ID))
	}
	hasClaim := slices.ContainsFunc(p.Lines, func(l Line) bool { return !l.IsManual() })
	if !hasClaim && v.Get("domain") == nil && v.Get("data") == nil && v.Get("target") == nil && p.Solution == nil {
		p.Settings = nil
	}
	for _, s := range p.Settings {
		r.resolve(ctx, p, s)
	}
	r.Problems = append(r.Problems, p)
}

// id admits only what can be a file's name on any system.
func (r *reader) id(v *spec.Value) string {
	odd := func(c rune) bool {
		return !unicode.IsLetter(c) && !unicode.IsDigit(c) && !strings.ContainsRune("-_. ", c)
	}
	if strings.ContainsFunc(v.Text, odd) || strings.Trim(v.Text, ". ") != v.Text {
		r.mistakes.Add(v.Errorf("an id is a file's name too: use letters, digits, - and _"))
	} else if strings.EqualFold(v.Text+".yaml", ExampleName) {
		r.mistakes.Add(v.Errorf("the handout's worked answer has this name: choose another id"))
	} else if r.Problem(v.Text) != nil {
		r.mistakes.Add(v.Errorf("there is already a problem with the id %s", v.Text))
	}
	return v.Text
}

func textOf(v *spec.Value) string {
	if v == nil {
		return ""
	}
	return strings.TrimSpace(v.Text)
}

func (r *reader) line(p *Problem, v *spec.Value) {
	// Rounding the running total, not each line, keeps three thirds of a point a whole one.
	before := mark.Round(r.total)
	r.total += r.points(v.Get("points"))
	l := Line{Claim: v.Get("claim"), Title: textOf(v.Get("title")), Hint: textOf(v.Get("hint")), Points: mark.Round(r.total) - before, source: v}
	hidden, _ := v.Get("hidden").Bool()
	l.Hidden = hidden || v.Get("hidden").IsMap()
	changes := replace(v.Get("with"), v.Get("hidden"))
	manual, _ := v.Get("manual").Bool()
	switch {
	case manual && l.Claim != nil:
		r.mistakes.Add(l.Claim.Errorf("a person marks a manual line, so it has no claim: say what it asks in its title, or remove manual"))
		return
	case manual && len(changes.Fields) > 0:
		r.mistakes.Add(v.Errorf("a person marks a manual line, so it can replace no keys"))
	case !manual && l.Claim == nil:
		r.mistakes.Add(v.Errorf("claim is missing: say what must hold, as in claim: error <= 0.01, or write manual: true for a line that a person marks"))
	case !manual:
		l.Setting = p.setting(changes, l.Hidden)
		l.Setting.Claims = append(l.Setting.Claims, l.Claim)
	}
	p.Lines = append(p.Lines, l)
}

// setting returns the problem's setting with these changes, and adds it if it is new.
func (p *Problem) setting(changes *spec.Value, hidden bool) *Setting {
	at := slices.IndexFunc(p.Settings, func(s *Setting) bool { return s.Hidden == hidden && Inline(s.Changes) == Inline(changes) })
	if at < 0 {
		at = len(p.Settings)
		p.Settings = append(p.Settings, newSetting(p.Source, changes, hidden))
	}
	return p.Settings[at]
}

func (r *reader) points(v *spec.Value) float64 {
	f, err := formula.Parse(v)
	if !r.mistakes.Add(err) {
		return 0
	}
	x, err := f.Number(nil)
	if r.mistakes.Add(err) && (x < 0 || x > maxPoints) {
		r.mistakes.Add(v.Errorf("points run from 0 to a million"))
		return 0
	}
	return x
}

// resolve checks a setting on its own, so that no mistake of the assignment's is ever
// put down to a student, and no name in it is left for a student to define.
func (r *reader) resolve(ctx context.Context, p *Problem, s *Setting) {
	cases, err := resolve.Cases(ctx, s.Spec(s.Zero(), nil), resolve.Settings{ReadFile: r.readData})
	if !r.mistakes.Add(err) {
		return
	}
	s.Cases = cases
	_, _, err = construct.GivenShape(cases[0])
	r.mistakes.Add(err)
	if !s.HasTarget() {
		r.checkNoErrors(cases[0])
	}
	for _, v := range p.Activations {
		_, err := Activation(v, cases[0].Scope)
		r.mistakes.Add(err)
	}
}

// checkNoErrors refuses a claim that needs a target, in a case that has none.
func (r *reader) checkNoErrors(c *resolve.Case) {
	for _, claim := range c.Claims {
		for _, q := range claim.Quantities() {
			needsTarget := q.IsError || q.OfTarget || q.OfSweep || q == quantity.Bound || q.Name == "target_risk"
			if needsTarget && claim.Source().Line() > 0 { // epsilon's claim has no line, and scores nothing
				r.mistakes.Add(claim.Source().Errorf("target is missing, and this line asks about %s: give the problem a target, as in target: x^2, or else data", q.Name))
			}
		}
	}
}

func (r *reader) readData(from, path string, limit int64) ([]byte, error) {
	data, ok := r.data[path]
	if ok {
		return data, nil
	}
	data, err := r.read(from, path, limit)
	if err == nil {
		r.data[path] = data
	}
	return data, err
}

// Activation reads one of a problem's activations, in the scope of the problem's params.
func Activation(v *spec.Value, scope *formula.Scope) (model.Activation, error) {
	a, ok := model.NamedActivation(v.Text)
	if ok {
		return a, nil
	}
	f, err := formula.Parse(v)
	if err != nil {
		return model.Activation{}, err
	}
	program, err := f.Program(scope.WithVariables("z"))
	return model.Activation{Name: v.Text, Formula: program}, err
}

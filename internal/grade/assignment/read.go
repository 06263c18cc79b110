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
	title := v.Get("title")
	if title != nil {
		p.Title = title.Text
	}
	p.Skips, _ = v.Get("skips").Bool()
	p.Allow = r.kinds(v.Get("allow"))
	p.Activations = v.Get("activations").Items()
	if v.Get("activations") == nil {
		p.Activations = []*spec.Value{spec.NewScalar(model.ReLU.Name)}
	}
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
	} else if r.Problem(v.Text) != nil {
		r.mistakes.Add(v.Errorf("there is already a problem with the id %s", v.Text))
	}
	return v.Text
}

func (r *reader) kinds(allow *spec.Value) []string {
	if allow == nil {
		return []string{"network"}
	}
	var kinds []string
	for _, v := range allow.Items() {
		k, ok := construct.Lookup(v.Text)
		if ok {
			kinds = append(kinds, k.Name)
		} else {
			r.mistakes.Add(v.Errorf("there is no kind %s; %s", v.Describe(), spec.Suggest(v.Text, kindNames())))
		}
	}
	if len(allow.Items()) == 0 {
		r.mistakes.Add(allow.Errorf("allow lists no kind, so nothing could answer the problem"))
	}
	return kinds
}

func kindNames() (names []string) {
	for _, k := range construct.Kinds() {
		names = append(names, k.Name)
	}
	return names
}

func (r *reader) line(p *Problem, v *spec.Value) {
	// Rounding the running total, not each line, keeps three thirds of a point a whole one.
	before := mark.Round(r.total)
	r.total += r.points(v.Get("points"))
	l := Line{Claim: v.Get("claim"), Points: mark.Round(r.total) - before, source: v}
	title := v.Get("title")
	if title != nil {
		l.Title = title.Text
	}
	hidden, _ := v.Get("hidden").Bool()
	hidden = hidden || v.Get("hidden").IsMap()
	changes := replace(v.Get("with"), v.Get("hidden"))
	at := slices.IndexFunc(p.Settings, func(s *Setting) bool { return s.Hidden == hidden && Inline(s.Changes) == Inline(changes) })
	if at < 0 {
		at, p.Settings = len(p.Settings), append(p.Settings, newSetting(p.Source, changes, hidden))
	}
	l.Setting = p.Settings[at]
	l.Setting.Claims = append(l.Setting.Claims, l.Claim)
	p.Lines = append(p.Lines, l)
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
	cases, err := resolve.Cases(ctx, s.Spec(Zero(), nil), resolve.Settings{ReadFile: r.readData})
	if !r.mistakes.Add(err) {
		return
	}
	s.Cases = cases
	for _, v := range p.Activations {
		_, err := Activation(v, cases[0].Scope)
		r.mistakes.Add(err)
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

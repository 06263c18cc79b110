package plot

import (
	"cmp"
	"math"
	"slices"
	"strings"

	"approx/internal/floating"
	"approx/internal/report"
	"approx/verify/result"
)

// series is one architecture's measured cases over a sweep.
type series struct {
	name  string
	cases []*result.Case
	fit   result.Fit
}

func allSeries(r *result.Result) (all []*series) {
	for i := range r.Cases {
		c := &r.Cases[i]
		if i == 0 || c.Architecture != r.Cases[i-1].Architecture {
			all = append(all, &series{name: report.Clean(c.Name())})
		}
		s := all[len(all)-1]
		if c.Error != nil && !c.Error.Value.IsZero() {
			s.cases = append(s.cases, c)
		}
		k := slices.IndexFunc(r.Fits, func(f result.Fit) bool { return f.Architecture == c.Architecture })
		if k >= 0 {
			s.fit = r.Fits[k]
		}
	}
	return all
}

func errorOf(c *result.Case) float64 { return c.Error.Value.Or(math.NaN()) }

func sizeOf(c *result.Case) float64 {
	n, name := c.Size.N()
	if name == "" {
		return math.NaN()
	}
	return float64(n)
}

// fittedAgainst returns the N of the series' rate and decay: the size if that varies, and else the first swept name.
func (s *series) fittedAgainst() abscissa {
	size := abscissa{isSize: true, of: sizeOf}
	if len(s.cases) == 0 || len(s.cases[0].Params) == 0 || distinct(s.cases, size) > 1 {
		return size
	}
	return abscissa{name: s.cases[0].Params[0].Name, of: func(c *result.Case) float64 { return c.Params[0].Value }}
}

func (s *series) isFittedAgainst(x abscissa) bool {
	own := s.fittedAgainst()
	return own.isSize == x.isSize && (x.isSize || own.name == x.name)
}

// abscissa is what the errors of a sweep are drawn against.
type abscissa struct {
	name   string
	of     func(*result.Case) float64 // NaN for a case that has none
	isSize bool
}

// chooseAbscissa returns the size if it varies, else the swept name with the most values.
func chooseAbscissa(all []*series) abscissa {
	size := abscissa{isSize: true, of: sizeOf}
	var names []string
	var best abscissa
	varies, most := false, 1
	for _, s := range all {
		varies = varies || distinct(s.cases, size) > 1
		for _, c := range s.cases {
			_, name := c.Size.N()
			if name != "" && !slices.Contains(names, name) {
				names = append(names, name)
			}
		}
		for i := 0; len(s.cases) > 0 && i < len(s.cases[0].Params); i++ {
			param := abscissa{name: s.cases[0].Params[i].Name, of: func(c *result.Case) float64 { return c.Params[i].Value }}
			n := distinct(s.cases, param)
			if n > most {
				best, most = param, n
			}
		}
	}
	size.name = strings.Join(names, " or ")
	if varies {
		return size
	}
	return best
}

// distinct counts the different places of the cases.
func distinct(cases []*result.Case, x abscissa) int {
	places := map[float64]bool{}
	for _, c := range cases {
		place := x.of(c)
		if !math.IsNaN(place) {
			places[place] = true
		}
	}
	return len(places)
}

// strand is the cases of a series that differ in one swept name alone, in order along the abscissa.
type strand struct {
	others string // the values of the other names
	cases  []*result.Case
}

// strands splits a series by every swept name but the one that moves its cases most.
func (s *series) strands(x abscissa) (best []strand) {
	most := -1
	for i := 0; len(s.cases) > 0 && i < len(s.cases[0].Params); i++ {
		var split []strand
		places := map[string]int{}
		for _, c := range s.cases {
			others := slices.Delete(slices.Clone(c.Params), i, i+1).String()
			_, met := places[others]
			if !met {
				places[others], split = len(split), append(split, strand{others: others})
			}
			split[places[others]].cases = append(split[places[others]].cases, c)
		}
		steps := 0
		for _, part := range split {
			slices.SortStableFunc(part.cases, func(a, b *result.Case) int { return cmp.Compare(x.of(a), x.of(b)) })
			steps += max(distinct(part.cases, x)-1, 0)
		}
		if steps > most {
			best, most = split, steps
		}
	}
	return best
}

// line is a fitted line of ln(error) against a function of the size.
type line struct {
	slope, intercept float64
	first, last      float64 // the sizes that it was fitted over
	misfit           float64 // the sum of its squared residuals
}

// line returns the least-squares line that has the run's slope, if there is one.
func (s *series) line(slope result.Number, transform func(float64) float64) (l line, ok bool) {
	var offsets []float64
	l.first, l.last = math.Inf(1), math.Inf(-1)
	l.slope, ok = slope.Get()
	against := s.fittedAgainst()
	for _, c := range s.cases {
		n := against.of(c)
		x := transform(n)
		if !c.Negligible && floating.Finite(x) {
			offsets = append(offsets, math.Log(errorOf(c))-l.slope*x)
			l.first, l.last = min(l.first, n), max(l.last, n)
		}
	}
	l.intercept = mean(offsets)
	for _, offset := range offsets {
		l.misfit += (offset - l.intercept) * (offset - l.intercept)
	}
	return l, ok
}

func identity(x float64) float64 { return x }

// geometric reports whether the errors follow exp(decay·N) clearly better than N^rate.
func (s *series) geometric() bool {
	const rounding = 1e-12 // two points fit either line
	power, hasRate := s.line(s.fit.Rate, math.Log)
	exponential, hasDecay := s.line(s.fit.Decay, identity)
	clearly := 2.0
	if len(s.cases) <= 3 { // and three may favour one by chance
		clearly = 100
	}
	return hasDecay && (!hasRate || exponential.misfit+rounding < power.misfit/clearly)
}

package publish

import (
	"io"
	"slices"
	"strings"

	"approx/internal/grade/mark"
)

type prairieLearnResults struct {
	Gradable     bool               `json:"gradable"`
	Score        float64            `json:"score"`
	Message      string             `json:"message,omitempty"`
	FormatErrors []string           `json:"format_errors,omitempty"`
	Tests        []prairieLearnTest `json:"tests,omitempty"`
}

type prairieLearnTest struct {
	Name      string      `json:"name"`
	Message   string      `json:"message"`
	Points    mark.Points `json:"points"`
	MaxPoints mark.Points `json:"max_points"`
}

// writePrairieLearn calls work ungradable, which costs no attempt, only if no answer
// could be graded. Marks on the others would otherwise be free to probe.
func writePrairieLearn(w io.Writer, class mark.Class) error {
	s := class.WithoutManual().Students[0]
	wasGraded := func(p mark.Problem) bool { return len(p.Faults) == 0 && len(p.Undecided()) < len(p.Lines) }
	if !slices.ContainsFunc(s.Problems, wasGraded) {
		return encode(w, prairieLearnResults{FormatErrors: remarks(s)})
	}
	results := prairieLearnResults{Gradable: true, Score: s.Fraction(), Message: strings.Join(remarks(s), "\n")}
	for _, p := range s.Problems {
		for _, l := range p.Lines {
			results.Tests = append(results.Tests, prairieLearnTest{p.ID + ": " + l.Label(), strings.Join(l.Remarks(), "\n"), l.Score, l.MaxScore})
		}
	}
	return encode(w, results)
}

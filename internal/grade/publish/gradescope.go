package publish

import (
	"fmt"
	"io"
	"slices"
	"strings"

	"approx/internal/grade/mark"
)

type gradescopeResults struct {
	Score            mark.Points       `json:"score"`
	Output           string            `json:"output"`
	OutputFormat     string            `json:"output_format"`
	Visibility       string            `json:"visibility"`
	StdoutVisibility string            `json:"stdout_visibility"`
	Tests            []gradescopeTest  `json:"tests"`
	Leaderboard      []gradescopeEntry `json:"leaderboard,omitempty"`
}

type gradescopeTest struct {
	Name         string      `json:"name"`
	Number       string      `json:"number"`
	Score        mark.Points `json:"score"`
	MaxScore     mark.Points `json:"max_score"`
	Status       string      `json:"status"`
	Output       string      `json:"output"`
	OutputFormat string      `json:"output_format"`
	Visibility   string      `json:"visibility"`
	Tags         []string    `json:"tags,omitempty"`
}

type gradescopeEntry struct {
	Name  string  `json:"name"`
	Value float64 `json:"value"`
	Order string  `json:"order"`
}

func writeGradescope(w io.Writer, class mark.Class) error {
	s := class.WithoutManual().Students[0]
	results := gradescopeResults{Score: s.Score, Tests: []gradescopeTest{}, OutputFormat: "text", Visibility: "visible", StdoutVisibility: "hidden"}
	var hidden mark.Points
	for i, p := range s.Problems {
		for j, l := range p.Lines {
			results.Tests = append(results.Tests, newGradescopeTest(fmt.Sprintf("%d.%d", i+1, j+1), p, l))
			if l.Hidden {
				hidden += l.MaxScore
			}
		}
		results.Leaderboard = append(results.Leaderboard, leaderboard(p)...)
	}
	output := remarks(s)
	if hidden > 0 {
		output = append(output, fmt.Sprintf("Hidden checks are worth %s of the %s points. Their marks appear when grades are published.", hidden, s.MaxScore))
	}
	results.Output = strings.Join(output, "\n")
	return encode(w, results)
}

func newGradescopeTest(number string, p mark.Problem, l mark.Line) gradescopeTest {
	test := gradescopeTest{
		Name: p.ID + ": " + l.Label(), Number: number, Score: l.Score, MaxScore: l.MaxScore,
		Status: "failed", Output: strings.Join(l.Remarks(), "\n"), OutputFormat: "text", Visibility: "visible",
	}
	switch l.Outcome {
	case mark.Earned:
		test.Status = "passed"
	case mark.Undecided:
		test.Tags = []string{string(mark.Review)}
	}
	if l.Hidden { // seen at once, its verdict could be probed by submitting again and again
		test.Visibility = "after_published"
	}
	return test
}

// leaderboard ranks an answer's size only if it earns every visible line, or an empty
// network would win; and its error only if that is pinned down, or a spike would go unseen.
func leaderboard(p mark.Problem) []gradescopeEntry {
	if p.Measured == nil {
		return nil
	}
	var entries []gradescopeEntry
	flawed := slices.ContainsFunc(p.Lines, func(l mark.Line) bool { return !l.Hidden && l.Outcome != mark.Earned })
	if p.Measured.SizeUnit != "" && !flawed {
		entries = append(entries, gradescopeEntry{p.ID + " " + p.Measured.SizeUnit, float64(p.Measured.Size), "asc"})
	}
	if !p.Measured.Loose && p.Measured.Norm != "" {
		entries = append(entries, gradescopeEntry{p.ID + " error", p.Measured.Error, "asc"})
	}
	return entries
}

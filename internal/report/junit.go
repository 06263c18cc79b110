package report

import (
	"encoding/xml"
	"path/filepath"
	"strconv"
	"strings"
	"time"

	"approx/verify/result"
)

// NewJUnit returns a Writer that hands save a JUnit XML report, with a test for each spec.
func NewJUnit(save func([]byte) error) Writer {
	return &junitWriter{save: save, suite: junitSuite{junitCounts: junitCounts{Name: "verify"}}}
}

type junitWriter struct {
	save  func([]byte) error
	suite junitSuite
}

type junitCounts struct {
	Name     string `xml:"name,attr"`
	Tests    int    `xml:"tests,attr"`
	Failures int    `xml:"failures,attr"`
	Errors   int    `xml:"errors,attr"`
	Time     string `xml:"time,attr"`
}

type junitReport struct {
	XMLName xml.Name `xml:"testsuites"`
	junitCounts
	Suite junitSuite `xml:"testsuite"`
}

type junitSuite struct {
	junitCounts
	Skipped int         `xml:"skipped,attr"`
	Cases   []junitCase `xml:"testcase"`
}

type junitCase struct {
	Class   string        `xml:"classname,attr"`
	Name    string        `xml:"name,attr"`
	File    string        `xml:"file,attr,omitempty"`
	Line    int           `xml:"line,attr,omitempty"`
	Time    string        `xml:"time,attr"`
	Failure *junitProblem `xml:"failure"`
	Error   *junitProblem `xml:"error"`
}

// junitProblem gives its reason twice, since some readers show the message and others the body.
type junitProblem struct {
	Message string        `xml:"message,attr"`
	Type    result.Status `xml:"type,attr"`
	Body    string        `xml:",chardata"`
}

func (w *junitWriter) Add(r *result.Result) error {
	test := junitCase{Class: class(r.File), Name: slashed(r.Name()), File: slashed(r.File), Line: r.Line, Time: seconds(r.Elapsed)}
	w.add(test, junitProblem{Type: r.Status, Message: reason(r), Body: explanation(r)})
	return nil
}

func (w *junitWriter) add(test junitCase, problem junitProblem) {
	w.suite.Tests++
	switch problem.Type {
	case result.Pass:
	case result.Fail:
		test.Failure = &problem
		w.suite.Failures++
	default:
		test.Error = &problem
		w.suite.Errors++
	}
	w.suite.Cases = append(w.suite.Cases, test)
}

func (w *junitWriter) Close(s result.Summary) error {
	// Whatever else fails the run must show as a test, or the report would look clean.
	if s.OrphanStatus == result.Fail {
		for _, path := range s.Orphans {
			test := junitCase{Class: class(path), Name: slashed(path), File: slashed(path), Time: seconds(0)}
			w.add(test, junitProblem{Type: result.Fail, Message: orphanAdvice, Body: orphanAdvice})
		}
	}
	if s.Interrupted {
		test := junitCase{Class: w.suite.Name, Name: "the run finishes", Time: seconds(0)}
		w.add(test, junitProblem{Type: result.Undecided, Message: Total(s), Body: Total(s)})
	}
	w.suite.Time = seconds(s.Elapsed)
	data, err := xml.MarshalIndent(junitReport{junitCounts: w.suite.junitCounts, Suite: w.suite}, "", "  ")
	if err != nil {
		return err
	}
	return w.save([]byte(xml.Header + string(data) + "\n"))
}

func slashed(path string) string { return Clean(filepath.ToSlash(path)) }

// class groups tests by folder. Readers split it at dots.
func class(file string) string {
	folders := strings.FieldsFunc(slashed(filepath.Dir(file)), func(r rune) bool { return r == '/' || r == '.' })
	return strings.Join(append([]string{"verify"}, folders...), ".")
}

func seconds(d time.Duration) string { return strconv.FormatFloat(d.Seconds(), 'f', 3, 64) }

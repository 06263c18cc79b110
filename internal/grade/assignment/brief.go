package assignment

import "strings"

// PageName is the name of a handout's web page, which the command adds if it has a playground to make it from.
const PageName = "index.html"

// Brief returns what a problem's starter says of it besides the statement and the rubric: its keys and rules, and advice.
func (p *Problem) Brief() (facts []string, advice string) {
	if p.IsWritten() {
		return nil, ""
	}
	return p.facts(), strings.Join(p.tips(), " ")
}

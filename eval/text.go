package eval

import (
	"math"
	"strconv"
	"strings"
)

// Text writes node r for a message, with the given names for the variables. Its numbers are
// rounded, and "…" stands for what is deep or long.
func (g *Graph) Text(r Ref, variables []string) string {
	const depth = 5
	return writer{g, variables}.text(r, depth)
}

type writer struct {
	*Graph
	variables []string
}

// mostTermsWritten is how many terms of a sum a message shows.
const mostTermsWritten = 3

func (w writer) text(r Ref, depth int) string {
	n := &w.Nodes[r]
	first := func() string { return w.text(w.Arg(n, 0), depth-1) }
	operand := func(k int) string { return w.operand(w.Arg(n, k), depth-1) }
	switch {
	case n.Form == FormVar && int(n.Index) < len(w.variables):
		return w.variables[n.Index]
	case n.IsConstant():
		return numberText(n.Bias.Hi)
	case depth == 0:
		return "…"
	}
	switch n.Form {
	case FormAffine:
		return w.sum(n, depth)
	case FormMul:
		if w.Arg(n, 0) == w.Arg(n, 1) {
			return operand(0) + "^2"
		}
		return operand(0) + "*" + operand(1)
	case FormDiv:
		return operand(0) + "/" + operand(1)
	case FormPow:
		return operand(0) + "^" + operand(1)
	case FormFunction:
		order, isBessel := n.Op.BesselOrder()
		if isBessel {
			return "besselj(" + numberText(float64(order)) + ", " + first() + ")"
		}
		return n.Op.Name() + "(" + first() + ")"
	case FormAbs:
		return "abs(" + first() + ")"
	case FormRelu:
		return "relu(" + first() + ")"
	}
	return "…"
}

// operand is text, in parentheses unless it is a name, a number or a call.
func (w writer) operand(r Ref, depth int) string {
	n := &w.Nodes[r]
	if n.Count > 0 && (n.Form == FormAffine || n.Form == FormMul || n.Form == FormDiv || n.Form == FormPow) {
		return "(" + w.text(r, depth) + ")"
	}
	return w.text(r, depth)
}

func (w writer) sum(n *Node, depth int) string {
	var terms []string
	for k, arg := range w.ArgsOf(n) {
		if k == mostTermsWritten {
			terms = append(terms, "…")
			break
		}
		weight := w.Weight(n, k).Hi
		switch weight {
		case 1:
			terms = append(terms, w.text(arg, depth-1))
		case -1:
			terms = append(terms, "-"+w.operand(arg, depth-1))
		default:
			terms = append(terms, numberText(weight)+"*"+w.operand(arg, depth-1))
		}
	}
	bias := n.Bias.Hi
	switch {
	case bias > 0:
		terms = append([]string{numberText(bias)}, terms...)
	case bias < 0:
		terms = append(terms, numberText(bias))
	}
	return strings.ReplaceAll(strings.Join(terms, " + "), "+ -", "- ")
}

func numberText(x float64) string {
	if x == math.Pi {
		return "pi"
	}
	return strconv.FormatFloat(x, 'g', 6, 64)
}

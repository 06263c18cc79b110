package onnx

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"approx/eval"
)

// unitFunction says that each element of an array is one function of the same element of an earlier array,
// as in relu(z)^2 or z*tanh(softplus(z)). Such a function can be a layer's activation.
type unitFunction struct {
	// source is the latest array of which that is so, and depth counts the sources from there back.
	source *array
	depth  int
	// argument is the activation's z: the source of the earliest step that is not affine. It is nil if all are.
	argument *array

	needsFormula bool // some step is neither affine nor an activation of its own
	isActivation bool // and it does not end in a step that the next layer's weights can take
}

// Past these, a function is not taken for an activation.
const (
	mostSources       = 64
	longestActivation = 2000
)

// unitFunctionOf returns nil for an array that is no function of each unit, or that has a constant for each.
func (l *layering) unitFunctionOf(a *array) *unitFunction {
	how, isApplied := a.rule.(applied)
	if !isApplied || how.isNoLayer {
		return nil
	}
	f := &unitFunction{}
	varying := 0
	for _, arg := range a.args {
		switch {
		case !arg.varies && arg.size == 1:
			continue
		case !arg.varies || arg.size != a.size:
			return nil
		case varying == 0:
			f.source = arg
		default:
			f.source = l.commonSource(f.source, arg)
		}
		varying++
		if f.source == nil {
			return nil
		}
		f.needsFormula = f.needsFormula || l.functions[arg] != nil && l.functions[arg].needsFormula
	}
	f.depth = l.depthOf(f.source) + 1
	if f.depth > mostSources {
		return nil
	}
	_, isNamed := how.activationName()
	isScaling := a.isAffine() && varying == 1
	if !isScaling {
		f.argument = f.source
	}
	earlier := l.functions[f.source]
	if earlier != nil {
		f.argument = cmp.Or(earlier.argument, f.argument)
	}
	f.needsFormula = f.needsFormula || !isNamed && !a.isAffine()
	f.isActivation = f.needsFormula && !isScaling
	return f
}

func (l *layering) depthOf(a *array) int {
	if l.functions[a] == nil {
		return 0
	}
	return l.functions[a].depth
}

// commonSource returns the latest array of which both are functions, unit by unit, or nil.
func (l *layering) commonSource(a, b *array) *array {
	for a != b {
		if l.depthOf(a) < l.depthOf(b) {
			a, b = b, a
		}
		if l.functions[a] == nil {
			return nil
		}
		a = l.functions[a].source
	}
	return a
}

// phrase is a part of a formula.
type phrase struct {
	text   string
	isAtom bool // it needs no brackets as an operand
}

func (p phrase) operand() string {
	if p.isAtom {
		return p.text
	}
	return "(" + p.text + ")"
}

// write returns the formula of an array in the array z, or no text if that would take more than room bytes.
func (l *layering) write(a, z *array, room int) phrase {
	switch {
	case room <= 0:
		return phrase{}
	case a == z:
		return phrase{"z", true}
	case !a.varies:
		return phrase{numberText(l.at(a, 0).near), true}
	}
	l.isPartial = l.isPartial || a.isPartial()
	args := make([]phrase, len(a.args))
	for k, arg := range a.args {
		args[k] = l.write(arg, z, room-1)
		room -= len(args[k].text)
		if args[k].text == "" {
			return phrase{}
		}
	}
	return a.rule.(applied).phrase(args)
}

func (how applied) phrase(args []phrase) phrase {
	name := how.op.Name()
	switch {
	case how.formula != nil: // z is the only letter z in these
		return phrase{text: strings.ReplaceAll(how.formula.Name, "z", args[0].operand())}
	case how.op == eval.Select:
		return phrase{text: fmt.Sprintf("%s ? %s : %s", args[0].operand(), args[1].operand(), args[2].operand())}
	case how.op == eval.Neg:
		return phrase{text: "-" + args[0].operand()}
	case how.op == eval.Not:
		return phrase{text: "not " + args[0].operand()}
	case how.op == eval.Pow:
		return phrase{text: args[0].operand() + "^" + args[1].operand()}
	case slices.Contains([]eval.Op{eval.Mul, eval.Div}, how.op):
		return phrase{text: args[0].operand() + name + args[1].operand()}
	case how.op.Help() == "":
		return phrase{text: args[0].operand() + " " + name + " " + args[1].operand()}
	}
	texts := make([]string, len(args))
	for k, arg := range args {
		texts[k] = arg.text
	}
	return phrase{name + "(" + strings.Join(texts, ", ") + ")", true}
}

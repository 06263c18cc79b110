package eval

import (
	"testing"

	"approx/eval/internal/wide"
)

func TestALongProgramIsTheSameTakenAsCopied(t *testing.T) {
	const units = LongProgram / 2
	var s Store
	s.Reset(1, false)
	s.Reserve(2*units, 3*units)
	x := s.AddNode(Node{Form: FormVar})
	last := x
	for k := range units {
		s.Push(last, wide.Number{Hi: float64(k + 1), Lo: 0x1p-60 * float64(k%3)})
		s.Push(x, wide.Of(-1))
		unit := s.AddNode(Node{Form: FormRelu}, s.AddAffine(wide.Of(1)))
		if k%10 != 0 { // the others are read by nothing
			last = unit
		}
	}
	copied, first := s.Extract(last), &s.Nodes[0]
	taken := s.TakeMarked()
	if &taken.Nodes[0] != first || !taken.Equal(copied) {
		t.Error("the program was copied, or changed as it was moved")
	}
}

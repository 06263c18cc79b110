package verify

import (
	"approx/eval/bound"
	"approx/eval/fast"
	"approx/internal/model"
	"approx/verify/result"
)

const (
	// pieceTolerance, times S, is how far a kink must move the output to start a piece.
	pieceTolerance = 1e-12
	// A deep network has exponentially many pieces. Unless a claim names them,
	// they are counted only up to this many, in networks of up to that many nodes.
	casualPieces, casualNodes = 1 << 11, 1 << 17
	// claimedPieces is the most that are counted for a claim.
	claimedPieces = 1 << 20
)

// count records the sizes of the model.
func (j *job) count() {
	s := j.built.model.Size()
	j.Size = result.Size{
		Nodes: s.Nodes, HiddenLayers: s.HiddenLayers, Width: s.Width, Parameters: s.Parameters,
		Degree: s.Degree, Pieces: j.pieces(s),
	}
	if j.kind.Size != "" {
		j.Size.Size = new(j.built.size)
	}
	for name, count := range map[string]*int{
		"nodes": s.Nodes, "hidden_layers": s.HiddenLayers, "width": s.Width, "parameters": s.Parameters,
		"degree": s.Degree, "pieces": j.Size.Pieces, "size": j.Size.Size,
	} {
		if count != nil {
			j.know(name, float64(*count))
		}
	}
}

// pieces counts the linear pieces of a ReLU network of one variable, or returns nil.
func (j *job) pieces(s model.Size) *int {
	if j.source.Dim() != 1 || !model.IsReLU(j.built.model) {
		return nil
	}
	limit, side, tolerance := claimedPieces, j.source.Domain[0], pieceTolerance*j.scale()
	if !j.names["pieces"] {
		if *s.Nodes > casualNodes {
			return nil
		}
		limit = max(casualPieces, *s.Nodes+1)
		if *s.HiddenLayers > 1 && fast.Of(j.built.program).IsCrowded(side, limit) {
			return nil
		}
	}
	if n, ok := bound.Of(j.built.program).Pieces(side.Lo, side.Hi, tolerance, limit); ok {
		return &n
	}
	return nil
}

package quantity

import (
	"context"

	"approx/eval/fast"
	"approx/eval/pieces"
	"approx/internal/model"
	"approx/internal/norm"
)

const (
	// A deep network has exponentially many pieces. Unless a claim names them,
	// they are counted only up to this many, in networks of up to that many nodes.
	shownPieces, shownNodes = 1 << 11, 1 << 17
	// claimedPieces is the most that are counted for a claim.
	claimedPieces = 1 << 20
	// In two variables the limits are on the polygons that make up the pieces.
	shownPolygons, shownNodesInPlane, claimedPolygons = 1 << 7, 32, 1 << 18
)

func readPieces(ctx context.Context, m *Meter) (*Reading, error) {
	if !m.hasPieces() {
		return nil, nil
	}
	if len(m.Target.Domain) == 2 {
		return m.countPieces(ctx, claimedPolygons), ctx.Err()
	}
	return m.countPieces(ctx, claimedPieces), nil
}

// PiecesIfFew counts the linear pieces if that is cheap, or returns nil.
func (m *Meter) PiecesIfFew(ctx context.Context) *Reading {
	if !m.hasPieces() || *m.Counts().Nodes > shownNodes {
		return nil
	}
	if len(m.Target.Domain) == 2 {
		if *m.Counts().Nodes > shownNodesInPlane {
			return nil
		}
		return m.countPieces(ctx, shownPolygons)
	}
	limit := max(shownPieces, *m.Counts().Nodes+1)
	if *m.Counts().HiddenLayers > 1 && m.isCrowded(limit) {
		return nil
	}
	return m.countPieces(ctx, limit)
}

// isCrowded guesses whether the model has far more than limit pieces. It asks the error first, which has them all
// and has been specialised already.
func (m *Meter) isCrowded(limit int) bool {
	side := m.Target.Domain[0]
	if m.difference != nil && !fast.Of(m.difference).IsCrowded(side, limit) {
		return false
	}
	return fast.Of(m.Program).IsCrowded(side, limit)
}

func (m *Meter) hasPieces() bool {
	_, isNetwork := m.Model.(*model.Network)
	return isNetwork && len(m.Target.Domain) <= 2 && m.Target.Outputs() == 1 && pieces.IsPiecewiseLinear(m.Program)
}

func (m *Meter) countPieces(ctx context.Context, limit int) *Reading {
	var count pieces.Count
	var ok bool
	if len(m.Target.Domain) == 2 {
		count, _, ok = pieces.InPlane(ctx, m.Program, m.Target.Domain, limit)
	} else {
		count, ok = pieces.Of(m.Program, m.Target.Domain[0], limit)
	}
	if !ok {
		return nil
	}
	least, most := count.Lenient, count.Exact
	for _, care := range []Care{Quick, Thorough} {
		if least != most {
			least, most = count.Range(m.Scale(ctx, &Quantity{norm: norm.Sup}, care))
		}
	}
	return countedBetween(least, most)
}

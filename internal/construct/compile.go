package construct

import (
	"context"

	"approx/internal/claim"
	"approx/internal/model"
	"approx/internal/quantity"
)

// manyUnits is the most for which a network keeps a node for each unit in any case. Their pieces are still shown.
const manyUnits = 1 << 17

// wantsTables reports whether a hidden layer of so many units should become tables: it is large, and the case needs
// only its values. Pieces, derivatives and the bands between jumps are all found from the units.
func (r *Request) wantsTables(units float64) bool {
	countsPieces := claim.AnyMentions(r.Claims, quantity.Pieces)
	targetJumps := r.Target != nil && r.Target.MayJump()
	weightJumps := r.Weight != nil && r.Weight.Formula != nil && r.Weight.Formula.MayJump()
	return units > manyUnits && !r.measuresSlopes() && !countsPieces && !targetJumps && !weightJumps
}

// wantsLookup is wantsTables for a program that looks up the few units that matter at a point. It jumps, so a region's edge
// could form a band with it. It has a slack, which a weight could magnify. And rows of data may lie where it does not serve.
func (r *Request) wantsLookup(units float64) bool {
	return r.wantsTables(units) && r.Region == nil && r.Weight == nil && r.Data == nil
}

// ridgeCost is that of one hidden layer of ReLUs or steps, in long runs that differ only in their biases.
func (r *Request) ridgeCost(units, weights float64) Cost {
	if r.wantsTables(units) {
		return tabledNetwork(units, weights)
	}
	return plainNetwork(units, weights)
}

// compiled returns n ready to be measured, with tables if the case wants them. It reserves memory for the units that none can hold.
func (r *Request) compiled(ctx context.Context, n *model.Network) (model.Model, error) {
	if !n.Finite() { // Construct refuses it
		return n, nil
	}
	cost := r.accepted.cost
	wantsTables := r.wantsTables
	if n.Activation(1).Name == model.Sigmoid.Name {
		wantsTables = r.wantsLookup
	}
	if wantsTables(float64(n.Width(1))) {
		left := max(cost.TabledUnits-float64(n.Tabulate(r.Domain)), 0)
		cost.TabledUnits -= left
		cost.addUnits(left, n.Activation(1))
	}
	err := r.reserve(ctx, cost)
	if err != nil {
		return nil, err
	}
	n.Compile()
	return n, nil
}

package golden

import (
	"math"

	"approx/verify/result"
)

// format is the version of the golden files that this release writes.
const format = 1

// file is a golden: a record for each spec in a spec's file.
type file struct {
	Format int      `json:"format"`
	Specs  []record `json:"specs"`
}

type record struct {
	Hash  string   `json:"hash"`
	Cases []figure `json:"cases"`
}

// figure is what is kept of a case. All of it is compared.
type figure struct {
	Params       result.Params  `json:"params,omitempty"`
	Construction string         `json:"construction"`
	Size         result.Size    `json:"size,omitzero"`
	Error        *enclosure     `json:"error,omitempty"`
	Grid         *result.Grid   `json:"grid,omitempty"`
	MonteCarlo   *mean          `json:"monte_carlo,omitempty"`
	Points       []result.Point `json:"points,omitempty"`
}

type enclosure struct {
	Lower result.Number `json:"lower"`
	Upper result.Number `json:"upper,omitzero"`
}

// mean is the Monte Carlo estimate of the L1 error. The largest sampled error
// is left out, since it depends on the very points that were drawn.
type mean struct {
	L1     result.Number `json:"l1"`
	StdErr result.Number `json:"stderr"`
}

func recordOf(r *result.Result) record {
	cases := make([]figure, len(r.Cases))
	for i, c := range r.Cases {
		cases[i] = figureOf(c)
	}
	return record{Hash: r.Hash, Cases: cases}
}

func figureOf(c result.Case) figure {
	f := figure{Params: c.Params, Construction: c.Construction, Size: c.Size}
	if math.IsInf(c.Rounding, 1) {
		// Only the structure is reproducible, and these two depend on the weights.
		f.Size.Parameters, f.Size.Pieces = nil, nil
		return f
	}
	f.Grid, f.Points = c.Grid, c.Probes
	if c.Error != nil && !c.Error.Lower.IsZero() {
		f.Error = &enclosure{c.Error.Lower, c.Error.Upper}
	}
	if c.MonteCarlo != nil {
		f.MonteCarlo = &mean{c.MonteCarlo.L1, c.MonteCarlo.StdErr}
	}
	return f
}

package search

import (
	"context"
	"math"
	"sort"

	"approx/eval"
	"approx/internal/proof"
)

// supRace has three searches prove one sup. Taylor models reach full precision, and follow kinks in up to three variables.
// Bounds made layer by layer are far quicker on a trained network. Exact polyhedra decide piecewise linear identities.
// Which is best cannot be told beforehand, so all get turns. Of the first two, the one that has done more with the same work gets most.
type supRace struct {
	models    *supSearch
	layers    *layerSearch // nil until it starts, and if the program has no layers
	polyhedra polyhedronSearch

	modelsRecord, layersRecord record
	// headStart is the work that the models get before the layers are tried. It is negative once they have been.
	headStart int64
	isDense   bool
}

// record lists a search's upper bound after each turn.
type record struct {
	spent []int64
	upper []float64
}

func (r *record) total() int64 {
	if len(r.spent) == 0 {
		return 0
	}
	return r.spent[len(r.spent)-1]
}

func (r *record) add(work int64, upper float64) {
	r.spent = append(r.spent, r.total()+work)
	r.upper = append(r.upper, upper)
}

// upperAfter returns the bound at the end of the turn in which that much work was reached.
func (r *record) upperAfter(work int64) float64 {
	return r.upper[sort.Search(len(r.spent)-1, func(i int) bool { return r.spent[i] >= work })]
}

const (
	// The leader gets this many times the work of the other.
	lead = 24
	// A short program's models get this much work first, in which most proofs end.
	shortHeadStart = 2e7
)

func newSupRace(models *supSearch) search {
	// In one variable the models bound whole tables of pieces at once, which nothing beats.
	if len(models.domain) == 1 {
		return models
	}
	r := &supRace{models: models, polyhedra: polyhedronSearch{main: models}, headStart: shortHeadStart, isDense: hasDenseLayer(models.bare)}
	if r.isDense {
		r.headStart = 0
	}
	return r
}

func (r *supRace) scale() float64 { return r.models.scale() }

func (r *supRace) bounds() Bounds {
	models, layers := r.models.cover.Enclosure(), proof.Enclosure{}
	if r.layers != nil {
		layers = r.layers.enclosure()
	}
	b := r.models.boundsWithin(models.Intersect(layers).Intersect(r.polyhedra.enclosure()))
	if b.Doubt != nil && layers.Interval().Hi < models.Interval().Hi {
		b.Doubt = r.layers.doubt()
	}
	return b
}

func (r *supRace) advance(ctx context.Context, t turn) (int64, error) {
	offers, err := r.models.offerStarts()
	if err != nil {
		return 0, err
	}
	if r.headStart >= 0 && r.modelsRecord.total() >= r.headStart {
		r.layers = newLayerSearch(r.models)
		r.headStart = -1
	}
	b := r.bounds()
	// The polyhedra's bound is the sup itself, unless the leniency at jumps lowers that.
	isExact := r.polyhedra.enclosure().Interval().IsFinite() && !r.models.original.MayJump()
	if isExact || b.Upper <= b.Lower*(1+t.precision) {
		return offers, nil
	}
	turns := [...]func(context.Context, turn) (int64, error){r.advanceModels, r.advanceLayers, r.polyhedra.advance}
	if r.layers != nil && r.isLayersTurn() {
		turns[0], turns[1] = turns[1], turns[0]
	}
	if r.isPolyhedraTurn(b) {
		turns[0], turns[1], turns[2] = turns[2], turns[0], turns[1]
	}
	for _, advance := range turns {
		work, err := advance(ctx, t)
		if work > 0 || err != nil {
			return offers + work, err
		}
	}
	return offers, nil
}

func (r *supRace) isPolyhedraTurn(b Bounds) bool {
	p, others := r.models.original, r.modelsRecord.total()+r.layersRecord.total()
	if others < int64(firstPolyhedraWork*p.Len()) {
		return false
	}
	// Boxes cannot prove an identity, nor settle a slanted jump. Anything else they may, and a dense network has too many polyhedra.
	if b.Lower <= looksLikeZero*min(b.Upper, math.MaxFloat64) || p.MayJump() {
		return r.polyhedra.spent <= others*int64(len(r.models.domain)-1)/2
	}
	return !r.isDense && r.polyhedra.spent*lead <= others
}

const (
	// The other searches get this much work for each unit of the program's length, before the polyhedra are tried.
	firstPolyhedraWork = 5000
	// An error this far below its bound may be 0.
	looksLikeZero = 0x1p-36
)

func (r *supRace) isLayersTurn() bool {
	models, layers := r.modelsRecord.total(), r.layersRecord.total()
	if layers == 0 {
		return true
	}
	roughUpper := r.layersRecord.upperAfter(max(roughWork, layers/64))
	// An error that looks like 0 may be an identity, which the layers cannot prove.
	mayBeIdentity := r.models.lower == 0 || layers >= roughWork && r.models.lower <= looksLikeZero*roughUpper && roughUpper <= math.MaxFloat64
	work := min(models, layers)
	isAhead := work == 0 || r.layersRecord.upperAfter(work) < r.handicap()*r.modelsRecord.upperAfter(work)
	switch {
	case mayBeIdentity || !isAhead && !r.isDense:
		return layers*lead <= models+firstLayersWork*lead
	case isAhead && r.isDense:
		return layers <= max(models, r.firstModelWork())*lead
	}
	// Cuts along kinks may finish a proof at a stroke, and so may the layers once their boxes are small enough.
	return layers <= models
}

// handicap favours the layers on a dense network, since on large cells neither method says much.
func (r *supRace) handicap() float64 {
	if r.isDense {
		return 4
	}
	return 1
}

const (
	// firstLayersWork is enough to tell how the layers fare.
	firstLayersWork = 1e6
	// After roughWork their bound tells the size of the program's terms. Before that it may be astronomical.
	roughWork = 3e7
)

// firstModelWork is about the work of the models' first cell.
func (r *supRace) firstModelWork() int64 { return int64(200 * r.models.original.Len()) }

func (r *supRace) advanceModels(ctx context.Context, t turn) (int64, error) {
	if r.layers != nil {
		t.work = min(t.work, max(r.modelsRecord.total()/4, firstTurn))
	}
	work, err := r.models.advance(ctx, t)
	if work > 0 {
		r.modelsRecord.add(work, r.models.cover.Enclosure().Interval().Hi)
	}
	return work, err
}

func (r *supRace) advanceLayers(ctx context.Context, t turn) (int64, error) {
	if r.layers == nil {
		return 0, nil
	}
	t.work = min(t.work, max(r.layersRecord.total()/4, firstTurn))
	work, err := r.layers.advance(ctx, t)
	if work > 0 {
		r.layersRecord.add(work, r.layers.enclosure().Interval().Hi)
	}
	return work, err
}

// hasDenseLayer reports whether p is like a trained network: most of it is sums of many terms, and there are many of those.
func hasDenseLayer(p *eval.Program) bool {
	const many = 8
	sums, terms := 0, 0
	for i := range p.Nodes {
		n := &p.Nodes[i]
		if n.Form == eval.FormAffine && n.Count >= many {
			sums++
			terms += int(n.Count)
		}
	}
	return sums >= many && 3*terms >= p.Len()
}

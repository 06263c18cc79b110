package construct

import (
	"errors"
	"fmt"
	"regexp"
	"slices"
	"sort"
	"sync"

	"approx/eval/formula"
	"approx/internal/limits"
	"approx/internal/resolve"
	"approx/internal/show"
	"approx/spec"
)

// layerRun is some repetitions of one entry of layers, all of one shape. Shapes are found run by
// run before any weight is, so that an enormous network is refused at no cost.
type layerRun struct {
	options       resolve.Options
	repetition    int // l of the run's first layer
	first, count  int // the number of its first layer, and how many it has
	units, inputs int
	columns       int   // the weights of a unit: one for each input, unless the layer is sparse
	from          []int // nil for the layer before
	isGiven       bool  // layer 0 is the last of a problem's given layers
}

// layerRuns starts with the input, as layer 0.
type layerRuns []layerRun

func (runs layerRuns) depth() int { return runs[len(runs)-1].first + runs[len(runs)-1].count - 1 }

func (runs layerRuns) units(layer int) int {
	return runs[sort.Search(len(runs), func(k int) bool { return runs[k].first > layer })-1].units
}

// shaper collects a network's runs, and counts what they cost. Shapes are worked out before the
// network's size is known, so that work has limits of its own.
type shaper struct {
	runs                layerRuns
	weights, limit      float64
	reshapings, sources int
}

func newShaper(c *resolve.Case, inputs int) *shaper {
	return &shaper{runs: layerRuns{{count: 1, units: inputs}}, limit: float64(c.Limits.Weights)}
}

// shapeLayers checks that the layers fit one another and the limit on weights.
func shapeLayers(r *Request) (layerRuns, error) {
	_, inputs, err := GivenShape(r.Case)
	if err != nil {
		return nil, err
	}
	s := newShaper(r.Case, inputs)
	s.runs[0].isGiven = r.Given != nil
	err = s.addEntries(r.Options)
	if err != nil {
		return nil, err
	}
	if len(s.runs) == 1 {
		return nil, r.Options.Errorf("layers", "a network needs at least one layer")
	}
	last := s.runs[len(s.runs)-1]
	_, err = pickOutput(r, last.units, last.options.Source())
	return s.runs, err
}

func (s *shaper) addEntries(o resolve.Options) error {
	for _, entry := range o.Records("layers") {
		err := s.addEntry(entry)
		if err != nil {
			return err
		}
	}
	return nil
}

func (s *shaper) addEntry(o resolve.Options) error {
	repeat, err := o.Count("repeat", 0)
	if err != nil {
		return err
	}
	varies := mentionsRepetition(o, "units", "from")
	if varies {
		s.reshapings += repeat
		if s.reshapings > limits.ReshapedLayers {
			return o.Errorf("repeat", "layers whose units or from depend on l have a limit of %d repetitions", limits.ReshapedLayers)
		}
	}
	for l := 1; l <= repeat; l += s.runs[len(s.runs)-1].count {
		run, err := s.runs.next(o, l)
		if err != nil {
			return err
		}
		if l > 1 && !varies {
			if run.from == nil && run.units != run.inputs {
				return o.Errorf("weights", "a repeated layer reads its own %s, so it needs that many rows of that many weights",
					spec.Plural(run.inputs, "unit"))
			}
			run.count = repeat - l + 1 // the second repetition reads what all the later ones do
		}
		err = s.add(run)
		if err != nil {
			return err
		}
	}
	return nil
}

func (s *shaper) add(run layerRun) error {
	s.runs = append(s.runs, run)
	s.weights += float64(float64(run.count) * max(float64(run.units)*float64(run.columns), float64(len(run.from))))
	s.sources += len(run.from)
	switch {
	case s.weights > s.limit:
		return run.options.Errorf("", "this layer brings the network to %s weights, more than the limit of %s",
			show.Rounded(s.weights, show.Apart(s.weights, s.limit)), show.Number(s.limit))
	case s.sources > limits.LayerSources:
		return run.options.Errorf("from", "the lists in from name more than the limit of %d layers in all", limits.LayerSources)
	}
	return nil
}

// next works out the shape of repetition l of an entry, as the layer that follows the runs.
func (runs layerRuns) next(o resolve.Options, l int) (run layerRun, err error) {
	run = layerRun{options: o, repetition: l, first: runs.depth() + 1, count: 1, inputs: runs.units(runs.depth()), isGiven: runs[0].isGiven}
	o = o.With("l", float64(l))
	if o.Has("from") {
		run.from, err = readFrom(o, run.first)
		if err != nil {
			return run, err
		}
		run.inputs = 0
		for _, layer := range run.from {
			run.inputs += runs.units(layer)
		}
	}
	run.columns = run.inputs
	run.units, err = countUnits(o, &run)
	return run, err
}

func readFrom(o resolve.Options, layer int) ([]int, error) {
	from, err := o.Counts("from", 0)
	if err != nil {
		return nil, err
	}
	sorted := slices.Sorted(slices.Values(from))
	switch {
	case len(from) == 0:
		return nil, o.Errorf("from", "from lists no layer: 0 is the network's input")
	case sorted[len(from)-1] >= layer:
		return nil, o.Errorf("from", "layer %d can read only layers 0 (the input) to %d, not %d", layer, layer-1, sorted[len(from)-1])
	case len(slices.Compact(sorted)) < len(from):
		return nil, o.Errorf("from", "from lists a layer twice: list it once, and add its weights together")
	}
	return from, nil
}

// countUnits finds the number of units from units, weights or bias, and checks that they agree.
// For a sparse layer it sets run's columns.
func countUnits(o resolve.Options, run *layerRun) (units int, err error) {
	if o.Has("units") {
		units, err = o.Count("units", 1)
		if err != nil {
			return 0, err
		}
	}
	weights, weightsErr := listedEntries(o, "weights")
	bias, biasErr := listedEntries(o, "bias")
	err = spec.AsDiagnostics(errors.Join(weightsErr, biasErr)).Err()
	if err != nil {
		return 0, err
	}
	rows := 0
	if o.Has("inputs") {
		rows, run.columns, err = sparseShape(o, weights)
	} else if weights != nil {
		rows, err = weightRows(o, *weights, *run)
	}
	if err != nil {
		return 0, err
	}
	if rows > 0 {
		if units != 0 && rows != units {
			return 0, o.Errorf("weights", "the layer has %s, but these are the weights of %d: give a row for each unit, or one formula for all",
				spec.Plural(units, "unit"), rows)
		}
		units = rows
	}
	if bias == nil {
		return max(units, 1), nil
	}
	listed := len(bias.Values)
	if bias.Rank == 2 && bias.Columns != 1 || listed == 0 || units != 0 && listed != units {
		return 0, o.Errorf("bias", "bias lists %s, but the layer has %s: give one bias for each unit, or one formula for all",
			spec.Plural(listed, "number"), spec.Plural(max(units, 1), "unit"))
	}
	return listed, nil
}

// listedEntries returns the list or matrix that a key holds, or nil if it holds a formula.
func listedEntries(o resolve.Options, key string) (*formula.Array, error) {
	f, err := indexedFormula(o, key)
	if f != nil || err != nil {
		return nil, err
	}
	table, err := o.Array(key)
	return &table, err
}

// weightRows returns how many units the listed weights are for.
func weightRows(o resolve.Options, weights formula.Array, run layerRun) (int, error) {
	has := spec.Plural(run.inputs, "input") + " (" + describeInputs(run) + ")"
	listed := len(weights.Values)
	switch {
	case listed == 0:
		return 0, o.Errorf("weights", "weights is empty, but the layer has %s", has)
	case weights.Rank == 2 && weights.Columns == run.inputs:
		return weights.Rows, nil
	case weights.Rank == 2 && weights.Rows == run.inputs:
		return 0, o.Errorf("weights", "each row has %s, but the layer has %s: a row is one unit's weights, so these may be transposed",
			spec.Plural(weights.Columns, "weight"), has)
	case weights.Rank == 2:
		return 0, o.Errorf("weights", "each row has %s, but the layer has %s: give one weight for each input",
			spec.Plural(weights.Columns, "weight"), has)
	case run.inputs == 1:
		return listed, nil
	case listed == run.inputs:
		return 1, nil
	default:
		return 0, o.Errorf("weights", "weights lists %s, but the layer has %s: give one for each input, in a row for each unit",
			spec.Plural(listed, "number"), has)
	}
}

func describeInputs(run layerRun) string {
	switch {
	case run.from != nil:
		return "the units of the layers in from"
	case run.repetition > 1:
		return fmt.Sprintf("in repetition %d, its own units", run.repetition)
	case run.first == 1 && run.isGiven:
		return "the units of the last given layer"
	case run.first == 1:
		return "the domain's variables"
	}
	return "the units of the layer before"
}

var repetitionIndex = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`\bl\b`) })

// mentionsRepetition reports whether any of the keys may depend on l.
func mentionsRepetition(o resolve.Options, keys ...string) bool {
	return slices.ContainsFunc(keys, func(key string) bool { return mentionsL(o.Value(key)) })
}

func mentionsL(v *spec.Value) bool {
	if v.IsScalar() {
		return repetitionIndex().MatchString(v.Text)
	}
	return v.Numbers() == nil && slices.ContainsFunc(v.Items(), mentionsL)
}

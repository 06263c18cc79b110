package onnx

import (
	"cmp"
	"context"
	"errors"
	"fmt"

	"approx/internal/model"
	"approx/internal/show"
)

// Settings say what a file must be, and how to reach the files beside it.
type Settings struct {
	Variables int   // how many numbers the model takes for one point; 0 accepts any number
	Weights   int   // the most that it may have
	Bytes     int64 // the most that the file and its data files may hold together

	// ReadBeside returns a file of the model's folder, and refuses one of more than limit bytes.
	ReadBeside func(name string, limit int64) ([]byte, error)
	// Admit, if not nil, is told the model's size from its shapes, before anything is built. Its error ends the reading.
	Admit func(weights, units float64) error
}

// Read returns the network that an ONNX file holds, which must be plain layers. [ReadModel] takes any model.
func Read(ctx context.Context, file []byte, settings Settings) (*model.Network, error) {
	m, err := ReadModel(ctx, file, settings)
	if err != nil {
		return nil, err
	}
	n, isPlain := m.(*model.Network)
	if !isPlain {
		return nil, errors.New("the model is not made of plain layers: read it with ReadModel")
	}
	return n, nil
}

// ReadModel returns the model that an ONNX file holds: a network if it is plain layers, and otherwise a general model.
// Its outputs are the elements of the graph's outputs, in order.
func ReadModel(ctx context.Context, file []byte, settings Settings) (model.Model, error) {
	doc, err := decode(file)
	if err != nil {
		return nil, err
	}
	_, err = doc.dataFiles()
	if err != nil {
		return nil, err
	}
	if settings.Variables == 0 {
		settings.Variables = doc.countVariables()
	}
	files := &dataFiles{read: settings.ReadBeside, limit: settings.Bytes, used: int64(len(file)), contents: map[string][]byte{}}
	newReader := func() *reader {
		return &reader{Settings: settings, ctx: ctx, document: doc, files: files, activations: map[string]model.Activation{}}
	}
	m, err := newReader().firstPoint()
	if errors.Is(err, errMixesPoints) {
		return newReader().wholeBatch(err)
	}
	return m, err
}

// reader holds one reading of a file.
type reader struct {
	Settings
	ctx      context.Context
	document *document
	files    *dataFiles

	activations map[string]model.Activation // by their text

	dim    int      // the variables of the program
	batch  int      // the points of which the arrays hold the first: 1 unless the file fixes another number
	arrays []*array // each after its arguments

	parts    int     // nodes and tensors so far, with functions written out
	fields   int     // their inputs, outputs and attributes
	spent    float64 // work on constants
	admitted bool    // the work that is left is known to be within the limits
	ticks    int
	err      error // that ends the reading, whether or not an output needs its cause
}

func (r *reader) fail(err error) { r.err = cmp.Or(r.err, err) }

// goesOn reports whether nothing has failed, and now and then sees whether the reading is still wanted.
func (r *reader) goesOn() bool {
	const ticksBetweenLooks = 64
	if r.ticks%ticksBetweenLooks == 0 {
		r.fail(r.ctx.Err())
	}
	r.ticks++
	return r.err == nil
}

// firstPoint reads the model as a function of the first point of its batch.
func (r *reader) firstPoint() (model.Model, error) {
	inputs, err := r.document.layOutInputs(r.Variables)
	if err != nil {
		return nil, err
	}
	r.dim = r.Variables
	r.batch = inputs.points
	outputs, err := r.outputs(inputs)
	if err != nil {
		return nil, err
	}
	arrays, err := r.needed(r.joinOutputs(outputs))
	if err != nil {
		return nil, err
	}
	layers, isPlain := r.layersOf(arrays)
	if !isPlain {
		return r.general(arrays)
	}
	n, isExact, err := layers.network()
	if err != nil || isExact {
		return n, err
	}
	p, err := r.program(arrays)
	n.StandFor(p, layers.slack)
	return n, err
}

// joinOutputs returns the elements of all the outputs, in order.
func (r *reader) joinOutputs(outputs []*value) *value {
	if len(outputs) == 1 {
		return outputs[0]
	}
	rows := make([]*value, len(outputs))
	for k, v := range outputs {
		rows[k] = r.shaped(v, shape{r.batch, v.shape.size() / r.batch})
	}
	return r.joined(rows, 1)
}

// needed returns the arrays that the output depends on, if working them out is within the limits.
func (r *reader) needed(output *value) ([]*array, error) {
	switch {
	case output.err != nil:
		return nil, output.err
	case output.size == 0:
		return nil, errors.New("the model's output is empty")
	case !output.varies && output.size > 1 && r.batch > 1:
		return nil, errMixesPoints
	}
	arrays := r.reach(output.array)
	var work, weights float64
	for _, a := range arrays {
		work += a.work()
		if a.varies {
			weights += a.weights()
		}
	}
	// Picking, scaling and activating elements takes a few steps for each weight.
	const stepsPerWeight = 8
	err := r.checkWeights(weights)
	if err == nil && work > stepsPerWeight*float64(r.Weights) {
		err = tooMuchWork(stepsPerWeight * float64(r.Weights))
	}
	if err == nil && float64(output.size) > float64(r.Weights) {
		err = r.checkWeights(float64(output.size))
	}
	r.admitted = err == nil
	return arrays, err
}

// weights counts the terms of an array that is made of sums or other reductions.
func (a *array) weights() float64 {
	_, isReduced := a.rule.(reduced)
	if !isReduced {
		return 0
	}
	return a.work()
}

func (r *reader) checkWeights(weights float64) error {
	limit := float64(r.Weights)
	if weights > limit {
		return fmt.Errorf("the model has %s weights, more than the limit of %s", show.Rounded(weights, show.Apart(weights, limit)), show.Number(limit))
	}
	return nil
}

func (r *reader) admit(weights, units float64) error {
	if r.Admit == nil {
		return nil
	}
	return r.Admit(weights, units)
}

func tooMuchWork(limit float64) error {
	return fmt.Errorf("the model's tensors have more than the limit of %s elements in all", show.Number(limit))
}

// spend counts work on constants that the shapes depend on, and reports whether it may be done.
func (r *reader) spend(work float64) bool {
	r.spent += work
	limit := 2 * float64(r.Weights)
	if !r.admitted && r.spent > limit {
		r.fail(tooMuchWork(limit))
	}
	return r.goesOn()
}

// general builds a model that is not plain layers. Each operation on an element that varies counts as a weight.
func (r *reader) general(arrays []*array) (*model.General, error) {
	var weights, units float64
	for _, a := range arrays {
		_, isApplied := a.rule.(applied)
		weights += a.weights()
		if isApplied && a.varies {
			units += a.work()
		}
	}
	err := r.checkWeights(weights + units)
	if err == nil {
		err = r.admit(weights, units)
	}
	if err != nil {
		return nil, err
	}
	p, err := r.program(arrays)
	if err != nil {
		return nil, err
	}
	return &model.General{Program: p, Parameters: r.parameters(arrays)}, r.err
}

// parameters counts the numbers that the file stores for these arrays, other than zeros.
// Truth values count too, since a Cast makes weights of them.
func (r *reader) parameters(arrays []*array) (count int) {
	counted := map[*tensor]bool{}
	for _, a := range arrays {
		list, _ := a.rule.(listed)
		if list.stored == nil || counted[list.stored] {
			continue
		}
		counted[list.stored] = true
		at := r.numbersOf(a).at
		for i := range a.size {
			if at(i) != 0 {
				count++
			}
		}
	}
	return count
}

package proof

import (
	"sync"

	"approx/eval/interval"
	"approx/eval/layered"
)

// Layers bounds the cells of one sup by package layered. Goroutines may share it.
type Layers struct {
	question *question
	plan     *layered.Plan

	// A bounder remembers much, so idle ones are kept where the collector does not drop them.
	mutex sync.Mutex
	idle  []*layered.Bounder
}

// Layers lays a sup's program out in layers, if it can be.
func (c *Cover) Layers() (*Layers, bool) {
	if c.question.kind != supOfMagnitude {
		return nil, false
	}
	plan, ok := layered.Compile(c.question.bare.Program)
	return &Layers{question: c.question, plan: plan}, ok
}

// BoundByLayers bounds the cell on the whole of its box, and with no leniency. It takes no trouble over a bound that is at most
// enough. If the magnitude is likely to pass worthSeeing, it returns the point where.
func (c *Cell) BoundByLayers(l *Layers, enough, worthSeeing float64) (peak layered.Peak, at []float64) {
	if c.placed || c.question != l.question || l.plan == nil || c.inBand {
		return peak, nil
	}
	truth, defined := c.conditionOn()
	switch {
	case !defined:
		return layered.Peak{Upper: c.value.Hi, Axis: -1, Work: conditionWork}, nil
	case truth.Hi == 0:
		c.narrow(truth)
		return layered.Peak{Work: conditionWork}, nil
	}
	b := l.take()
	peak = b.Peak(c.region.Box, enough)
	if peak.Likely > worthSeeing {
		at = b.Witness(c.region.Box)
	}
	l.put(b)
	if truth.Lo == 0 { // the bound is the whole box's, so all its sides must shrink to the region's edge
		peak.Axis, at = -1, nil
	}
	c.narrow(interval.Interval{Hi: peak.Upper})
	return peak, at
}

// conditionWork is about the work of a short condition's range.
const conditionWork = 500

func (l *Layers) take() *layered.Bounder {
	l.mutex.Lock()
	defer l.mutex.Unlock()
	last := len(l.idle) - 1
	if last < 0 {
		return layered.NewBounder(l.plan)
	}
	b := l.idle[last]
	l.idle = l.idle[:last]
	return b
}

func (l *Layers) put(b *layered.Bounder) {
	l.mutex.Lock()
	defer l.mutex.Unlock()
	l.idle = append(l.idle, b)
}

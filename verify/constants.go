package verify

import (
	"cmp"
	"math"
	"sync"

	"approx/internal/floating"
	"approx/internal/prove"
	"approx/internal/resolve"
	"approx/internal/show"
	"approx/spec"
	"approx/verify/result"
)

// declaredSlack is the part of a declared constant by which rounding may exceed it.
const declaredSlack = 1e-9

// constants are the target's constants as a construction sees them: the
// declared ones alone if there are any, and otherwise derived.
type constants struct {
	source *resolve.Case
	target *target
	glance bool // derive them only as far as is cheap

	mu  sync.Mutex
	err error // the first that a derivation met
}

func (k *constants) declared() bool {
	return k.source.Lipschitz != nil || k.source.LipschitzDerivative != nil
}

func (k *constants) slopes() slopes {
	if k.glance {
		return k.target.glance
	}
	return k.target.thorough
}

// Lipschitz implements construct.Constants.
func (k *constants) Lipschitz() float64 {
	if k.declared() || k.target == nil {
		return orInfinity(k.source.Lipschitz)
	}
	constant, err := k.slopes().first()
	return k.upper(constant.Upper, err)
}

// LipschitzDerivative implements construct.Constants.
func (k *constants) LipschitzDerivative() float64 {
	if k.declared() || k.target == nil {
		return orInfinity(k.source.LipschitzDerivative)
	}
	constant, err := k.slopes().second()
	return k.upper(constant.Upper, err)
}

// Sup implements construct.Constants.
func (k *constants) Sup() float64 {
	if k.target == nil {
		return math.Inf(1)
	}
	bounds, err := k.target.magnitude()
	return k.upper(bounds.Upper, err)
}

func (k *constants) upper(bound float64, err error) float64 {
	if err == nil {
		return bound
	}
	k.mu.Lock()
	defer k.mu.Unlock()
	k.err = cmp.Or(k.err, err)
	return math.Inf(1)
}

func orInfinity(x *float64) float64 {
	if x == nil {
		return math.Inf(1)
	}
	return *x
}

// constant is one of the two that a spec may declare.
type constant struct {
	name     string
	declared *float64
	at       *spec.Value
	derive   func() (prove.Constant, error)
	rate     string // what it bounds
	sudden   string // what makes it infinite
}

// settleConstants checks the declared constants, and derives those that a claim names.
func (j *job) settleConstants() error {
	c := j.source
	if j.target == nil {
		return nil
	}
	for _, k := range []constant{
		{"lipschitz", c.Lipschitz, c.Spec.Lipschitz, j.target.thorough.first, "slope", "jumps or is vertical"},
		{"lipschitz_derivative", c.LipschitzDerivative, c.Spec.LipschitzDerivative, j.target.thorough.second, "second derivative", "has a kink, cusp or jump"},
	} {
		if k.declared == nil && !j.names[k.name] {
			continue
		}
		derived, err := k.derive()
		if err != nil {
			return err
		}
		if k.declared != nil {
			j.know(k.name, *k.declared)
			j.checkDeclared(k, derived)
		} else if floating.Finite(derived.Upper) {
			j.know(k.name, derived.Upper)
		}
	}
	return nil
}

func (j *job) checkDeclared(k constant, derived prove.Constant) {
	limit, declared := *k.declared*(1+declaredSlack), show.Exact(*k.declared)
	j.Flawed = j.Flawed || derived.Lower > limit
	switch {
	case derived.Lower > limit && !floating.Finite(derived.Lower):
		j.say(result.Fail, k.at, "%s: %s is false: the target %s at %s\nno value would be true: leave it out",
			k.name, declared, k.sudden, j.point(derived.At))
	case derived.Lower > limit:
		j.say(result.Fail, k.at, "%s: %s is false: the target's %s reaches %s at %s",
			k.name, declared, k.rate, show.Rounded(derived.Lower, show.Apart(derived.Lower, *k.declared)), j.point(derived.At))
		if floating.Finite(derived.Upper) {
			j.add("%s: %s is true, or leave it out to have it derived", k.name, show.Up(derived.Upper))
		}
	case derived.Upper > limit:
		j.say(result.Pass, k.at, "%s: %s is neither proved nor shown false; the size and `bound` rest on it, the error's enclosure does not", k.name, declared)
	}
}

package verify

import (
	"context"

	"approx/internal/floating"
	"approx/internal/quantity"
	"approx/internal/show"
	"approx/verify/result"
)

// checkDeclared holds the constants that the spec declares against the target.
func (o *Outcome) checkDeclared(ctx context.Context) error {
	c := o.source
	for _, k := range quantity.Constants() {
		declared, ok := c.problem.Declared[k]
		if !ok {
			continue
		}
		derived, err := c.problem.Target.Derive(ctx, k, quantity.Thorough)
		if err != nil {
			return err
		}
		at := c.Spec.Root.Get(k.Name)
		stated := k.Name + ": " + show.Exact(declared)
		refuted := quantity.Exceeds(derived.Lower, declared)
		o.Flawed = o.Flawed || refuted
		if quantity.Exceeds(derived.Upper, declared) {
			o.doubts[quantity.Named(k.Name)] = declaredDoubt
		}
		switch {
		case refuted && !floating.Finite(derived.Lower):
			o.say(result.Fail, at, "%s is false: the target %s at %s", stated, k.Infinite, o.point(derived.At))
			o.add("no value would be true: leave it out")
		case refuted:
			reached := show.Rounded(derived.Lower, show.Apart(derived.Lower, declared))
			o.say(result.Fail, at, "%s is false: the target's %s reaches %s at %s", stated, k.Bounds, reached, o.point(derived.At))
			if floating.Finite(derived.Upper) {
				o.add("%s: %s is true, or leave it out to have it derived", k.Name, show.Up(derived.Upper))
			}
		case quantity.Exceeds(derived.Upper, declared):
			o.say(result.Pass, at, "%s is neither proved nor shown false; it may set the size, but decides no claim", stated)
		}
	}
	return nil
}

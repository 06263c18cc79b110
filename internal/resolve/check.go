package resolve

import "approx/spec"

// Check says how hard to look at the error. Defaults are filled in.
type Check struct {
	Grid, Samples int64 // 0 skips the pass
	Seed          uint64
	Prove         bool
	Precision     float64 // 0 if unset
	Effort        float64
}

func check(o Options, mostPoints int64) (Check, error) {
	var mistakes spec.Diagnostics
	points := func(name string) int64 {
		n, err := o.Count(name, 0)
		if mistakes.Add(err) && int64(n) > mostPoints {
			mistakes.Add(o.Errorf(name, "%s is %g, which is past the limit of %g", name, float64(n), float64(mostPoints)))
		}
		return int64(n)
	}
	c := Check{Grid: points("grid"), Samples: points("samples"), Prove: o.Bool("prove")}
	seed, err := o.Count("seed", 0)
	mistakes.Add(err)
	c.Seed = uint64(seed)
	c.Effort, err = o.Positive("effort")
	mistakes.Add(err)
	if o.Has("precision") {
		c.Precision, err = o.Positive("precision")
		if mistakes.Add(err) && c.Precision > 1 {
			mistakes.Add(o.Errorf("precision", "precision is a relative width of at most 1, not a count of digits: for six digits write 1e-6"))
		}
	}
	if len(mistakes) == 0 && !c.Prove && c.Grid == 0 && c.Samples == 0 {
		mistakes.Add(o.Errorf("", "with no proof, no grid and no samples nothing would be checked; keep one of them"))
	}
	return c, mistakes.Err()
}

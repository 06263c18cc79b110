package verify_test

import (
	"context"
	"fmt"

	"approx/verify"
)

// A ReLU network is sized by its theorem, built, and proved to be within epsilon.
func ExampleRun() {
	specs := verify.Parse("sine.yaml", []byte(`
target: sin(2*pi*x)
domain: [0, 1]
norm: sup
epsilon: 1e-3
architecture: relu
`))
	r := verify.Run(context.Background(), specs[0], verify.Options{})

	c := r.Cases[0]
	fmt.Printf("%s: %s with %d nodes, error %.3e, %s\n", r.Status, c.Construction, *c.Size.Nodes, c.Error.Value.Or(0), c.Evidence)
	// Output: pass: relu-hat with 71 nodes, error 9.785e-04, proved
}

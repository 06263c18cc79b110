package verify_test

import (
	"context"
	"errors"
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

// A program calls the stages itself, to refuse a model before any work goes into proving it.
func ExamplePrepare() {
	ctx := context.Background()
	specs := verify.Parse("square.yaml", []byte(`
target: x^2
domain: [0, 1]
sweep: {n: [2, 2000]}
architecture: {kind: relu-hat, cells: n}
`))
	plan := verify.Prepare(ctx, specs[0], verify.Options{})
	var outcomes []*verify.Outcome
	for _, c := range plan.Cases {
		built := verify.Build(ctx, c)
		if built.Err == nil && *built.Model().Size().Nodes > 1000 {
			built.Err = errors.New("too many nodes")
		}
		outcomes = append(outcomes, verify.Judge(ctx, built))
	}

	for _, c := range plan.Conclude(ctx, outcomes).Cases {
		fmt.Println(c.Label(), c.Status, c.Messages)
	}
	// Output:
	// relu-hat n=2 pass []
	// relu-hat n=2000 invalid [too many nodes]
}

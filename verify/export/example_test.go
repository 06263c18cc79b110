package export_test

import (
	"context"
	"fmt"
	"log"

	"approx/verify"
	"approx/verify/export"
)

func ExampleYAML() {
	specs := verify.Parse("square.yaml", []byte("{target: x^2, domain: [-1, 1], architecture: {kind: relu-hat, cells: 2}}"))
	r := verify.Run(context.Background(), specs[0], verify.Options{Keep: true})
	text, err := export.YAML(".", r.Cases...)
	if err != nil {
		log.Fatal(err)
	}
	fmt.Printf("%s", text)
	// Output:
	// # The approximant that relu-hat built, written out by verify export.
	// title: square
	// target: x^2
	// domain: [-1, 1]
	// architecture:
	//   kind: network
	//   layers:
	//     - activation: relu
	//       weights: [1, 1]
	//       bias: [1, 0]
	//     - weights: [-1, 2]
	//       bias: [1]
}

package main

import (
	"fmt"
	"os"
)

// refuseInput returns an error if output is one of the inputs, under whatever name.
func refuseInput(output string, inputs []string) error {
	for _, input := range inputs {
		if sameFile(output, input) {
			return fmt.Errorf("writing %s would overwrite the input %s: choose another place", output, input)
		}
	}
	return nil
}

func sameFile(a, b string) bool {
	first, err := os.Stat(a)
	if err != nil {
		return false
	}
	second, err := os.Stat(b)
	return err == nil && os.SameFile(first, second)
}

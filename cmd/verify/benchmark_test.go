package main

import (
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
)

// BenchmarkCommand times whole processes, run from the top of the repository.
func BenchmarkCommand(b *testing.B) {
	scratch := b.TempDir()
	binary := filepath.Join(scratch, "verify.exe")
	if out, err := exec.Command("go", "build", "-o", binary, ".").CombinedOutput(); err != nil {
		b.Fatalf("%v\n%s", err, out)
	}
	for _, row := range [][2]string{
		{"start", "--version"},
		{"five lines", "specs/sine.yaml"},
		{"1e9 points", "specs/sine.yaml --set grid=1e9"},
		{"examples", "specs"},
		{"examples with HTML", "specs --html OUT/report.html"},
		{"plot", "plot specs/sine.yaml -o OUT/plot.svg"},
		{"plot 1e6 nodes", "plot specs/sine.yaml --set cells=1e6 -o OUT/plot.svg"},
		{"export", "export specs/sine.yaml -o OUT/sine.onnx"},
		{"export 1e5 nodes", "export specs/sine.yaml --set cells=1e5 -o OUT/sine.yaml"},
		{"grade", "grade docs/course/homework.yaml docs/course/class"},
	} {
		args := strings.Fields(row[1])
		for i := range args {
			args[i] = strings.Replace(args[i], "OUT", scratch, 1)
		}
		b.Run(row[0], func(b *testing.B) {
			for b.Loop() {
				command := exec.Command(binary, args...)
				command.Dir = filepath.Join("..", "..")
				if out, err := command.CombinedOutput(); err != nil {
					b.Fatalf("%v\n%s", err, out)
				}
			}
		})
	}
}

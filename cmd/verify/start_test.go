package main

import (
	"os/exec"
	"path/filepath"
	"testing"
)

// BenchmarkStart times a whole process that does no work: loading, and every package's initialisation.
func BenchmarkStart(b *testing.B) {
	binary := filepath.Join(b.TempDir(), "verify.exe")
	if out, err := exec.Command("go", "build", "-o", binary, ".").CombinedOutput(); err != nil {
		b.Fatalf("%v\n%s", err, out)
	}
	for b.Loop() {
		if err := exec.Command(binary, "--version").Run(); err != nil {
			b.Fatal(err)
		}
	}
}

package main

import (
	"os"
	"path/filepath"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"
)

// These scripts start with PyTorch's own exports in the folder models.
func TestPyTorchScripts(t *testing.T) {
	testscript.Run(t, testscript.Params{
		Dir:                 "testdata/pytorch",
		RequireExplicitExec: true,
		Setup: func(env *testscript.Env) error {
			return os.CopyFS(filepath.Join(env.WorkDir, "models"), os.DirFS("../../verify/onnx/testdata"))
		},
	})
}

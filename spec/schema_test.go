package spec_test

import (
	"bytes"
	"errors"
	"io"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/santhosh-tekuri/jsonschema/v6"
	"gopkg.in/yaml.v3"

	"approx/internal/construct"
	"approx/internal/grade/assignment"
	"approx/internal/manual"
	"approx/spec"
)

// validator returns a function that checks each document of a YAML file against the schema, as an editor would.
func validator(t *testing.T) func(text string) error {
	t.Helper()
	text, err := spec.Schema(construct.Declarations(), assignment.Keys()...)
	if err != nil {
		t.Fatal(err)
	}
	document, err := jsonschema.UnmarshalJSON(bytes.NewReader(text))
	compiler := jsonschema.NewCompiler()
	if err := errors.Join(err, compiler.AddResource("spec.json", document)); err != nil {
		t.Fatal(err)
	}
	schema, err := compiler.Compile("spec.json")
	if err != nil {
		t.Fatal(err)
	}
	return func(text string) error {
		for decoder := yaml.NewDecoder(strings.NewReader(text)); ; {
			var value any
			if err := decoder.Decode(&value); errors.Is(err, io.EOF) {
				return nil
			} else if err := errors.Join(err, schema.Validate(value)); err != nil {
				return err
			}
		}
	}
}

func TestEveryExampleFitsTheSchema(t *testing.T) {
	validate := validator(t)
	paths, err := filepath.Glob("../specs/*.yaml")
	if err != nil || len(paths) == 0 {
		t.Fatalf("no examples: %v", err)
	}
	for _, path := range append(paths, "../docs/course/homework.yaml") {
		text, err := os.ReadFile(path)
		if err := errors.Join(err, validate(string(text))); err != nil {
			t.Errorf("%s: %v", path, err)
		}
	}
}

func TestStartersFitTheSchema(t *testing.T) {
	validate := validator(t)
	homework, err := assignment.Load(t.Context(), "../docs/course/homework.yaml")
	if err != nil {
		t.Fatal(err)
	}
	files, err := homework.Handout()
	if err != nil {
		t.Fatal(err)
	}
	starters := []string{"params: {n: 4}\narchitecture: {kind: relu-hat, cells: n}"}
	for _, file := range files {
		if filepath.Ext(file.Name) == ".yaml" {
			starters = append(starters, string(file.Data))
		}
	}
	for _, k := range construct.Kinds() {
		starters = append(starters, manual.Starter(k))
	}
	for _, text := range starters {
		if err := validate(text); err != nil {
			t.Errorf("%v in\n%s", err, text)
		}
	}
}

func TestSchemaRefusesMistakes(t *testing.T) {
	validate := validator(t)
	const problem = "target: x\ndomain: [0, 1]\n"
	if err := validate(problem + "architecture: ReLU\nnorm: l1\nparams: {strict: true}"); err != nil {
		t.Error(err)
	}
	for _, text := range []string{
		problem,
		"target: x\narchitecture: relu",
		problem + "architecture: relu-hta",
		problem + "architecture: relu\nepsilom: 1",
		problem + "architecture: relu\nnorm: L3",
		problem + "architecture: relu\nepsilon: [1, 2]",
		problem + "architecture: {kind: relu-hat, degree: 3}",
		problem + "architecture: {kind: network, layers: [{bias: 1}]}",
		problem + "architecture: relu\nmeasure: {kind: mixture, parts: [{kind: beta}]}",
	} {
		if validate(text) == nil {
			t.Errorf("the schema accepts %q", text)
		}
	}
}

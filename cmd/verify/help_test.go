package main

import (
	"strings"
	"testing"

	"approx/internal/construct"
	"approx/verify"
	"approx/verify/result"
)

func helpText(t *testing.T, args ...string) string {
	t.Helper()
	var out strings.Builder
	root := newRootCommand()
	root.SetOut(&out)
	root.SetArgs(args)
	if err := root.Execute(); err != nil {
		t.Fatal(err)
	}
	return out.String()
}

func TestNewAndExplainServeEveryKind(t *testing.T) {
	for _, k := range construct.Kinds() {
		t.Run(k.Name, func(t *testing.T) {
			s := verify.Parse("new.yaml", []byte(helpText(t, "new", k.Name)))[0]
			if r := verify.Run(t.Context(), s, verify.Options{}); r.Status != result.Pass || s.Architectures[0].Kind.Name != k.Name {
				t.Errorf("the starter is %s, with %v", r.Status, r.Diagnostics)
			}
			text := helpText(t, "explain", k.Name)
			for _, o := range k.Options {
				if !strings.Contains(text, "\n  "+o.Name+": ") {
					t.Errorf("explain leaves out the option %s", o.Name)
				}
			}
		})
	}
}

package main

import (
	"encoding/json"
	"fmt"
	"os"
	"runtime/debug"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/rogpeppe/go-internal/testscript"
)

// TestMain lets scripts run verify. `exits N ARGS...` runs it too, and succeeds if its exit code is N.
func TestMain(m *testing.M) {
	testscript.Main(m, map[string]func(){"verify": main, "exits": exits})
}

func exits() {
	want := os.Args[1]
	os.Args = os.Args[1:]
	if got := strconv.Itoa(execute()); got != want {
		fmt.Fprintf(os.Stderr, "exit code %s, want %s\n", got, want)
		os.Exit(1)
	}
}

func TestScripts(t *testing.T) {
	testscript.Run(t, testscript.Params{
		Dir:                 "testdata",
		RequireExplicitExec: true,
		Cmds:                map[string]func(*testscript.TestScript, bool, []string){"await": await, "json": isJSON, "repeat": repeat},
		Condition: func(name string) (bool, error) {
			switch name {
			case "root": // permissions do not bind it
				return os.Geteuid() == 0, nil
			case "race": // the detector needs far more memory and time
				info, _ := debug.ReadBuildInfo()
				return slices.Contains(info.Settings, debug.BuildSetting{Key: "-race", Value: "true"}), nil
			}
			return false, fmt.Errorf("unknown condition %q", name)
		},
	})
}

// await FILE TEXT waits for a background command to write the text.
func await(ts *testscript.TestScript, _ bool, args []string) {
	for deadline := time.Now().Add(30 * time.Second); ; time.Sleep(10 * time.Millisecond) {
		data, _ := os.ReadFile(ts.MkAbs(args[0]))
		if strings.Contains(string(data), args[1]) {
			return
		} else if time.Now().After(deadline) {
			ts.Fatalf("%s lacks %q:\n%s", args[0], args[1], data)
		}
	}
}

// json FILE checks that the file is one JSON document.
func isJSON(ts *testscript.TestScript, _ bool, args []string) {
	if !json.Valid([]byte(ts.ReadFile(args[0]))) {
		ts.Fatalf("%s is not JSON", args[0])
	}
}

// repeat FILE N TEXT writes the file anew, with N copies of the text in place of its "...".
func repeat(ts *testscript.TestScript, _ bool, args []string) {
	n, err := strconv.Atoi(args[1])
	ts.Check(err)
	text := strings.Replace(ts.ReadFile(args[0]), "...", strings.Repeat(args[2], n), 1)
	ts.Check(os.WriteFile(ts.MkAbs(args[0]), []byte(text), 0o666))
}

package result

import (
	"encoding/json"
	"math"
	"slices"
	"testing"
)

func TestJSONLeavesOutWhatIsNotFinite(t *testing.T) {
	data, err := json.Marshal(Enclosure{Value: Of(math.NaN()), Lower: Of(0), Upper: Of(math.Inf(1))})
	if want := `{"lower":0}`; err != nil || string(data) != want {
		t.Errorf("got %s, %v; want %s", data, err, want)
	}
}

func TestParamsKeepTheirOrder(t *testing.T) {
	params, want := Params{{"n", 4}, {"epsilon", 0.5}}, `{"n":4,"epsilon":0.5}`
	var back Params
	data, err := json.Marshal(params)
	if err != nil || string(data) != want || json.Unmarshal(data, &back) != nil || !slices.Equal(back, params) {
		t.Errorf("got %s, %v, and back %v; want %s", data, err, back, want)
	}
}

func TestInvalidOutranksFailOutranksUndecided(t *testing.T) {
	for _, row := range []struct {
		a, b Status
		exit int
	}{{Pass, Pass, 0}, {Pass, Undecided, 3}, {Fail, Undecided, 1}, {Fail, Invalid, 2}} {
		if row.a.Worse(row.b).ExitCode() != row.exit || row.b.Worse(row.a).ExitCode() != row.exit {
			t.Errorf("%s with %s: want exit code %d", row.a, row.b, row.exit)
		}
	}
}

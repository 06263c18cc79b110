package formula

import (
	"sync"

	"approx/spec"
)

// Grading parses the same target and claims for every student, so short formulas are remembered by their text.
const longestRemembered, mostRemembered = 256, 2048

var remembered struct {
	sync.RWMutex
	byText map[string]Formula // without their sources, which would keep whole files in memory
}

// recall returns the formula that v's text parsed to before, or nil.
func recall(v *spec.Value) *Formula {
	remembered.RLock()
	defer remembered.RUnlock()
	f, ok := remembered.byText[v.Text]
	if !ok {
		return nil
	}
	f.source = v
	return &f
}

// remember keeps a formula for recall. When there is no room, all are forgotten.
func remember(f Formula) {
	text := f.source.Text
	if len(text) > longestRemembered {
		return
	}
	f.source = nil
	remembered.Lock()
	defer remembered.Unlock()
	if remembered.byText == nil || len(remembered.byText) == mostRemembered {
		remembered.byText = map[string]Formula{}
	}
	remembered.byText[text] = f
}

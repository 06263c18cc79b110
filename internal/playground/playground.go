// Package playground puts an assignment into the page that cmd/playground builds.
//
// The page has one empty slot, a script element that holds JSON. With a handout's files in that slot
// it opens as the assignment. It gets nothing but those files, so it can give away nothing more than they do.
package playground

import (
	"bytes"
	"encoding/json"
	"errors"

	"approx/internal/grade/assignment"
)

// Name is what release archives call the page.
const Name = "playground.html"

// The slot, as cmd/playground/web/page.html has it. JSON elsewhere in the page has its < escaped.
const (
	slotStart = `<script id="handout" type="application/json">`
	emptySlot = slotStart + `null</script>`
)

// Is reports whether a file is a playground with no assignment in it.
func Is(page []byte) bool { return bytes.Count(page, []byte(emptySlot)) == 1 }

// A file is one of the handout's. cmd/playground/web/src/content.ts mirrors it.
type file struct {
	Name string `json:"name"`
	Data []byte `json:"data"`
}

// WithHandout returns the page with a handout's files inside, of which the first is the assignment.
func WithHandout(page []byte, handout []assignment.File) ([]byte, error) {
	if !Is(page) {
		return nil, errors.New("this is not a playground: take " + Name + " from a release archive, or build it with `go run ./cmd/playground`")
	}
	var files []file
	for _, f := range handout {
		files = append(files, file(f))
	}
	encoded, err := json.Marshal(files)
	if err != nil {
		return nil, err
	}
	return bytes.Replace(page, []byte(emptySlot), []byte(slotStart+string(encoded)+"</script>"), 1), nil
}

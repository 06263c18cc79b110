package spec

import (
	"io"
	"strings"
	"testing"
)

func TestATextReadInBlocksIsTheWholeText(t *testing.T) {
	// The shifts put each byte of the line at the end of some block.
	const line, plain = "1\u00a02\r\n\u200b€\r\r\n", "1 2\n€\n\n"
	for shift := range len(line) {
		start := strings.Repeat("x", shift)
		got, err := io.ReadAll(NewTextReader(strings.NewReader("\ufeff" + start + strings.Repeat(line, 2000))))
		if err != nil || string(got) != start+strings.Repeat(plain, 2000) {
			t.Errorf("after %d bytes the text differs, with error %v", shift, err)
		}
	}
}

package spec

import (
	"encoding/json"
	"regexp"
	"strconv"
	"strings"
	"sync"
	"unicode/utf8"
)

var (
	jsonStringPattern = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`"(?:[^"\\\n]|\\.)*"`) })
	escapePattern     = sync.OnceValue(func() *regexp.Regexp {
		return regexp.MustCompile(`(?i)\\ud[89ab][0-9a-f]{2}\\ud[c-f][0-9a-f]{2}|\\.`)
	})
)

// withoutJSONEscapes rewrites the two escapes that JSON has and yaml.v3 lacks: \/, and a surrogate pair.
// Spaces after each string keep the rest of its line in place.
func withoutJSONEscapes(text string) string {
	return jsonStringPattern().ReplaceAllStringFunc(text, func(quoted string) string {
		rewritten := escapePattern().ReplaceAllStringFunc(quoted, func(escape string) string {
			var character string
			if escape != `\/` && len(escape) < len(`\ud800\udc00`) || json.Unmarshal([]byte(`"`+escape+`"`), &character) != nil {
				return escape
			}
			return strings.Trim(strconv.Quote(character), `"`)
		})
		return rewritten + strings.Repeat(" ", utf8.RuneCountInString(quoted)-utf8.RuneCountInString(rewritten))
	})
}

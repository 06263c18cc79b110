package gradebook

import (
	"html"
	"regexp"
	"slices"
	"strings"
	"sync"
	"unicode"

	"golang.org/x/text/unicode/norm"
)

var htmlTag = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`<[^\s>][^>]*(>|$)`) })

// groupSpellings returns the names that Moodle may give a group's folder. It escapes the name as HTML
// and then drops what no file's name may hold, so "R&D" becomes "Ramp;D". Whether it first
// drops tags, and whether it escapes quotes, depends on its version and settings.
func groupSpellings(group string) (spellings []string) {
	if group == "" {
		return nil
	}
	group = html.UnescapeString(group) // some versions escape the worksheet too
	escapes := []string{"&", "&amp;", "<", "&lt;", ">", "&gt;"}
	for _, name := range []string{group, htmlTag().ReplaceAllString(group, "")} {
		for _, quotes := range [][]string{nil, {`"`, "&quot;", "'", "&#039;"}} {
			escaped := strings.NewReplacer(slices.Concat(escapes, quotes)...).Replace(name)
			spellings = append(spellings, asInZip(cleanFileName(escaped)))
		}
	}
	slices.Sort(spellings)
	return slices.Compact(spellings)
}

// cleanFileName does to a name what Moodle does before it puts it in a file's.
func cleanFileName(name string) string {
	return strings.Map(func(c rune) rune {
		switch {
		case c == '_':
			return ' '
		case unicode.IsControl(c) || strings.ContainsRune("&<>\"`|':\\/", c):
			return -1
		}
		return c
	}, name)
}

// asInZip turns ? and * into _, as Moodle's zip does, and evens out accents and spaces, which unzipping may change.
func asInZip(name string) string {
	return strings.NewReplacer("?", "_", "*", "_").Replace(strings.Join(strings.Fields(norm.NFC.String(name)), " "))
}

// isFolderOf reports whether a folder that has a participant's number is that participant's and not a group's.
// It must then have each word of their name, in any order and with anything that the site adds.
// Under blind marking the worksheet has no names, and the folder is called "Participant".
func isFolderOf(folder, fullName, group string) bool {
	folder = lettersOf(folder)
	if strings.HasSuffix(folder, "participant") {
		return true
	}
	if fullName == "" {
		return group == ""
	}
	for word := range strings.FieldsSeq(fullName) {
		if !strings.Contains(folder, lettersOf(word)) {
			return false
		}
	}
	return true
}

// lettersOf keeps a name's letters and digits, in lower case and without accents.
func lettersOf(name string) string {
	return strings.Map(func(c rune) rune {
		if unicode.In(c, unicode.Letter, unicode.Digit) {
			return unicode.ToLower(c)
		}
		return -1
	}, norm.NFKD.String(name))
}

package submission

import (
	"cmp"
	"slices"
	"strings"
	"unicode"

	"golang.org/x/text/unicode/norm"
)

// NamedAfter returns the problem that a file is named after, or "". The name is exact if it is the
// problem's but for what a platform or a browser adds, as in "Tent-1.yaml". Otherwise it holds
// the problem's name, and no other's, among other words: "hw3_tent.yaml" or "tent copy.yaml".
func NamedAfter(problems []string, file string) (problem string, isExact bool) {
	for _, stem := range Stems(file) {
		stem = norm.NFKC.String(stem) // a Mac writes the accents in a file's name apart from their letters
		for _, p := range problems {
			if strings.EqualFold(norm.NFKC.String(p), stem) {
				return p, true
			}
		}
	}
	name := withoutExtension(ownName(file))
	return cmp.Or(
		onlyProblemIn(problems, name, words),
		onlyProblemIn(problems, withoutCopySuffix(name), words), // "-1" may be a problem's name too
		onlyProblemIn(problems, withoutCopySuffix(name), wordParts),
	), false
}

// onlyProblemIn returns the one problem whose words stand together in the name, or "".
// A problem that is part of another one found, as "tent" is of "tent wide", does not count.
func onlyProblemIn(problems []string, name string, split func(string) []string) string {
	holds := func(text, problem string) bool {
		spaced := func(text string) string { return " " + strings.ToLower(strings.Join(split(text), " ")) + " " }
		return strings.Contains(spaced(text), spaced(problem))
	}
	found := slices.DeleteFunc(slices.Clone(problems), func(p string) bool { return !holds(name, p) })
	found = slices.DeleteFunc(slices.Clone(found), func(p string) bool {
		return slices.ContainsFunc(found, func(other string) bool { return other != p && holds(other, p) })
	})
	if len(found) != 1 {
		return ""
	}
	return found[0]
}

// words splits a name at all but letters and digits.
func words(name string) []string {
	return strings.FieldsFunc(norm.NFKC.String(name), func(c rune) bool { return !unicode.In(c, unicode.Letter, unicode.Digit, unicode.Mark) })
}

// wordParts also splits where digits meet letters and before a capital: "hw3TentFinal" has four parts.
func wordParts(name string) []string {
	var spaced strings.Builder
	var last rune
	for _, c := range name {
		if unicode.IsDigit(c) != unicode.IsDigit(last) || unicode.IsUpper(c) && unicode.IsLower(last) {
			spaced.WriteByte(' ')
		}
		spaced.WriteRune(c)
		last = c
	}
	return words(spaced.String())
}

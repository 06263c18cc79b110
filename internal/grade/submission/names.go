package submission

import (
	"cmp"
	"path"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"
)

// owner is what a name at the top of a download says about its student.
type owner struct {
	id, name  string
	platform  Platform
	late      bool
	isReceipt bool // the platform wrote the file
	anonymous bool
	upload    int64
	rest      string // the file's own name, after the platform's prefix
}

type prefixPattern struct {
	platform Platform
	folders  bool // it names folders as well as files
	*regexp.Regexp
}

var prefixPatterns = sync.OnceValue(func() []prefixPattern {
	return []prefixPattern{
		{Moodle, true, regexp.MustCompile(`(?s)^(?P<name>.*?)_(?P<id>\d+)_assignsubmission_[a-z]+(?:_|$)`)},
		{Moodle, true, regexp.MustCompile(`^(?P<name>[^_]+)_assignsubmission_[a-z]+(?:_|$)`)}, // the default group has no number
		{Canvas, false, regexp.MustCompile(`^(?P<late>LATE_)?(?P<anonymous>anon)_(?P<id>[[:alnum:]]+)_(?P<upload>\d+)_`)},
		{Canvas, false, regexp.MustCompile(`(?s)^(?P<name>.*?)(?P<late>_LATE)?_(?P<id>[1-9]\d*)_(?P<upload>[1-9]\d*)_`)},
		{Canvas, false, regexp.MustCompile(`(?s)^(?P<name>.*?)(?P<late>_LATE)?_(?P<id>\d+)_(?P<rest>text|link)\.html$`)},
	}
})

// platformOwner reads a platform's prefix. Students choose the end of the name and
// could put a classmate's prefix there, so the prefix that ends first is the real one.
func platformOwner(name string, folder bool) (owner, bool) {
	var best owner
	shortest := len(name) + 1
	for _, p := range prefixPatterns() {
		match := p.FindStringSubmatch(name)
		if match == nil || folder && !p.folders || len(match[0]) >= shortest {
			continue
		}
		group := func(name string) string {
			i := p.SubexpIndex(name)
			if i >= 0 {
				return match[i]
			}
			return ""
		}
		shortest = len(match[0])
		upload, _ := strconv.ParseInt(group("upload"), 10, 64) // absent: no order is known
		best = owner{
			id: cmp.Or(group("id"), group("name")), name: group("name"), platform: p.platform,
			late: group("late") != "", anonymous: group("anonymous") != "", upload: upload, rest: name[shortest:],
		}
		if group("rest") != "" {
			best.rest = group("rest") + ".html"
		}
	}
	return best, best.platform != ""
}

// withoutExtension drops a file name's extension, and the .txt that editors add after it.
func withoutExtension(name string) string {
	stem := strings.TrimSuffix(name, path.Ext(name))
	if hasExtension(name, ".txt") && hasExtension(stem, ".yaml", ".yml") {
		return withoutExtension(stem)
	}
	return stem
}

func hasExtension(name string, extensions ...string) bool {
	return slices.Contains(extensions, strings.ToLower(path.Ext(name)))
}

// IsYAML reports whether the file's name says that it is a spec.
func (f File) IsYAML() bool {
	return hasExtension(strings.TrimSuffix(strings.ToLower(f.Path), ".txt"), ".yaml", ".yml")
}

// IsModel reports whether the file's name says that it is an ONNX model, or holds one's weights.
func (f File) IsModel() bool { return hasExtension(f.Path, ".onnx", ".data") }

// IsText reports whether the file could be a spec saved under another extension.
func (f File) IsText() bool { return hasExtension(f.Path, "", ".txt", ".json") }

var copySuffix = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(copyPattern + `$`) })

// mostCopies is how many suffixes such as "-1" are taken off a name.
const mostCopies = 4

// ownName returns a file's name without its folder or a platform's prefix.
func ownName(file string) string {
	o, ok := platformOwner(path.Base(file), false)
	if ok {
		return o.rest
	}
	return path.Base(file)
}

func withoutCopySuffix(stem string) string {
	return strings.TrimSpace(copySuffix().ReplaceAllString(stem, ""))
}

// Stems lists what a file may be named after, in lower case and most literal first: its name
// less the extension, then less a platform's prefix and each "-1", "-UUID" or " (1)".
func Stems(file string) []string {
	stems := []string{strings.ToLower(withoutExtension(path.Base(file))), strings.ToLower(withoutExtension(ownName(file)))}
	for range mostCopies {
		last := stems[len(stems)-1]
		shorter := withoutCopySuffix(last)
		if shorter == last {
			break
		}
		stems = append(stems, shorter)
	}
	return slices.Compact(stems)
}

// isClutter reports whether a path's element is left by an operating system or an editor.
func isClutter(element string) bool {
	// Moodle keeps a dot at the start of a student's name.
	if element == ".." || strings.Contains(element, "_assignsubmission_") && !strings.HasPrefix(element, "._") {
		return false
	}
	return strings.HasPrefix(element, ".") || element == "__MACOSX" ||
		strings.EqualFold(element, "Thumbs.db") || strings.EqualFold(element, "desktop.ini")
}

func byUpload(a, b File) int { return cmp.Compare(a.Upload, b.Upload) }

func byPath(a, b File) int { return cmp.Or(cmp.Compare(a.Path, b.Path), byUpload(a, b)) }

var digits = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`\d+`) })

// sortKey orders IDs as people do, with s2 before s10 and whatever their letter case.
func sortKey(id string) string {
	const longest = 20
	padded := digits().ReplaceAllStringFunc(strings.ToLower(id), func(number string) string {
		return strings.Repeat("0", max(longest-len(number), 0)) + number
	})
	return padded + "\x00" + id
}

package submission

import (
	"regexp"
	"strconv"
	"strings"
	"sync"
)

// Blackboard names a file "Title_username_attempt_2027-01-04-10-30-00_file", with "attempt" in the
// course's language. Each attempt also has a receipt, whose name ends in ".txt" after the time.
var blackboardName = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`(?s)^([^/]+?_[^/]+?)_\pL+_(\d{4}(?:-\d\d){5})(?:_(.+)|\.txt)$`)
})

// An attemptFile is a name of that form, taken apart.
type attemptFile struct {
	titleAndUser string
	time         int64  // its digits, as one number
	rest         string // "" for a receipt
}

func parseAttemptFile(e entry) (attemptFile, bool) {
	if e.folder || !strings.Contains(e.Path, "-") {
		return attemptFile{}, false
	}
	match := blackboardName().FindStringSubmatch(e.Path)
	if match == nil {
		return attemptFile{}, false
	}
	time, err := strconv.ParseInt(strings.ReplaceAll(match[2], "-", ""), 10, 64)
	return attemptFile{match[1], time, match[3]}, err == nil
}

// blackboardOwners returns the owner of each entry that has a name of Blackboard's, by the entry's index.
// It returns none unless most entries do, since a student on another platform may give a file any name.
func blackboardOwners(entries []entry) map[int]owner {
	files := map[int]attemptFile{}
	var title string // with the underscore after it
	for i, e := range entries {
		f, ok := parseAttemptFile(e)
		if !ok {
			continue
		}
		if len(files) == 0 {
			title = f.titleAndUser
		}
		files[i] = f
		title = sharedWords(title, f.titleAndUser)
	}
	if 2*len(files) <= len(entries) || title == "" {
		return nil
	}
	// Usernames may hold underscores and all begin alike, so a receipt's word counts for more.
	for i := range entries {
		f, ok := files[i]
		if !ok || f.rest != "" {
			continue
		}
		stated, ok := strings.CutSuffix(f.titleAndUser, usernameIn(entries[i].File))
		if ok && strings.HasSuffix(stated, "_") && strings.HasPrefix(title, stated) {
			title = stated
			break
		}
	}
	owners := map[int]owner{}
	for i, f := range files {
		owners[i] = owner{id: f.titleAndUser[len(title):], platform: Blackboard, upload: f.time, rest: f.rest, isReceipt: f.rest == ""}
	}
	return owners
}

// sharedWords returns the longest start of both texts that ends in an underscore and is not all of b.
func sharedWords(a, b string) string {
	n := 0
	for n < len(a) && n < len(b)-1 && a[n] == b[n] {
		n++
	}
	return a[:strings.LastIndex(a[:n], "_")+1]
}

// usernameIn reads a receipt's first line, "Name: Full Name (username)". It returns "" if there is none.
func usernameIn(receipt File) string {
	const mostBytes = 1 << 20
	data, _ := receipt.Read(mostBytes) // the names alone then decide
	line, _, _ := strings.Cut(string(data), "\n")
	line, ok := strings.CutSuffix(strings.TrimSpace(line), ")")
	if !ok {
		return ""
	}
	return line[strings.LastIndex(line, "(")+1:]
}

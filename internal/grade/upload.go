package grade

import (
	"crypto/sha256"
	"slices"

	"approx/internal/grade/assignment"
	"approx/internal/grade/submission"
)

// An upload is a YAML document or a model of a student's that answers a problem, or was meant to.
type upload struct {
	document    func() document
	fingerprint func() fingerprint
	file        submission.File
	name        string // the file's name in diagnostics
	line        int    // on which the document starts
	standing    standing
	model       string // the path of the model that it names, or ""
}

// standing ranks the uploads for one problem. Only those of the highest standing count.
type standing int

const (
	// unreadableGuess has no architecture, and no exact name. It serves only to tell the student what is wrong with it.
	unreadableGuess standing = iota
	// asStarter says what the starter does, with other comments.
	asStarter
	// byModel is a model with no spec.
	byModel
	// byDecoratedName has the problem's name among other words, as "tent draft.yaml" does.
	byDecoratedName
	// bySpec names the problem, in its problem key or as its file's name.
	bySpec
)

// A fingerprint is a hash of the parts of a document that count.
type fingerprint [sha256.Size]byte

func (d document) fingerprint() fingerprint {
	var text string
	for _, key := range []string{"architecture", "params"} {
		if d.Root.Get(key) != nil {
			text += key + ": " + assignment.Inline(d.Root.Get(key)) + "\n"
		}
	}
	for _, mistake := range d.Mistakes {
		text += mistake.Message + "\n"
	}
	return sha256.Sum256([]byte(text))
}

// choose keeps the uploads that count: the latest of the highest standing, and of identical ones the first.
func (m *matcher) choose(uploads []upload) []upload {
	if len(uploads) < 2 {
		return uploads
	}
	best := uploads[0]
	for _, u := range uploads {
		if u.standing > best.standing || u.standing == best.standing && u.file.Upload > best.file.Upload {
			best = u
		}
	}
	var others []upload
	for _, u := range uploads {
		switch {
		case u.name == best.name && u.line == best.line && u.file.Upload == best.file.Upload:
		case u.standing == unreadableGuess && best.standing > u.standing:
			m.skip(u.file, "it holds no architecture that can be read")
		case u.standing == byModel && best.standing > u.standing: // listed later, unless the spec reads it
		case u.standing < best.standing:
			m.skip(u.file, best.place()+" answers the same problem")
		case u.file.Upload < best.file.Upload:
			m.skip(u.file, "a later upload replaces it")
		case len(others) == 0 && m.areIdentical(u, best):
			m.skip(u.file, "it is a copy of "+best.place())
		default:
			others = append(others, u)
		}
	}
	return slices.Insert(others, 0, best)
}

// areIdentical reports whether two uploads are the same answer, with the same weights in any model.
func (m *matcher) areIdentical(a, b upload) bool {
	if a.standing != byModel && a.fingerprint() != b.fingerprint() {
		return false
	}
	if a.model == b.model {
		return true
	}
	first, firstErr := m.modelOf(a)
	second, secondErr := m.modelOf(b)
	if firstErr != nil || secondErr != nil || !submission.SameContent(first, second) {
		return false
	}
	// The same model can have other weights beside it.
	firstWeights, firstErr := m.work.FindWeights(first, first.Path+".data")
	secondWeights, secondErr := m.work.FindWeights(second, second.Path+".data")
	return firstErr != nil || secondErr != nil || submission.SameContent(firstWeights, secondWeights)
}

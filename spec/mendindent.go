package spec

import (
	"fmt"
	"slices"
	"strings"
)

// A block is a map or list whose entries line up.
type block struct {
	indent int
	isList bool
}

// innermost returns the block that is open, or one that every line is inside.
func (m *mender) innermost() block {
	if len(m.blocks) == 0 {
		return block{indent: -1}
	}
	return m.blocks[len(m.blocks)-1]
}

// checkIndent checks that a line starts a block, or lines up with one of its own sort.
func (m *mender) checkIndent(e entry) {
	here := block{e.indent, e.inner > e.indent}
	if e.key == "" && !here.isList {
		return
	}
	closed := -1
	for m.innermost().indent > e.indent {
		closed, m.blocks = m.innermost().indent, m.blocks[:len(m.blocks)-1]
	}
	// A list need not be indented under its key, and then ends at the next key.
	n := len(m.blocks)
	if n > 1 && !here.isList && m.blocks[n-2] == here {
		m.blocks = m.blocks[:n-1]
	}
	if m.innermost() != here {
		problem := m.misplaced(here, closed)
		if problem != "" && !m.hadTabs {
			m.report(e.indent, 1, "%s", problem)
		}
		m.blocks = append(m.blocks, here)
	}
	if here.isList && (e.key != "" || e.inner-e.indent > 2) {
		m.blocks = append(m.blocks, block{e.inner, false})
		dashes := m.lines[m.here][e.indent:e.inner]
		if strings.Count(dashes, "-") > 1 {
			m.blocks = slices.Insert(m.blocks, len(m.blocks)-1, block{e.indent + strings.LastIndexByte(dashes, '-'), true})
		}
	}
}

// misplaced says why no block can start here, or returns "". closed is the indentation of any that this line ends.
func (m *mender) misplaced(here block, closed int) string {
	around := m.innermost()
	switch {
	case around.indent == here.indent && around.isList:
		return `this key lines up with the dashes of a list; indent it like the keys that it belongs with, or start a new item with "- "`
	case around.indent == here.indent && (closed >= 0 || !m.opens):
		return `this "- " lines up with the keys of a map; indent it like the other items of its list`
	case around.indent == here.indent:
		return ""
	case closed >= 0:
		return fmt.Sprintf("this line is indented by %s, which lines up with no line above; indent it by %d, or as far as another key of its map", Plural(here.indent, "space"), closed)
	case !m.opens && len(m.blocks) > 0:
		return "this line is indented further than the one above, which already has a value; line the two up, or if this is an option of a kind write both in a map, as in {kind: relu-hat, cells: 10}"
	}
	return ""
}

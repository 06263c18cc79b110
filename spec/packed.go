package spec

import "strings"

// yaml.v3 takes microseconds and some 200 bytes for each scalar. So long lists of
// plain numbers, such as a network's weights, are read here and blanked out of
// the text that it sees. Everything else keeps its line and column.

// shortestPacked is the least length, in bytes, of a list worth packing.
const shortestPacked = 64

// A place is a line and column of a chunk.
type place struct{ line, column int }

// packLists returns the chunk's text with each long list of numbers left empty, and those lists.
func (c chunk) packLists() (string, map[place]*Value) {
	var blanked []byte
	lists := map[place]*Value{}
	at := newCursor(c.text)
	for offset := 0; offset < len(c.text); offset++ {
		switch c.text[offset] {
		case '#':
			offset += max(strings.IndexByte(c.text[offset:], '\n'), 0)
		case '[':
			at.advance(offset)
			p := packer{chunk: c, next: offset, line: at.line, lineStart: offset - at.column + 1}
			list := p.list(true)
			if list == nil {
				continue
			}
			if p.next-offset >= shortestPacked {
				if blanked == nil {
					blanked = []byte(c.text)
				}
				blank(blanked[offset+1 : p.next-1])
				lists[place{at.line, at.column}] = list
			}
			offset = p.next - 1
		}
	}
	if blanked == nil {
		return c.text, nil
	}
	return string(blanked), lists
}

func blank(text []byte) {
	for i, c := range text {
		if c != '\n' {
			text[i] = ' '
		}
	}
}

// A packer reads a list of numbers, or of rows of numbers. It gives up at anything else.
type packer struct {
	chunk
	next            int
	line, lineStart int
	numbers         []float64 // of the list being read, which gets a copy with no room to spare
}

// peek skips spaces and returns the next byte.
func (p *packer) peek() byte {
	for ; p.next < len(p.text); p.next++ {
		c := p.text[p.next]
		switch c {
		case '\n':
			p.line, p.lineStart = p.line+1, p.next+1
		case ' ':
		default:
			return c
		}
	}
	return 0
}

func (p *packer) list(mayNest bool) *Value {
	start := p.next
	v := &Value{Shape: ListShape, source: p.source, line: int32(p.linesBefore + p.line), column: int32(start - p.lineStart + 1)}
	p.next++
	nested := mayNest && p.peek() == '['
	for p.peek() != ']' {
		if !p.item(v, nested) {
			return nil
		}
		c := p.peek()
		if c == ',' {
			p.next++
		} else if c != ']' {
			return nil
		}
	}
	p.next++
	v.Text = p.text[start:p.next]
	v.numbers = append(v.numbers, p.numbers...)
	p.numbers = p.numbers[:0]
	return v
}

func (p *packer) item(list *Value, nested bool) bool {
	if nested {
		if p.peek() != '[' {
			return false
		}
		row := p.list(false)
		list.items = append(list.items, row)
		return row != nil
	}
	x, ok := ParseNumber(p.word())
	p.numbers = append(p.numbers, x)
	return ok
}

func (p *packer) word() string {
	start := p.next
	for p.next < len(p.text) && isNumberByte(p.text[p.next]) {
		p.next++
	}
	return p.text[start:p.next]
}

// unpack returns a Value for each number of a packed list.
func (v *Value) unpack() []*Value {
	items := make([]*Value, len(v.numbers))
	p := packer{chunk: chunk{text: v.Text}, line: int(v.line), lineStart: 1 - int(v.column)}
	for i, x := range v.numbers {
		if v.Text == "" {
			items[i] = v.inPlace(NewNumber(x))
			continue
		}
		p.next++ // the bracket or comma before the number
		p.peek()
		items[i] = &Value{source: v.source, line: int32(p.line), column: int32(p.next - p.lineStart + 1)}
		items[i].Text = p.word()
		p.peek()
	}
	return items
}

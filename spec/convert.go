package spec

import (
	"strconv"
	"strings"

	"gopkg.in/yaml.v3"

	"approx/internal/limits"
)

// A converter turns yaml.v3's nodes into Values, and catches what YAML reads
// without complaint but not as it was meant.
type converter struct {
	chunk
	cursor   cursor
	lists    map[place]*Value // packed ones, each removed once it is met
	standIns Diagnostics      // the mistakes that mending replaced by a standInTag
	anchors  map[*yaml.Node]*anchor
	aliases  map[string]bool // the names after a *; found when first needed
	size     int             // of all values so far, with aliases expanded
	aliased  int             // the part of size that is due to aliases
	mistakes Diagnostics
	mangled  bool
	python   error // the one mistake that stands for every object that yaml.dump wrote
}

type anchor struct {
	value *Value // nil until it is complete
	size  int
}

// A context is where a node stands.
type context uint8

const (
	inBlockMap context = iota
	inBlockList
	inFlow
)

func (c *converter) document(node *yaml.Node) Document {
	c.mistakes = nil
	c.python = nil
	root := c.value(node.Content[0], inBlockMap)
	c.mangled = c.mangled || root.IsScalar() && startsWithKey(root.Text) // every line lacks its ": "
	return Document{Root: root, Mistakes: c.mistakes}
}

func (c *converter) refuse(v *Value, format string, args ...any) *Value {
	if c.mistakes.Full() {
		return v.broken(c.mistakes[0])
	}
	// The caret goes where the node starts, which is at any anchor, tag or quote.
	err := v.inPlace(NewList()).Errorf(format, args...)
	c.mistakes.Add(err)
	return v.broken(err)
}

func (c *converter) value(n *yaml.Node, where context) *Value {
	v := &Value{source: c.source, line: int32(c.linesBefore + n.Line), column: int32(n.Column)}
	raw := c.cursor.text[c.cursor.seek(n.Line, n.Column):]
	if n.Anchor == "" {
		return c.fill(v, n, raw, where)
	}
	a, before := &anchor{}, c.size
	c.anchors[n] = a
	a.value = c.fill(v, n, raw, where)
	a.size = c.size - before
	_, isNumber := ParseNumber(n.Value)
	if n.Kind == yaml.ScalarNode && strings.IndexAny(n.Value+"+", "+-*/^<>=") == 0 &&
		(!isNumber || !c.hasAlias(n.Anchor)) {
		a.value = c.refuse(v, "YAML reads &%s as an anchor, and leaves it out of the formula; remove the &", Clip(n.Anchor))
	}
	return a.value
}

// hasAlias reports whether the text has *name anywhere.
func (c *converter) hasAlias(name string) bool {
	if c.aliases == nil {
		c.aliases = wordsAfter("*", c.text)
	}
	return c.aliases[name]
}

func (c *converter) fill(v *Value, n *yaml.Node, raw string, where context) *Value {
	c.size += 1 + len(n.Value)
	if number, ok := strings.CutPrefix(n.Tag, standInTag); ok {
		if i, err := strconv.Atoi(number); err == nil && 0 <= i && i < len(c.standIns) {
			return v.broken(c.standIns[i])
		}
	}
	if strings.HasPrefix(n.Tag, pythonObjectTag) {
		if c.python == nil {
			c.python = *c.refuse(v, pythonAdvice).mistake
		}
		return v.broken(c.python)
	}
	if n.Style&yaml.TaggedStyle != 0 && !strings.HasPrefix(n.Tag, "!!") || n.Kind == yaml.ScalarNode && n.Value != "" && strings.HasPrefix(raw, "! ") {
		return c.refuse(v, "YAML reads a leading ! as a tag, and leaves it out of the formula; write not (...), or put the formula in quotes")
	}
	if n.Style&yaml.FlowStyle != 0 {
		where = inFlow
	}
	switch n.Kind {
	case yaml.AliasNode:
		return c.alias(v, n)
	case yaml.SequenceNode:
		return c.sequence(v, n, raw, where)
	case yaml.MappingNode:
		return c.mapping(v, n, where)
	}
	return c.scalar(v, n, raw, where)
}

func (c *converter) alias(v *Value, n *yaml.Node) *Value {
	a := c.anchors[n.Alias]
	switch {
	case a == nil || a.value == nil:
		return c.refuse(v, "the alias *%s stands inside the value that it names", Clip(n.Value))
	case c.aliased > limits.AliasBytes:
		return v.broken(c.tooManyAliases())
	}
	c.size, c.aliased = c.size+a.size, c.aliased+a.size
	if c.aliased > limits.AliasBytes {
		c.mistakes.Add(c.tooManyAliases())
		return v.broken(c.tooManyAliases())
	}
	return a.value
}

func (c *converter) tooManyAliases() error {
	return Diagnostic{File: c.source.name, Line: c.linesBefore + 1, Column: 1,
		Message: "written out, the aliases of this spec exceed the limit of 4 MB; give a repeated list a name in params"}
}

func (c *converter) sequence(v *Value, n *yaml.Node, raw string, where context) *Value {
	if n.Style&yaml.FlowStyle != 0 && hasDecimalCommas(raw) {
		return c.refuse(v, "this list seems to have decimal commas, and YAML starts a new item at every comma; write decimal points, as in [0.5, 1.5], or a space after each comma")
	}
	if len(n.Content) == 0 && len(c.lists) > 0 {
		c.cursor.advance(c.cursor.offset + max(strings.IndexByte(raw, '['), 0)) // past any anchor
		at := place{c.cursor.line, c.cursor.column}
		list := c.lists[at]
		if list != nil {
			delete(c.lists, at)
			c.size += len(list.Text)
			return list
		}
	}
	if where != inFlow {
		where = inBlockList
	}
	v.Shape, v.items = ListShape, make([]*Value, len(n.Content))
	for i, item := range n.Content {
		v.items[i], n.Content[i] = c.value(item, where), nil // lets the node be freed
	}
	return v
}

func (c *converter) mapping(v *Value, n *yaml.Node, where context) *Value {
	if where != inFlow {
		where = inBlockMap
	}
	v.Shape, v.Fields = MapShape, make([]Field, 0, len(n.Content)/2)
	var merged []*Value
	for i := 0; i+1 < len(n.Content); i += 2 {
		f := Field{c.value(n.Content[i], where), c.value(n.Content[i+1], where)}
		switch {
		case n.Content[i].Tag == "!!merge":
			merged = append(merged, f.Value.Items()...)
		case !f.Key.IsScalar():
			c.refuse(f.Key, "a key is a single word, but this is %s", f.Key.Describe())
		case f.Key.mistake == nil:
			c.mangled = c.mangled || strings.Contains(f.Key.Text, "?")
			v.Fields = append(v.Fields, c.unjoined(f, where))
		}
		n.Content[i], n.Content[i+1] = nil, nil
	}
	c.merge(v, merged)
	return v
}

// unjoined reports {cells:10}, {cells = 10} and {cells 10}, which YAML reads as a key alone, and returns what was meant.
func (c *converter) unjoined(f Field, where context) Field {
	text := f.Key.Text
	cut := strings.IndexAny(text, ":=")
	if cut < 0 && len(strings.Fields(text)) == 2 {
		cut = strings.IndexByte(text, ' ')
	}
	if where != inFlow || cut <= 0 || !f.Value.isEmpty() || c.mistakes.Full() {
		return f
	}
	key, value := strings.TrimSpace(text[:cut]), strings.TrimSpace(text[cut+1:])
	c.refuse(f.Key, joinedKeyAdvice, Clip(key), Clip(value))
	return Field{f.Key.Part(0, len(key)), f.Key.Part(len(text)-len(value), len(text))}
}

// merge adds to v the keys of each <<: map that it lacks.
func (c *converter) merge(v *Value, maps []*Value) {
	if maps == nil {
		return
	}
	present := map[string]bool{}
	for _, f := range v.Fields {
		present[f.Key.Text] = true
	}
	for _, m := range maps {
		if !m.IsMap() && m.mistake == nil {
			c.refuse(m, "<< merges a map, but this is %s", m.Describe())
		}
		for _, f := range m.Fields {
			if !present[f.Key.Text] {
				present[f.Key.Text], v.Fields = true, append(v.Fields, f)
			}
		}
	}
}

func (c *converter) scalar(v *Value, n *yaml.Node, raw string, where context) *Value {
	v.Text, v.quoted = n.Value, n.Style&^(yaml.TaggedStyle|yaml.FlowStyle) != 0
	switch {
	case n.Style&yaml.DoubleQuotedStyle != 0 && hasCommand(raw):
		return c.refuse(v, "%s", backslashAdvice)
	case v.quoted:
	case startsLikePython(v.Text):
		c.mangled = true
	case where == inBlockList && swallowedItem(v.Text, raw) > 0:
		v.line += int32(swallowedItem(v.Text, raw))
		v.column = int32(1 + strings.IndexByte(v.source.from(int(v.line), 1), '-'))
		return c.refuse(v, `this "- " is indented further than the one above, so YAML joins the two items into %s; line the dashes up, or quote the formula`, v.Describe())
	case where == inBlockMap && lacksSpaces(v.Text, raw):
		return c.refuse(v, `a list's item needs a space after its dash, and without it YAML joins these lines into %s; start each with "- ", or quote the formula`, v.Describe())
	case where == inFlow && strings.Contains(v.Text, ";") && !strings.Contains(v.Text, "let"):
		return c.refuse(v, "the items of a list are separated by commas, not by ; and each row has its own brackets, as in [[1, 2], [3, 4]]")
	case where == inFlow && lacksCommas(v.Text):
		c.mangled = true // the mender words it for the whole list, if Python could have printed that
		return c.refuse(v, "the items of a list are separated by commas: write %s; for a difference put a space on both sides of the sign",
			Clip(strings.Join(strings.Fields(v.Text), ", ")))
	case where == inFlow && strings.Count(v.Text, "(") > strings.Count(v.Text, ")"):
		c.mangled = true
	}
	return v
}

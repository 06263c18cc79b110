package spec

import (
	"fmt"
	"slices"
)

// Validate checks a map against declarations: unknown, repeated, empty and missing keys, and shapes.
func Validate(v *Value, options []Option) Diagnostics {
	var c checker
	c.record(v, options, "this map")
	return AsDiagnostics(c.mistakes.Err())
}

// A checker holds values to their declarations. Each method returns a tidy copy:
// words in their declared spelling, and a stand-in for each value that is wrong.
type checker struct {
	mistakes Diagnostics
	outer    [][]Option // the keys of each map around the current value
	kinds    []Kind     // of the Variant around the current value
	python   error      // the one mistake that stands for every number that Python printed
}

func (c *checker) refuse(v *Value, format string, args ...any) *Value {
	if c.mistakes.Full() {
		return v.broken(c.mistakes[0])
	}
	err := v.Errorf(format, args...)
	c.mistakes.Add(err)
	return v.broken(err)
}

// require returns v, or if it is missing from parent a stand-in.
func (c *checker) require(v, parent *Value, message string) *Value {
	if v == nil {
		return c.refuse(parent, "%s", message)
	}
	return v
}

// record checks a map whose keys are declared. A misspelt key is reported and then
// taken as meant, so that its value is checked too and nothing seems to be missing.
func (c *checker) record(v *Value, options []Option, owner string) *Value {
	if !v.IsMap() {
		return c.refuse(v, "%s is made of lines of the form key: value, but this is %s%s", owner, v.Describe(), c.listOfSpecsHint(v))
	}
	c.outer = append(c.outer, options)
	defer func() { c.outer = c.outer[:len(c.outer)-1] }()
	tidy := v.WithFields(nil)
	for _, f := range v.Fields {
		o, known := Find(options, f.Key.Text)
		if !known {
			o, known = c.unknownKey(f, options, owner)
			if !known || v.Get(o.Name) != nil {
				continue
			}
		}
		first := tidy.Field(o.Name).Key
		if first != nil {
			c.repeated(f.Key, first)
			continue
		}
		tidy.Fields = append(tidy.Fields, Field{f.Key.inPlace(NewScalar(o.Name)), c.field(f, o)})
	}
	for _, o := range options {
		if o.Required && tidy.Get(o.Name) == nil {
			tidy.Fields = append(tidy.Fields, NewField(o.Name, c.refuse(v, "%s is missing from %s: %s", o.Name, owner, o.wanted())))
		}
	}
	return tidy
}

func (o Option) wanted() string {
	if o.Kinds != nil {
		return "name a kind, one of " + Alternatives(kindNames(o.Kinds), "or")
	}
	return fmt.Sprintf("give %s (%s)", o.Forms(), o.Help)
}

func (c *checker) repeated(key, first *Value) {
	c.refuse(key, "%s is repeated: it is already given on line %d; keep one, or start a new spec with a line of ---", Clip(key.Text), first.line)
}

func (c *checker) field(f Field, o Option) *Value {
	if f.Value.isEmpty() && f.Value.mistake == nil {
		return c.refuse(f.Key, "%s", emptyKeyMessage(o))
	}
	return c.value(f.Value, o)
}

func (c *checker) value(v *Value, o Option) *Value {
	switch {
	case v.mistake != nil:
		c.mistakes.Add(*v.mistake)
		return v
	case o.Type&Variant != 0 && (!v.IsList() || o.Type&List == 0):
		return c.variant(v, o)
	case o.Type&Variant != 0:
		return c.each(v, o, func(item *Value) *Value { return c.variant(item, o) })
	case v.IsScalar():
		return c.scalar(v, o)
	case v.IsMap() && o.Type&Record != 0 && (o.Type == Record || hasAnyKey(v, o.Options)):
		return c.record(v, o.Options, o.Name)
	case v.IsMap() && o.Type&Names != 0:
		return c.names(v, o)
	case v.IsList() && o.Type&Records != 0:
		return c.each(v, o, func(item *Value) *Value { return c.record(item, o.Options, "an item of "+o.Name) })
	case v.IsList() && o.Type&(List|Matrix) != 0:
		return c.list(v, o, o.Type&Matrix != 0)
	}
	return c.wrongShape(v, o)
}

func (c *checker) wrongShape(v *Value, o Option) *Value {
	return c.refuse(v, "%s takes %s, but this is %s%s", Clip(o.Name), o.Forms(), v.Describe(), shapeHint(v, o))
}

func (c *checker) scalar(v *Value, o Option) *Value {
	word := o.Choice(v)
	if word != "" {
		return v.inPlace(NewScalar(word))
	}
	truth, isTruth := v.Bool()
	switch {
	case isTruth && o.Type&Bool != 0:
		return v.inPlace(NewScalar(fmt.Sprint(truth)))
	case isTruth && equalWords(v.Text, fmt.Sprint(truth)) && (o.Type == Number || o.Type == Count): // as a formula it would be 1 or 0
		return c.wrongShape(v, o)
	case o.Type&(Text|Path) != 0:
		return v
	case o.Type&(Number|Count|Formula|List|Matrix) != 0:
		return c.withoutPythonNumber(v)
	case len(o.Choices) > 0:
		return c.refuse(v, "%s cannot be %s; %s", o.Name, v.Describe(), Suggest(v.Text, o.Choices))
	}
	return c.wrongShape(v, o)
}

func (c *checker) each(v *Value, o Option, check func(*Value) *Value) *Value {
	if v.Len() == 0 {
		return c.refuse(v, "%s is an empty list: give it at least one item", o.Name)
	}
	tidy := v.inPlace(NewList())
	for _, item := range v.Items() {
		if c.mistakes.Full() {
			break
		}
		tidy.items = append(tidy.items, check(item))
	}
	return tidy
}

// list checks a list of scalars, or of rows of them.
func (c *checker) list(v *Value, o Option, rows bool) *Value {
	for _, item := range v.items {
		item = c.withoutPythonNumber(item)
		switch {
		case item.mistake != nil:
			return c.value(item, o)
		case item.isEmpty():
			return c.refuse(item, "this item of %s is empty: give it a value, or remove it", Clip(o.Name))
		case item.IsList() && rows:
			row := c.list(item, o, false)
			if row != item {
				return row
			}
		case item.IsList():
			return c.refuse(item, "lists nest too deeply here: %s takes %s", Clip(o.Name), o.Forms())
		case item.IsMap() && o.Type&Names != 0:
			return c.refuse(item, `%s is a list or a map, not a list of maps; write name: value, with no "- " or [ before it`, o.Name)
		case item.IsMap():
			return c.refuse(item, `an item of %s is a number or a formula, but this is a map; a formula with ": " in it needs quotes`, Clip(o.Name))
		}
	}
	return v
}

// names checks a map whose keys are the user's, and differ by letter case.
func (c *checker) names(v *Value, o Option) *Value {
	tidy := v.WithFields(nil)
	seen := map[string]*Value{}
	for _, f := range v.Fields {
		_, isNumber := ParseNumber(f.Key.Text)
		if isNumber && f.Value.isEmpty() {
			return c.refuse(f.Key, "YAML reads this number as a name in %s; a list goes in square brackets, as in [0, 1], and a number has a decimal point", o.Name)
		}
		first := seen[f.Key.Text]
		if first != nil {
			c.repeated(f.Key, first)
			continue
		}
		seen[f.Key.Text] = f.Key
		tidy.Fields = append(tidy.Fields, Field{f.Key, c.field(f, Option{Name: f.Key.Text, Type: o.Each})})
	}
	return tidy
}

// variant checks a kind's name, or a map of kind and options, and returns a map either way.
func (c *checker) variant(v *Value, o Option) *Value {
	if o.Kinds == nil {
		o.Kinds = c.kinds
	}
	if v.IsList() || v.isEmpty() {
		return c.wrongShape(v, o)
	}
	if v.IsScalar() {
		v = v.WithFields([]Field{{v.inPlace(NewScalar("kind")), v}})
	}
	name := kindField(v).Value
	if name == nil {
		return c.refuse(v, "%s has no kind: %s", o.Name, missingKindHint(v, o.Kinds))
	}
	if !name.IsScalar() || name.isEmpty() {
		return c.refuse(name, "kind takes one name, but this is %s; to compare several write a list of maps, each with its own kind", name.Describe())
	}
	kind, ok := FindKind(o.Kinds, name)
	if !ok {
		return c.refuse(name, "there is no kind called %s; %s", name.Describe(), kindHint(name.Text, o.Kinds))
	}
	around := c.kinds
	c.kinds = o.Kinds
	defer func() { c.kinds = around }()
	named := Option{Name: "kind", Choices: []string{kind.Name}}
	return c.record(v, slices.Concat([]Option{named}, kind.Options, o.Options), kind.Name)
}

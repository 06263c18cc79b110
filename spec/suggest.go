package spec

import (
	"fmt"
	"slices"
	"strings"
)

// unknownKey reports a key that is not declared, and returns the one that was probably meant.
func (c *checker) unknownKey(f Field, options []Option, owner string) (meant Option, ok bool) {
	if c.mistakes.Full() {
		return Option{}, false
	}
	key := Clip(f.Key.Text)
	if strings.TrimSpace(key) == "" {
		c.refuse(f.Key, "this key is empty; the keys of %s are %s", owner, Alternatives(namesOf(options), "and"))
		return Option{}, false
	}
	advice := c.misplaced(key, options)
	meant, ok = intended(key, options)
	switch {
	case ok && advice != "":
		advice = fmt.Sprintf("did you mean %s? Otherwise %s", meant.Name, advice)
	case ok:
		advice = fmt.Sprintf("did you mean %s?", meant.Name)
	case advice != "":
	case f.Value.isEmpty() && isDigits(key):
		advice = "a number has a decimal point, and no commas"
	default:
		advice = "its keys are " + Alternatives(namesOf(options), "and")
	}
	c.refuse(f.Key, "unknown key %s in %s; %s", key, owner, advice)
	return meant, ok
}

func isDigits(text string) bool { return strings.Trim(text, "0123456789") == "" }

// intended returns the option of which key is a misspelling or another name.
func intended(key string, options []Option) (Option, bool) {
	return Find(options, Nearest(key, namesOf(options)))
}

func hasAnyKey(v *Value, options []Option) bool {
	return slices.ContainsFunc(v.Fields, func(f Field) bool { _, ok := intended(f.Key.Text, options); return ok })
}

func emptyKeyMessage(o Option) string {
	message := fmt.Sprintf("%s is empty: give it %s, or remove it", Clip(o.Name), o.Forms())
	if o.Type&(Record|Records|Names|Variant) != 0 {
		message += "; lines below that belong to it must be indented"
	}
	return message
}

func (c *checker) listOfSpecsHint(v *Value) string {
	if len(c.outer) > 0 || !v.IsList() {
		return ""
	}
	return "; remove the dashes, and put a line of --- between specs"
}

// shapeHint continues the message on a value that has none of an option's forms.
func shapeHint(v *Value, o Option) string {
	switch {
	case v.IsScalar() && o.Type&(Names|Record) != 0 && strings.ContainsAny(v.Text, ":="):
		return "; write name: value, with a colon and a space, each on an indented line of its own"
	case v.IsScalar() && o.Type&Record != 0:
		for _, inner := range o.Options {
			_, isTruth := v.Bool()
			if inner.Choice(v) != "" || isTruth && inner.Type == Bool {
				return fmt.Sprintf("; write {%s: %s, ...}", inner.Name, v.Text)
			}
		}
	case v.IsMap() && o.Type&Path != 0:
		return fmt.Sprintf("; for a file write %s: rows.csv", o.Name)
	case v.IsMap() && o.Name == "expect":
		return "; a claim is a comparison, such as error <= 0.01"
	case v.IsMap() && o.Type&Records != 0:
		return `; start each item with "- "`
	case v.IsList() && o.Type&(Names|Record) != 0:
		return `; write key: value, with no "- " before it`
	case v.IsList() && o.Name == "norm":
		return "; claims in expect can bound the others, which are called sup, l1 and l2"
	case v.IsList() && o.Name == "epsilon":
		return "; to try several write sweep: {epsilon: [...]}"
	case v.IsList() && o.Type&(Number|Count) != 0:
		return "; to try several write sweep: {n: [...]}, and n here"
	case !v.IsScalar() && o.Type&(Formula|Text) != 0:
		return "; write one, put it in quotes, and group with ( )"
	}
	return ""
}

// misplaced says where a key belongs, if that is a map around or inside the current one.
func (c *checker) misplaced(key string, options []Option) string {
	for _, outer := range c.outer[:len(c.outer)-1] {
		if _, ok := Find(outer, key); ok {
			return "it belongs further out, so indent it less"
		}
	}
	for _, o := range options {
		_, inside := Find(o.Options, key)
		if inside || len(kindsWith(o.Kinds, key)) > 0 || o.Kinds != nil && o.Required && equalWords(key, "kind") {
			return "it belongs inside " + o.Name + ", so indent it under that"
		}
	}
	others := kindsWith(c.kinds, key)
	if len(others) > 0 {
		return fmt.Sprintf("it is an option of %s; the keys here are %s", Alternatives(others, "and"), Alternatives(namesOf(options), "and"))
	}
	return ""
}

// kindsWith names the kinds that have this option.
func kindsWith(kinds []Kind, option string) []string {
	var names []string
	for _, k := range kinds {
		if _, ok := Find(k.Options, option); ok {
			names = append(names, k.Name)
		}
	}
	return names
}

// kindField returns the entry of a map that names its kind, even under a wrong key.
func kindField(v *Value) Field {
	f := v.Field("kind")
	if f.Key != nil {
		return f
	}
	for _, f := range v.Fields {
		if _, ok := intended(f.Key.Text, []Option{{Name: "kind"}}); ok {
			return f
		}
	}
	return Field{}
}

func missingKindHint(v *Value, kinds []Kind) string {
	for _, f := range v.Fields {
		owners := kindsWith(kinds, f.Key.Text)
		if len(owners) == 1 {
			return "add kind: " + owners[0]
		}
		if k, ok := FindKind(kinds, f.Key); ok {
			return fmt.Sprintf("write kind: %s, with its options beside it", k.Name)
		}
	}
	return `add the key kind, or if these are options of the item above remove the "- " before them; the kinds are ` + Alternatives(kindNames(kinds), "and")
}

func kindHint(name string, kinds []Kind) string {
	isKind := func(word string) (Kind, bool) { return FindKind(kinds, NewScalar(word)) }
	words := strings.FieldsFunc(name, func(r rune) bool { return strings.ContainsRune("(), ", r) })
	if len(words) > 1 {
		first, isFirst := isKind(words[0])
		_, isSecond := isKind(words[1])
		if isFirst && isSecond && strings.Contains(name, ",") {
			return "to compare several write a list: [" + Clip(name) + "]"
		} else if isFirst && !isSecond && len(first.Options) > 0 {
			return fmt.Sprintf("options go in a map: write {kind: %s, %s: ...}", first.Name, first.Options[0].Name)
		}
	}
	takers := kindsWith(kinds, "formula")
	if len(takers) > 0 && strings.ContainsAny(name, "+*/^.") {
		return fmt.Sprintf("for a formula of your own write {kind: %s, formula: %s}", takers[0], quote(Clip(name)))
	}
	return Suggest(name, kindNames(kinds))
}

package spec

// Type is the set of forms that an option accepts, joined with |.
type Type uint16

// The forms of an option's value.
const (
	Number  Type = 1 << iota // a constant formula
	Count                    // a constant formula whose value is whole and not negative
	Formula                  // a formula that may use variables or indices
	Text                     // free text
	Path                     // a file's path; the file is part of the spec's meaning
	Bool                     // true or false
	List                     // a list of numbers or formulas, or the name of a param that is one
	Matrix                   // a list of such lists, or the name of a param that is one
	Record                   // a map of the keys in Options
	Records                  // a list of such maps
	Names                    // a map whose keys the user chooses
	Variant                  // the name of one of Kinds, or a map of kind and that kind's options
)

// An Option declares one key. Validation, the JSON Schema, help and the manual's
// tables all come from these declarations.
type Option struct {
	Name     string
	Help     string   // a short phrase; it also describes a default that Default cannot express
	Type     Type     // 0 if only Choices are accepted
	Choices  []string // words accepted besides Type, in any letter case
	Default  string   // the scalar that stands in when the key is left out, or ""
	Required bool
	Options  []Option // the keys of a Record or of Records; the keys that every Variant has
	Kinds    []Kind   // of a Variant; if nil, those of the Variant around it. With List, a list of them will do
	Each     Type     // of the values of Names

	// Companions lists the files in its own folder that the file of a Path refers to. It may be nil.
	Companions func(contents []byte) []string
}

// A Kind declares one architecture or measure.
type Kind struct {
	Name    string
	Help    string
	Options []Option
}

// Find returns the declaration of the named option, and whether there is one.
func Find(options []Option, name string) (Option, bool) {
	for _, o := range options {
		if equalWords(o.Name, name) {
			return o, true
		}
	}
	return Option{}, false
}

// Choice returns the declared word that v spells, or "".
func (o Option) Choice(v *Value) string {
	for _, word := range o.Choices {
		if v.IsScalar() && equalWords(word, v.Text) {
			return word
		}
	}
	return ""
}

// FindKind returns the kind that v names, and whether there is one.
func FindKind(kinds []Kind, v *Value) (Kind, bool) {
	for _, k := range kinds {
		if v.IsScalar() && equalWords(k.Name, v.Text) {
			return k, true
		}
	}
	return Kind{}, false
}

// Forms says in words what the option accepts, as in "a whole number or smallest".
func (o Option) Forms() string {
	var forms []string
	for _, f := range []struct {
		Type
		words string
	}{
		{Number, "a number"}, {Count, "a whole number"}, {Formula, "a formula"}, {Text, "text"},
		{Path, "a file's path"}, {Bool, "true or false"}, {Variant, "a kind's name"}, {Variant, "a map of kind and options"},
		{List, "a list"}, {Matrix, "a list of rows"}, {Names, "a map of names and values"},
		{Record, "a map of " + Alternatives(namesOf(o.Options), "and")}, {Records, "a list of maps"},
	} {
		if o.Type&f.Type != 0 {
			forms = append(forms, f.words)
		}
	}
	return Alternatives(append(forms, o.Choices...), "or")
}

func namesOf(options []Option) []string {
	names := make([]string, len(options))
	for i, o := range options {
		names[i] = o.Name
	}
	return names
}

func kindNames(kinds []Kind) []string {
	names := make([]string, len(kinds))
	for i, k := range kinds {
		names[i] = k.Name
	}
	return names
}

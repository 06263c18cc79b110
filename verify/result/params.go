package result

import (
	"bytes"
	"encoding/json"
	"errors"
	"slices"
	"strings"

	"approx/internal/show"
)

// Param is a swept name and its value in one case.
type Param struct {
	Name  string
	Value float64
}

// Params are the swept names of a case, in the spec's order. In JSON they are
// one object.
type Params []Param

// String returns the form "n=4, m=2".
func (p Params) String() string {
	parts := make([]string, len(p))
	for i, param := range p {
		parts[i] = param.Name + "=" + show.Rounded(param.Value, 10)
	}
	return strings.Join(parts, ", ")
}

// MarshalJSON writes an object whose keys keep their order.
func (p Params) MarshalJSON() ([]byte, error) {
	members := make([][]byte, len(p))
	for i, param := range p {
		object, err := json.Marshal(map[string]Number{param.Name: Of(param.Value)})
		if err != nil {
			return nil, err
		}
		members[i] = object[1 : len(object)-1]
	}
	return slices.Concat([]byte("{"), bytes.Join(members, []byte(",")), []byte("}")), nil
}

// UnmarshalJSON reads an object of numbers, keeping its order.
func (p *Params) UnmarshalJSON(data []byte) error {
	decoder := json.NewDecoder(bytes.NewReader(data))
	if token, err := decoder.Token(); err != nil || token != json.Delim('{') {
		return errors.New("params must be an object")
	}
	*p = nil
	for decoder.More() {
		key, err := decoder.Token()
		if err != nil {
			return err
		}
		name, _ := key.(string)
		var value float64
		if err := decoder.Decode(&value); err != nil {
			return err
		}
		*p = append(*p, Param{name, value})
	}
	return nil
}

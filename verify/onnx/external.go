package onnx

import (
	"errors"
	"fmt"
	"io/fs"
	"path/filepath"
	"slices"
	"strings"
)

// mostDataFiles bounds the files that one model's weights are spread over.
const mostDataFiles = 10_000

// DataFiles lists, in order, the files beside a model in which it keeps its weights.
// A file that cannot be read as a model has none.
func DataFiles(file []byte) []string {
	d, err := decode(file)
	if err != nil {
		return nil
	}
	names, _ := d.dataFiles()
	return names
}

func (d *document) dataFiles() (names []string, err error) {
	for _, t := range d.tensors {
		if !t.external {
			continue
		}
		t.location = strings.TrimPrefix(t.location, "./")
		if !filepath.IsLocal(t.location) || strings.ContainsAny(t.location, `/\:`+"\x00") {
			return nil, fmt.Errorf("the model keeps weights in %s, and only a file in the model's own folder is read: "+
				"export it again, with its data beside it", quoted(t.location))
		}
		names = append(names, t.location)
	}
	slices.Sort(names)
	names = slices.Compact(names)
	if len(names) > mostDataFiles {
		return nil, fmt.Errorf("the model keeps weights in more than the limit of %d files", mostDataFiles)
	}
	return names, nil
}

// dataFiles reads the files beside a model, each once, within one limit for all.
type dataFiles struct {
	read        func(name string, limit int64) ([]byte, error)
	limit, used int64
	contents    map[string][]byte
}

// load gives an external tensor its size numbers.
func (d *dataFiles) load(t *tensor, size int) error {
	end := t.offset + int64(size*t.elements.width())
	data, known := d.contents[t.location]
	if !known {
		if end > d.limit-d.used {
			return fmt.Errorf("the model and its data files are larger than the limit of %d MB", d.limit>>20)
		}
		var err error
		data, err = d.read(t.location, d.limit-d.used)
		if errors.Is(err, fs.ErrNotExist) {
			return fmt.Errorf("the model keeps its weights in %s, which is missing: put that file beside it", quoted(t.location))
		} else if err != nil {
			return fmt.Errorf("the model keeps its weights in %s: %w", quoted(t.location), err)
		}
		d.contents[t.location], d.used = data, d.used+int64(len(data))
	}
	if end > int64(len(data)) {
		return fmt.Errorf("%s is cut short, or belongs to another model: the tensor %s ends at byte %d of %d",
			quoted(t.location), quoted(t.name), end, len(data))
	}
	t.bytes, t.external = data[t.offset:end], false
	return nil
}

package golden

import (
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
)

const (
	specsFolder  = "specs"
	goldenFolder = "golden"
)

// Layout says where goldens are kept.
type Layout struct {
	// Dir, if set, takes the place of every golden folder.
	Dir string
}

// Path returns the place of a spec file's golden: golden/a/b.json for
// specs/a/b.yaml, and in golden/ beside a file with no specs folder above it.
func (l Layout) Path(specFile string) string {
	specs, goldens := l.roots(specFile)
	name, err := filepath.Rel(absolute(specs), absolute(specFile))
	if err != nil {
		name = filepath.Base(specFile)
	}
	return filepath.Join(goldens, strings.TrimSuffix(name, filepath.Ext(name))+".json")
}

// roots returns the folder of specs that holds specFile, and the folder of
// goldens that mirrors it. Both are relative if specFile is.
func (l Layout) roots(specFile string) (specs, goldens string) {
	specs = filepath.Dir(specFile)
	goldens = filepath.Join(specs, goldenFolder)
	for dir, full := specs, absolute(specs); full != filepath.Dir(full); dir, full = filepath.Join(dir, ".."), filepath.Dir(full) {
		if filepath.Base(full) == specsFolder {
			specs, goldens = dir, filepath.Join(dir, "..", goldenFolder)
			break
		}
	}
	if l.Dir != "" {
		goldens = l.Dir
	}
	return specs, goldens
}

func absolute(path string) string {
	if full, err := filepath.Abs(path); err == nil {
		return full
	}
	return path
}

// Orphans returns the goldens whose spec is gone from disk, among the golden
// folders that specFiles use.
func (l Layout) Orphans(specFiles []string) []string {
	homes := map[string][]string{} // by golden folder, where its specs may be
	seen, used := map[string]bool{}, map[string]bool{}
	for _, specFile := range specFiles {
		used[absolute(l.Path(specFile))] = true
		dir := filepath.Dir(specFile)
		if !seen[dir] {
			seen[dir] = true
			specs, goldens := l.roots(specFile)
			parent := filepath.Join(goldens, "..")
			homes[goldens] = append(homes[goldens], specs)
			if l.Dir == "" {
				homes[goldens] = append(homes[goldens], parent, filepath.Join(parent, specsFolder))
			}
		}
	}
	var orphans []string
	for _, goldens := range slices.Sorted(maps.Keys(homes)) {
		orphans = append(orphans, orphansIn(goldens, slices.Compact(slices.Sorted(slices.Values(homes[goldens]))), used)...)
	}
	return orphans
}

// orphansIn searches one golden folder. It skips those that are used, and adds those it finds to them.
func orphansIn(goldens string, homes []string, used map[string]bool) (orphans []string) {
	// A folder that cannot be listed shows no orphans; reading a golden there reports the cause.
	_ = fs.WalkDir(os.DirFS(goldens), ".", func(name string, _ fs.DirEntry, _ error) error {
		stem, isJSON := strings.CutSuffix(name, ".json")
		path := filepath.Join(goldens, name)
		if !isJSON || used[absolute(path)] || slices.ContainsFunc(homes, func(home string) bool { return specExists(filepath.Join(home, stem)) }) {
			return nil
		}
		// Other JSON files may share the folder.
		if golden, err := read(path); err == nil && golden.Format == format {
			orphans, used[absolute(path)] = append(orphans, path), true
		}
		return nil
	})
	return orphans
}

// specExists reports whether a spec file has this path, less its extension.
func specExists(stem string) bool {
	return slices.ContainsFunc([]string{".yaml", ".yml", ".YAML", ".YML", ".Yaml", ".Yml", ".json", ".txt", ""}, func(extension string) bool {
		info, err := os.Stat(stem + extension)
		return err == nil && !info.IsDir()
	})
}

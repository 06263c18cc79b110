package main

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
)

// licences returns the notices of Go, and of the modules and npm packages that go into the page.
func (c clone) licences(ctx context.Context) (string, error) {
	modules, err := output(c.goForBrowser(ctx, "list", "-deps", "-f", "{{with .Module}}{{if not .Main}}{{.Dir}}{{end}}{{end}}", enginePackage))
	if err != nil {
		return "", err
	}
	packages, err := output(command(ctx, c.web(), "npm", "ls", "--all", "--omit=dev", "--parseable"))
	if err != nil {
		return "", err
	}
	folders := strings.FieldsFunc(modules+packages, func(r rune) bool { return r == '\n' || r == '\r' })
	folders = append(folders, c.goRoot)
	var notices []string
	for _, folder := range folders {
		paths, err := filepath.Glob(filepath.Join(folder, "LICEN[CS]E*"))
		if err != nil {
			return "", err
		}
		for _, path := range paths {
			text, err := os.ReadFile(path)
			if err != nil {
				return "", err
			}
			notices = append(notices, fmt.Sprintf("== %s ==\n\n%s", filepath.Base(folder), text))
		}
	}
	slices.Sort(notices)
	return strings.Join(slices.Compact(notices), "\n"), nil
}

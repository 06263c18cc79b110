package main

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing/fstest"
)

// gonum/plot links twelve Liberation fonts, which would be a quarter of the page. Our plots use one.
const (
	fontModule = "codeberg.org/go-fonts/liberation"
	usedFont   = "liberationsansregular"
)

// withOneFont writes in a folder a go.mod that is the clone's, except that the other fonts are the one that is used. It returns its path.
func (c clone) withOneFont(ctx context.Context, folder string) (string, error) {
	listing, err := output(c.goForBrowser(ctx, "list", "-f", "{{.Name}} {{.Dir}}", fontModule+"/liberation..."))
	if err != nil {
		return "", err
	}
	fonts := filepath.Join(folder, "fonts")
	files := fstest.MapFS{"fonts/go.mod": {Data: []byte("module " + fontModule + "\n\ngo 1.26\n")}}
	for line := range strings.Lines(listing) {
		name, source, _ := strings.Cut(strings.TrimSpace(line), " ")
		if name != usedFont {
			alias := fmt.Sprintf("package %s\n\nimport used %q\n\nvar TTF = used.TTF\n", name, fontModule+"/"+usedFont)
			files["fonts/"+name+"/alias.go"] = &fstest.MapFile{Data: []byte(alias)}
			continue
		}
		err = os.CopyFS(filepath.Join(fonts, name), os.DirFS(source))
		if err != nil {
			return "", err
		}
	}
	for _, name := range []string{"go.mod", "go.sum"} {
		contents, err := os.ReadFile(filepath.Join(c.root, name))
		if err != nil {
			return "", err
		}
		files[name] = &fstest.MapFile{Data: contents}
	}
	files["go.mod"].Data = fmt.Appendf(files["go.mod"].Data, "\nreplace %s => %q\n", fontModule, fonts)
	return filepath.Join(folder, "go.mod"), os.CopyFS(folder, files)
}

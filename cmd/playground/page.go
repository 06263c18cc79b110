package main

import (
	"context"
	"crypto/sha256"
	"encoding/ascii85"
	"encoding/base64"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"approx/internal/playground"
)

// content is what the script reads from the page. web/src/content.ts mirrors it.
type content struct {
	Worker     string            `json:"worker"` // its script
	Lessons    []lesson          `json:"lessons"`
	Data       map[string][]byte `json:"data"` // the files that lessons read
	Vocabulary vocabulary        `json:"vocabulary"`
	Licences   string            `json:"licences"`
}

// checkOutput refuses to replace a file that is not a playground.
func checkOutput(path string) error {
	old, err := os.ReadFile(path)
	if errors.Is(err, fs.ErrNotExist) {
		return nil
	}
	if err == nil && len(old) > 0 && !playground.Is(old) {
		return fmt.Errorf("%s is not a playground, and would be replaced: choose another name, or remove it", path)
	}
	return err
}

func buildPage(ctx context.Context) ([]byte, error) {
	clone, err := findClone(ctx)
	if err != nil {
		return nil, err
	}
	scripts, err := clone.bundle(ctx)
	if err != nil {
		return nil, err
	}
	inside := content{Worker: scripts.worker, Vocabulary: newVocabulary()}
	inside.Lessons, inside.Data, err = readLessons(os.DirFS(clone.root))
	if err != nil {
		return nil, err
	}
	inside.Licences, err = clone.licences(ctx)
	if err != nil {
		return nil, err
	}
	engine, err := clone.compileEngine(ctx)
	if err != nil {
		return nil, err
	}
	frame, err := os.ReadFile(filepath.Join(clone.web(), "page.html"))
	if err != nil {
		return nil, err
	}
	return assemble(string(frame), scripts, inside, engine)
}

// assemble fills the frame in. The page's policy names the script by its hash, so no other can run.
func assemble(frame string, scripts bundles, inside content, engine []byte) ([]byte, error) {
	if strings.Contains(scripts.page, "<!--") {
		return nil, errors.New("the script holds <!--, which would change where HTML ends it")
	}
	encoded, err := json.Marshal(inside) // it escapes <, so no text in it can end its element
	if err != nil {
		return nil, err
	}
	hash := sha256.Sum256([]byte(scripts.page))
	parts := strings.NewReplacer(
		"{{hash}}", base64.StdEncoding.EncodeToString(hash[:]),
		"/*{{styles}}*/", scripts.styles,
		"{{content}}", string(encoded),
		"{{engine}}", asText(engine),
		"/*{{script}}*/", scripts.page,
	)
	return []byte(parts.Replace(frame)), nil
}

// asText returns data in Ascii85, which makes the page half a megabyte smaller than base64 does. A ~ stands for <, which could start a tag.
func asText(data []byte) string {
	encoded := make([]byte, ascii85.MaxEncodedLen(len(data)))
	length := ascii85.Encode(encoded, data)
	return strings.ReplaceAll(string(encoded[:length]), "<", "~")
}

// Package atomicfile replaces a file whole or not at all.
//
// The new content goes to a hidden draft in the same folder. Once all of it is on the
// disk, the draft is renamed to the file's name, which the system does in one step.
package atomicfile

import (
	"cmp"
	"errors"
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
)

// Write makes data the content of path, creating its folder if need be. A
// reader, a kill, a full disk or a second writer sees the old content or the
// new, never a mixture. An existing file keeps its permissions, and a symbolic
// link is followed.
func Write(path string, data []byte) error {
	target, err := filepath.EvalSymlinks(path)
	if err == nil {
		path = target
	}
	old, err := os.Stat(path)
	if err == nil && !old.Mode().IsRegular() { // a device or a pipe cannot be replaced
		return cause(os.WriteFile(path, data, 0o666))
	}
	dir := filepath.Dir(path)
	err = os.MkdirAll(dir, 0o777)
	if err != nil {
		return err
	}
	draft := filepath.Join(dir, fmt.Sprintf(".%x.tmp", rand.Uint64()))
	file, err := os.OpenFile(draft, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o666)
	if err != nil {
		return cause(err)
	}
	if old != nil {
		_ = file.Chmod(old.Mode().Perm()) // some file systems have no permissions
	}
	_, err = file.Write(data)
	err = cmp.Or(err, file.Sync(), file.Close())
	if err == nil {
		err = os.Rename(draft, path)
	}
	if err != nil {
		return errors.Join(cause(err), os.Remove(draft))
	}
	return nil
}

// cause strips the name of the temporary file, which means nothing to a user.
func cause(err error) error { return cmp.Or(errors.Unwrap(err), err) }

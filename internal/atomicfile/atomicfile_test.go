package atomicfile

import (
	"bytes"
	"io"
	"os"
	"path/filepath"
	"runtime"
	"strconv"
	"sync"
	"testing"

	"approx/internal/fixture"
)

func TestMakesTheFolderAndLeavesNoDraft(t *testing.T) {
	dir := filepath.Join(t.TempDir(), "a", "b")
	fixture.NoError(t, Write(filepath.Join(dir, "f"), []byte("the first, and longer")))
	fixture.NoError(t, Write(filepath.Join(dir, "f"), []byte("second")))
	data, err := os.ReadFile(filepath.Join(dir, "f"))
	fixture.NoError(t, err)
	if entries, _ := os.ReadDir(dir); string(data) != "second" || len(entries) != 1 {
		t.Errorf("the file holds %q, and the folder %v", data, entries)
	}
}

func TestKeepsPermissionsAndLinks(t *testing.T) {
	if runtime.GOOS == "windows" {
		t.Skip("needs Unix's permissions and links")
	}
	t.Chdir(t.TempDir())
	fixture.NoError(t, Write("f", nil))
	fixture.NoError(t, os.Symlink("f", "link"))
	for _, mode := range []os.FileMode{0o600, 0o666} { // the usual umask would narrow the second
		fixture.NoError(t, os.Chmod("f", mode))
		fixture.NoError(t, Write("link", []byte("new")))
		info, err := os.Lstat("f")
		fixture.NoError(t, err)
		if info.Mode() != mode || info.Size() != 3 {
			t.Errorf("the link's file has mode %v and %d bytes, want %v and 3", info.Mode(), info.Size(), mode)
		}
	}
}

func TestWritesIntoAPipe(t *testing.T) {
	if runtime.GOOS != "linux" {
		t.Skip("needs /proc")
	}
	r, w, err := os.Pipe()
	fixture.NoError(t, err)
	fixture.NoError(t, Write("/proc/self/fd/"+strconv.Itoa(int(w.Fd())), []byte("data")))
	fixture.NoError(t, w.Close())
	if data, _ := io.ReadAll(r); string(data) != "data" {
		t.Errorf("the pipe gave %q", data)
	}
}

func TestRefusesAFolder(t *testing.T) {
	if err := Write(t.TempDir(), []byte("data")); err == nil {
		t.Error("a folder was written over")
	}
}

func TestAReaderSeesOneWholeVersion(t *testing.T) {
	if runtime.GOOS == "windows" {
		t.Skip("an open file cannot be replaced there")
	}
	const size = 1 << 18
	path := filepath.Join(t.TempDir(), "f")
	fixture.NoError(t, Write(path, make([]byte, size)))
	var writers sync.WaitGroup
	for version := range byte(3) {
		writers.Go(func() {
			for range 10 {
				if err := Write(path, bytes.Repeat([]byte{version}, size)); err != nil {
					t.Error(err)
				}
				if data, _ := os.ReadFile(path); len(data) != size || bytes.Count(data, data[:1]) != size {
					t.Errorf("read a mixture of %d bytes", len(data))
				}
			}
		})
	}
	writers.Wait()
}

package autograder

import (
	"bytes"
	"debug/elf"
	"fmt"
	"strconv"
	"strings"
)

// newestGlibc is the minor version of glibc 2 in Ubuntu 22.04, Gradescope's default image.
const newestGlibc = 35

// HowToBuild tells how to get a binary that suits any of Gradescope's images.
const HowToBuild = "in verify's source folder, run\n" +
	"    CGO_ENABLED=0 GOOS=linux GOARCH=amd64 go build -o verify-linux ./cmd/verify\n" +
	"and pass --binary verify-linux"

// CheckBinary returns an error unless the program runs on Gradescope's default
// image, and reports whether it is static, so that it runs on the others too.
func CheckBinary(binary []byte) (static bool, err error) {
	program, err := elf.NewFile(bytes.NewReader(binary))
	if err != nil || program.Machine != elf.EM_X86_64 || program.OSABI != elf.ELFOSABI_NONE && program.OSABI != elf.ELFOSABI_LINUX {
		return false, fmt.Errorf("it is not a program for Linux on amd64, which Gradescope runs; %s", HowToBuild)
	}
	libraries, err := program.ImportedLibraries()
	if err != nil || len(libraries) == 0 {
		return err == nil, err
	}
	symbols, err := program.ImportedSymbols()
	if err != nil {
		return false, err
	}
	need := missingFromImage(libraries, symbols)
	if need != "" {
		return false, fmt.Errorf("it needs %s, which Gradescope's image lacks; %s", need, HowToBuild)
	}
	return false, nil
}

func missingFromImage(libraries []string, symbols []elf.ImportedSymbol) string {
	for _, library := range libraries {
		if library != "libc.so.6" && library != "libresolv.so.2" && library != "libpthread.so.0" {
			return library
		}
	}
	for _, s := range symbols {
		version, _, _ := strings.Cut(strings.TrimPrefix(s.Version, "GLIBC_2."), ".")
		minor, err := strconv.Atoi(version)
		if err == nil && minor > newestGlibc {
			return s.Version
		}
	}
	return ""
}

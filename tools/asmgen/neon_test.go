package main

import (
	"encoding/binary"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strconv"
	"testing"
)

// TestWordsMatchTheirMnemonics holds every hand-encoded instruction to GNU's disassembler.
func TestWordsMatchTheirMnemonics(t *testing.T) {
	const disassembler = "aarch64-linux-gnu-objdump"
	if _, err := exec.LookPath(disassembler); err != nil {
		if os.Getenv("CI") == "true" {
			t.Fatal(disassembler + " is missing, and CI=true")
		}
		t.Skip(disassembler + " is missing: it is in Debian's binutils-aarch64-linux-gnu")
	}
	text := assembly(readLayout("../../internal/bvh"), newNEON)
	claims := regexp.MustCompile(`WORD \$0x(\w+) // (.*)`).FindAllStringSubmatch(text, -1)
	var code []byte
	for _, claim := range claims {
		word, err := strconv.ParseUint(claim[1], 16, 32)
		if err != nil {
			t.Fatal(err)
		}
		code = binary.LittleEndian.AppendUint32(code, uint32(word))
	}
	path := filepath.Join(t.TempDir(), "words")
	if err := os.WriteFile(path, code, 0o644); err != nil {
		t.Fatal(err)
	}
	listing, err := exec.Command(disassembler, "-D", "-b", "binary", "-m", "aarch64", path).Output()
	if err != nil {
		t.Fatal(err)
	}
	lines := regexp.MustCompile(`(?m)^ *\w+:\t\w+ \t(\S+)\t(.*)`).FindAllStringSubmatch(string(listing), -1)
	if len(lines) != len(claims) || len(lines) == 0 {
		t.Fatalf("%d words were disassembled to %d instructions", len(claims), len(lines))
	}
	for i, line := range lines {
		if got := line[1] + " " + line[2]; got != claims[i][2] {
			t.Fatalf("%s is %q, not %q", claims[i][1], got, claims[i][2])
		}
	}
}

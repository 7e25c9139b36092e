package cli

import (
	"bytes"
	"encoding/json"
	"os"
	"path/filepath"
	"strings"
	"testing"
)

// fixtures is the folder of the small files that scripts, help and docs use.
const fixtures = "testdata/fixtures"

func fixture(name string) string { return filepath.Join(fixtures, name) }

// A result has the JSON fields of all commands.
type result struct {
	Query, Line, Segment              int
	Hit                               bool
	T, Along, Pixels, Depth, Distance float64
	Point, Min, Max                   [3]float64
	Name, Layer                       string
	A, B                              *result
	Source                            any
	Segments, Points, Triangles       float64
	Length                            float64
	InputDistance                     string `json:"input_distance"`
	Tolerance                         string
}

// runJSON runs a command in this process, and returns its results.
func runJSON(t *testing.T, stdin string, args ...string) (results []result) {
	t.Helper()
	var stdout, stderr bytes.Buffer
	if status := Run(t.Context(), append(args, "--format", "json"), strings.NewReader(stdin), &stdout, &stderr); status != statusOK {
		t.Fatalf("%v: status %d: %s", args, status, &stderr)
	}
	for line := range bytes.Lines(stdout.Bytes()) {
		var r result
		if err := json.Unmarshal(line, &r); err != nil {
			t.Fatalf("%s: %v", line, err)
		}
		results = append(results, r)
	}
	return results
}

func readText(t testing.TB, path string) string {
	t.Helper()
	text, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	return string(text)
}

func writeTemp(t testing.TB, name, text string) string {
	t.Helper()
	path := filepath.Join(t.TempDir(), name)
	if err := os.WriteFile(path, []byte(text), 0o666); err != nil {
		t.Fatal(err)
	}
	return path
}

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

package format_test

import (
	"math"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"testing"

	"github.com/graze/graze/format"
	"github.com/graze/graze/format/model"
	"github.com/graze/graze/internal/testenv"
)

// manifest returns what established readers find in each file of the corpus, by column.
func manifest(t *testing.T, name string) (rows []map[string]string) {
	text, err := os.ReadFile(testenv.Shared(t, "corpus/"+name))
	if err != nil {
		t.Fatal(err)
	}
	lines := strings.Split(strings.TrimSpace(string(text)), "\n")
	columns := strings.Split(lines[0], "\t")
	for _, line := range lines[1:] {
		row := map[string]string{}
		for i, cell := range strings.Split(line, "\t") {
			row[columns[i]] = cell
		}
		rows = append(rows, row)
	}
	if len(rows) == 0 {
		t.Fatal("the manifest has no rows")
	}
	return rows
}

func TestCorpusAgreesWithManifest(t *testing.T) {
	for _, row := range manifest(t, "manifest.tsv") {
		t.Run(row["file"], func(t *testing.T) {
			t.Parallel()
			path := testenv.Shared(t, "corpus/"+row["file"])
			m, err := format.ReadFile(t.Context(), path, format.ReadOptions{Raw: true})
			if strings.HasPrefix(row["note"], "REJECT") {
				if err == nil || !strings.Contains(err.Error(), "line 1: this is an MNI object file") {
					t.Fatalf("got error %v", err)
				}
				return
			}
			if err != nil {
				t.Fatal(err)
			}
			compare(t, model.Summarize(m), row)

			file, err := os.Open(path)
			if err != nil {
				t.Fatal(err)
			}
			defer file.Close()
			unnamed, err := format.Read(t.Context(), file, "-", format.ReadOptions{Raw: true, Folder: filepath.Dir(path)})
			if err != nil || unnamed.Format != m.Format || len(unnamed.Vertices) != len(m.Vertices) {
				t.Errorf("without its name the file is not read as %s: error %v", m.Format, err)
			}
		})
	}
}

func compare(t *testing.T, s model.Stats, row map[string]string) {
	// Some references hold float32, and where they give no segment count they measure true arcs.
	tolerance := 1e-5
	if row["segments"] == "" {
		tolerance = 1e-3
	}
	box := 1e-5 * s.Max.Sub(s.Min).Len()
	for column, got := range map[string]struct{ value, slack float64 }{
		"segments": {float64(s.Segments), 0}, "isolated_points": {float64(s.Points), 0},
		"triangles": {float64(s.Triangles), 0}, "total_length": {s.Length, tolerance * s.Length},
		"min_x": {s.Min.X, box}, "min_y": {s.Min.Y, box}, "min_z": {s.Min.Z, box},
		"max_x": {s.Max.X, box}, "max_y": {s.Max.Y, box}, "max_z": {s.Max.Z, box},
	} {
		if row[column] == "" {
			continue
		}
		want, err := strconv.ParseFloat(row[column], 64)
		if strings.HasPrefix(column, "m") {
			got.slack += 1e-9 * math.Abs(want) // the manifest has ten digits
		}
		if err != nil || !(math.Abs(got.value-want) <= got.slack) {
			t.Errorf("%s is %v, want %s", column, got.value, row[column])
		}
	}
}

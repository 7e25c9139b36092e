package format_test

import (
	"path/filepath"
	"slices"
	"testing"

	"github.com/graze/graze/format"
	"github.com/graze/graze/format/internal/formattest"
)

// The files in testdata/released were written by the first release.
func TestReleasedFilesOpenWhole(t *testing.T) {
	want := []string{
		`main, "east"/gas: 0 0 0 r0.5, 1 0 0.25 r0.75 @1F, 1 2 0.25 r1 @7`,
		"valve/: 5 5 5 r2 @-4",
		"Straße/water: 0 1 0 r0.125, 0 3 0 r0.125 @way/9",
	}
	tubes := format.ReadOptions{TubeField: "radius"}
	for _, name := range []string{"pipes.csv", "pipes.vtk", "pipes.geojson"} {
		t.Run(name, func(t *testing.T) {
			for _, options := range []format.ReadOptions{tubes, {}} {
				m, err := format.ReadFile(t.Context(), filepath.Join("testdata", "released", name), options)
				if err != nil {
					t.Fatal(err)
				}
				if m.Radii != nil {
					formattest.Expect(t, m, want...)
				}
				written, losses := formattest.Write(t, name, m)
				formattest.Expect(t, formattest.Read(t, name, written, tubes), want...)
				if notes := slices.Concat(m.Warnings, losses); len(notes) > 0 {
					t.Errorf("got %q", notes)
				}
			}
		})
	}
}

package format_test

import (
	"errors"
	"fmt"
	"io"
	"strings"
	"testing"
	"testing/iotest"

	"github.com/graze/graze/format"
)

func expansionLimit(t *testing.T, r io.Reader, name string, options format.ReadOptions) int {
	t.Helper()
	_, err := format.Read(t.Context(), r, name, options)
	refusal, ok := errors.AsType[*format.OptionError](err)
	if !ok || refusal.Option != "MaxExpansion" {
		t.Fatalf("%s: got %v, want an error about MaxExpansion", name, err)
	}
	var limit int
	if _, err := fmt.Sscanf(refusal.Err.Error(), "the file expands over the limit of %d", &limit); err != nil {
		t.Fatalf("%s: %v: %v", name, refusal, err)
	}
	return limit
}

func entities(groups string) string {
	return strings.ReplaceAll("0 SECTION 2 ENTITIES "+groups+" 0 ENDSEC 0 EOF ", " ", "\n")
}

func TestEveryReaderDrawsOnTheBudget(t *testing.T) {
	for name, content := range map[string]string{
		"arc.nc":     "G2 I5",
		"spline.nc":  "G5 I0 J30 P0 Q-30 X50",
		"arc.wkt":    "CIRCULARSTRING (0 0, 1 1, 2 0)",
		"arc.dxf":    entities("0 CIRCLE 40 1"),
		"spline.dxf": entities("0 SPLINE 11 0 21 0 11 1 21 1 11 2 21 0"),
		"mesh.gltf": `{"asset":{"version":"2.0"},"accessors":[{"componentType":5126,"type":"VEC3","count":30}],` +
			`"meshes":[{"primitives":[{"mode":0,"attributes":{"POSITION":0}}]}]}`,
	} {
		if got := expansionLimit(t, strings.NewReader(content), name, format.ReadOptions{MaxExpansion: 20}); got != 20 {
			t.Errorf("%s: the limit is %d, want 20", name, got)
		}
		if _, err := format.Read(t.Context(), strings.NewReader(content), name, format.ReadOptions{MaxExpansion: 1000}); err != nil {
			t.Error(err)
		}
	}
}

func TestBudgetGrowsAsTheFileIsRead(t *testing.T) {
	block := strings.ReplaceAll("0 SECTION 2 BLOCKS 0 BLOCK 2 B 0 CIRCLE 40 1 0 ENDBLK 0 ENDSEC ", " ", "\n")
	insert, padding := "0 INSERT 2 B 70 999 71 999 44 1 45 1 ", "0 POINT"+strings.Repeat(" 999 "+strings.Repeat("x", 99), 12_000)+" "
	late, early := block+entities(padding+insert+"0 POINT"), block+entities(insert+padding+"0 POINT")
	for content, want := range map[string]int{late: 4 * len(late), early: 4_000_000} {
		for _, r := range []io.Reader{strings.NewReader(content), iotest.HalfReader(strings.NewReader(content))} {
			if got := expansionLimit(t, r, "a.dxf", format.ReadOptions{}); got != want {
				t.Errorf("%T: the limit is %d, want %d", r, got, want)
			}
		}
	}
}

func TestSubdivisionFitsTheBudget(t *testing.T) {
	const line = `{"type":"LineString","coordinates":[[0,0],[90,45]]}`
	m, err := format.Read(t.Context(), strings.NewReader(line), "a.geojson", format.ReadOptions{MaxExpansion: 100})
	if err != nil || len(m.Vertices) > 52 || len(m.Vertices) < 10 || len(m.Warnings) != 1 {
		t.Fatalf("got %+v and the error %v", m, err)
	}
}

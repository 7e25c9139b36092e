package cli

import (
	"bytes"
	"encoding/json"
	"fmt"
	"io"
	"math"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/graze/graze/geom"
	"github.com/graze/graze/internal/testenv"
)

func number(text string) float64 { return must(strconv.ParseFloat(text, 64)) }

func TestSegmentPairVectors(t *testing.T) {
	path := testenv.Shared(t, "vectors/segment-pairs.csv")
	results := runJSON(t, "", "distance", "--queries", path)
	if want := strings.Count(readText(t, path), "\n") - 1; len(results) != want {
		t.Fatalf("got %d results, want %d", len(results), want)
	}
	for i, r := range results {
		if r.Query != i || !(math.Abs(r.Distance-number(r.InputDistance)) <= number(r.Tolerance)) {
			t.Errorf("row %d: query %d has distance %v, want %s", i, r.Query, r.Distance, r.InputDistance)
		}
	}
}

func TestPickVectors(t *testing.T) {
	var views map[string]struct {
		Camera json.RawMessage
		Radius float64
		Picks  []struct {
			Cursor         [2]float64
			Nearest, Front *result
		}
	}
	if err := json.Unmarshal([]byte(readText(t, testenv.Shared(t, "vectors/picks.json"))), &views); err != nil || len(views) == 0 {
		t.Fatalf("%d cameras, error %v", len(views), err)
	}
	for name, view := range views {
		cursors := ""
		for _, pick := range view.Picks {
			cursors += fmt.Sprintln(pick.Cursor[0], pick.Cursor[1])
		}
		for _, rank := range []string{"nearest", "front"} {
			results := runJSON(t, cursors, "pick", testenv.Shared(t, "vectors/pick-scene.obj"), "--queries", "-", "--rank", rank,
				"--camera", writeTemp(t, "camera.json", string(view.Camera)), "--radius", fmt.Sprint(view.Radius), "--width", "0")
			for i, pick := range view.Picks {
				got, want := results[i], map[string]*result{"nearest": pick.Nearest, "front": pick.Front}[rank]
				if got.Hit != (want != nil) || got.Hit && !samePick(got, *want) {
					t.Errorf("%s, %s, at %v: got %+v, want %+v", name, rank, pick.Cursor, got, want)
				}
			}
		}
	}
}

func samePick(a, b result) bool {
	apart := geom.FromArray(a.Point).Sub(geom.FromArray(b.Point)).Len()
	return a.Line == b.Line && a.Segment == b.Segment && max(apart, math.Abs(a.Pixels-b.Pixels), math.Abs(a.Depth-b.Depth)) <= 1e-6
}

func TestInfoAgreesWithManifest(t *testing.T) {
	rows := strings.Split(strings.TrimSpace(readText(t, testenv.Shared(t, "corpus/manifest.tsv"))), "\n")
	columns := strings.Split(rows[0], "\t")
	for _, row := range rows[1:] {
		cell := func(column string) string { return strings.Split(row, "\t")[slices.Index(columns, column)] }
		t.Run(cell("file"), func(t *testing.T) {
			t.Parallel()
			args := []string{"info", "--raw", testenv.Shared(t, "corpus/"+cell("file"))}
			if strings.HasPrefix(cell("note"), "REJECT") {
				var stderr bytes.Buffer
				if status := Run(t.Context(), args, nil, io.Discard, &stderr); status != statusError || !strings.Contains(stderr.String(), "MNI") {
					t.Errorf("status %d: %s", status, &stderr)
				}
				return
			}
			r := runJSON(t, "", args...)[0]
			check := func(column string, got, relative, absolute float64) {
				if want := cell(column); want != "" && !(math.Abs(got-number(want)) <= relative*math.Abs(got)+absolute) {
					t.Errorf("%s is %v, want %s", column, got, want)
				}
			}
			check("segments", r.Segments, 0, 0)
			check("isolated_points", r.Points, 0, 0)
			check("triangles", r.Triangles, 0, 0)
			tolerance := 1e-5
			if cell("segments") == "" { // the reference measured true arcs
				tolerance = 1e-3
			}
			check("total_length", r.Length, tolerance, 0)
			size := geom.FromArray(r.Max).Sub(geom.FromArray(r.Min)).Len()
			for i, axis := range []string{"x", "y", "z"} {
				check("min_"+axis, r.Min[i], 1e-9, 1e-5*size)
				check("max_"+axis, r.Max[i], 1e-9, 1e-5*size)
			}
		})
	}
}

func TestPickNamesAFibre(t *testing.T) {
	path := testenv.Shared(t, "corpus/trk/stroke.trk")
	hit := runJSON(t, "", "pick", path, "--at", "960,540")[0]
	if !hit.Hit || hit.Pixels > 6 {
		t.Fatalf("got %+v", hit)
	}
	var fibre bytes.Buffer
	Run(t.Context(), []string{"convert", path, "-", "--output-format", "xyz", "--source", fmt.Sprint(hit.Line)}, nil, &fibre, io.Discard)
	ends := must(parseList(strings.Join(strings.Split(fibre.String(), "\n")[hit.Segment:hit.Segment+2], " ")))
	if want := (geom.Segment{A: vec(ends), B: vec(ends[3:])}).At(hit.T); geom.FromArray(hit.Point).Sub(want).Len() > 1e-9 {
		t.Errorf("the point is %v, but t on that segment of that fibre is %v", hit.Point, want)
	}
}

// The boat is seen from its side. The move that is picked must, by the file's own text,
// pass through the hit, and no move at that height may lie between it and the eye.
func TestPickGivesTheSourceLineOfTheNearWall(t *testing.T) {
	path := testenv.Shared(t, "corpus/gcode/prusa_benchy.gcode")
	cameraPath := writeTemp(t, "camera.json", `{"eye": [95, -10, 6], "target": [95, 90, 6], "up": [0, 0, 1], "viewport": [0, 0, 1920, 1080]}`)
	hit := runJSON(t, "", "pick", path, "--at", "960,540", "--camera", cameraPath)[0]
	point := geom.FromArray(hit.Point)
	if !hit.Hit || hit.Layer != "extrude" {
		t.Fatalf("got %+v", hit)
	}
	inFront := geom.Segment{A: point.Sub(geom.Vec3{Y: 0.1}), B: point.Sub(geom.Vec3{Y: 50})}
	behind := geom.Segment{A: point.Add(geom.Vec3{Y: 10}), B: point.Add(geom.Vec3{Y: 50})}
	var move geom.Segment
	var onMove, farWall bool
	for i, line := range strings.Split(readText(t, path), "\n") {
		code, _, _ := strings.Cut(line, ";")
		if !strings.HasPrefix(code, "G1 ") {
			continue
		}
		move.A = move.B
		for _, word := range strings.Fields(code) {
			if axis := map[byte]*float64{'X': &move.B.X, 'Y': &move.B.Y, 'Z': &move.B.Z}[word[0]]; axis != nil {
				*axis = number(word[1:])
			}
		}
		if hit.Source == float64(i+1) {
			onMove = geom.PointSegment(point, move).Distance < 1e-9
		}
		if strings.Contains(code, "E") {
			farWall = farWall || geom.SegmentSegment(move, behind).Distance < 0.01
			if geom.SegmentSegment(move, inFront).Distance < 0.01 {
				t.Errorf("line %d is in front of the hit", i+1)
			}
		}
	}
	if !onMove || !farWall {
		t.Errorf("%+v: on its source line: %v; a wall behind it: %v", hit, onMove, farWall)
	}
}

package graze

import (
	"fmt"
	"math"
	"slices"
	"testing"

	"github.com/graze/graze/camera"
	"github.com/graze/graze/geom"
)

func TestSnapAgreesWithScan(t *testing.T) { holdToScan(t, checkSnap) }

func checkSnap(t *testing.T, w *world, s, reference *Scene) bool {
	cam := w.camera(t)
	at := w.cursor(reference, cam)
	o := SnapOptions{Filter: w.filter(), Radius: oneOf(w, 0, 1, 8, 8, 40, math.Inf(1)), XRay: w.chance(0.3), Anchor: new(w.point()), Meshes: w.chance(0.3)}
	if w.chance(0.3) {
		o.Grid = Grid{w.point(), w.direction().Scale(w.unit / 8), w.direction().Scale(w.unit / 8)}
	}
	for range oneOf(w, 0, 1, 1, 1, 3) {
		o.Priority = append(o.Priority, oneOf(w, oneOf(w, defaultPriority...), SnapKind(1+w.IntN(int(SnapFace))), SnapCrossing))
	}
	if o.Radius > 8 {
		o.XRay = o.XRay || slices.Contains(o.Priority, SnapCrossing) || w.chance(0.8) // or the scan takes quadratic time
	}
	what := fmt.Sprintf("snap at %v with %+v", at, o)
	hits := agree(t, s, reference, what, func(s *Scene) []SnapHit { return listOf(s.Snap(cam, at, o)) })
	for _, hit := range hits {
		if !hit.Point.IsFinite() || !hit.Other.Point.IsFinite() || !(hit.Pixels <= o.Radius) {
			t.Fatalf("%s: %+v", what, hit)
		}
	}
	return len(hits) > 0
}

func fromCursor(cam *camera.Camera, at camera.Pixel, p geom.Vec3) (geom.Vec3, bool) {
	pixel, _, seen := cam.Project(p)
	return v3(pixel.X-at.X, pixel.Y-at.Y, 0), seen
}

// sampledPlaces returns, for each kind, places on the screen that a snap must equal or beat.
func sampledPlaces(cam *camera.Camera, at camera.Pixel, lines [][]geom.Vec3, anchor geom.Vec3) map[SnapKind][]geom.Vec3 {
	const samples = 200
	places := map[SnapKind][]geom.Vec3{}
	add := func(kind SnapKind, points ...geom.Vec3) (added []geom.Vec3) {
		for _, p := range points {
			if offset, seen := fromCursor(cam, at, p); seen {
				added = append(added, offset)
			}
		}
		places[kind] = append(places[kind], added...)
		return added
	}
	var earlier []geom.Segment
	for _, line := range lines {
		add(SnapEnd, line[0], line[len(line)-1])
		add(SnapVertex, line...)
		others := len(earlier)
		for i, b := range line[1:] {
			a, points := line[i], make([]geom.Vec3, samples+1)
			for j := range points {
				points[j] = a.Add(b.Sub(a).Scale(float64(j) / samples))
			}
			drawn := add(SnapNearest, points...)
			if a == b {
				continue
			}
			add(SnapMidpoint, points[samples/2])
			if t := anchor.Sub(a).Dot(b.Sub(a)) / b.Sub(a).Dot(b.Sub(a)); t > 1e-6 && t < 1-1e-6 {
				add(SnapPerpendicular, a.Add(b.Sub(a).Scale(t)))
			}
			if len(drawn) < 2 {
				continue
			}
			// Projection keeps lines straight, so the outermost samples tell all.
			flat := geom.Segment{A: drawn[0], B: drawn[len(drawn)-1]}
			for _, other := range earlier[:others] {
				u, v := flat.B.Sub(flat.A), other.B.Sub(other.A)
				s, t := other.A.Sub(flat.A).Cross(v).Z/u.Cross(v).Z, other.A.Sub(flat.A).Cross(u).Z/u.Cross(v).Z
				if min(u.Len(), v.Len()) > 1 && u.Unit().Cross(v.Unit()).Len() > 0.01 && min(s, t) > 1e-6 && max(s, t) < 1-1e-6 {
					places[SnapCrossing] = append(places[SnapCrossing], flat.At(s))
				}
			}
			earlier = append(earlier, flat)
		}
	}
	return places
}

func TestSnapAgreesWithSampling(t *testing.T) {
	pastTheEye := 0
	eachWorld(t, 60, func(t *testing.T, w *world) {
		s, lines := w.longLines(t)
		cam, anchor := w.camera(t), w.point()
		// On a plane through a vertex, rounding decides whether it is in view.
		config := cam.Config()
		config.View = geom.Translation(v3(0, 0, 0.003*w.unit)).Mul(config.View)
		cam = configured(t, config)
		at := w.cursor(s, cam)
		if !rowsOf(cam).Contains(at.X, at.Y) {
			return
		}
		places := sampledPlaces(cam, at, lines, anchor)
		for kind := SnapEnd; kind < SnapGrid; kind++ {
			hit, ok := s.Snap(cam, at, SnapOptions{Radius: 400, Priority: []SnapKind{kind}, Anchor: &anchor})
			for _, offset := range places[kind] {
				if offset.Len() < 399 && (!ok || hit.Pixels > offset.Len()+0.01) {
					t.Fatalf("%v at %v: got %+v, but there is one at %v pixels", kind, at, hit, offset.Len())
				}
			}
			if !ok {
				continue
			}
			for _, target := range []Hit{hit.Target, hit.Other} {
				if target.Shape == 0 {
					continue
				}
				seg := geom.Segment{A: lines[target.Line][target.Segment], B: lines[target.Line][target.Segment+1]}
				offset, _ := fromCursor(cam, at, target.Point)
				// Close to the eye, the rounding of a point is many pixels.
				blur := 0.01 + 1e-14*(magnitude(target.Point)+w.unit)/cam.PixelSize(hit.Depth)
				if target.Point != seg.At(target.T) || math.Abs(offset.Len()-hit.Pixels) > blur {
					t.Fatalf("%v at %v: %+v is at %v pixels", kind, at, hit, offset.Len())
				}
				if crossesNearPlane(cam, seg.A, seg.B) {
					pastTheEye++
				}
			}
			if _, behind, _ := cam.Project(hit.Other.Point); kind == SnapCrossing && behind < hit.Depth-1e-6*w.unit {
				t.Fatalf("crossing at %v: %+v is not on the front line", at, hit)
			}
		}
	})
	if pastTheEye < 40 {
		t.Errorf("only %d targets crossed the near plane: the test has lost its teeth", pastTheEye)
	}
}

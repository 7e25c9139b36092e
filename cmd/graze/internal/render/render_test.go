package render

import (
	"context"
	"errors"
	"image"
	"math"
	"math/rand/v2"
	"testing"

	"github.com/graze/graze"
	"github.com/graze/graze/camera"
	"github.com/graze/graze/cmd/graze/internal/document"
	"github.com/graze/graze/format/model"
	"github.com/graze/graze/geom"
)

var small = camera.Viewport{Width: 96, Height: 64}

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func open(style document.Style, lines [][]geom.Vec3, meshes ...model.Mesh) *document.Document {
	var b model.Builder
	for i, line := range lines {
		must(0, b.Line("", string(rune('a'+i)), model.Number(int64(i)), line...))
	}
	for _, mesh := range meshes {
		must(0, b.Mesh(mesh))
	}
	return must(document.New([]document.File{{Model: b.Model()}}, style))
}

// flat is a camera in which a point's X and Y are its pixel, and Z its depth.
func flat(viewport camera.Viewport) *camera.Camera {
	return must(camera.New(camera.Config{
		View:       geom.Scaling(geom.Vec3{X: 1, Y: -1, Z: -1}),
		Projection: camera.Orthographic(0, viewport.Width, -viewport.Height, 0, -1000, 1000),
		Viewport:   viewport,
	}))
}

func colourAt(picture *image.RGBA, x, y int) colour {
	c := picture.RGBAAt(x, y)
	return colour{c.R, c.G, c.B}
}

// hue returns a colour's direction from the background, which shading keeps.
func hue(c colour) geom.Vec3 {
	vector := func(c colour) geom.Vec3 { return geom.Vec3{X: float64(c[0]), Y: float64(c[1]), Z: float64(c[2])} }
	return vector(c).Sub(vector(background)).Unit()
}

func isShadeOf(c, ink colour) bool { return hue(c).Sub(hue(ink)).Len() < 0.06 }

func cameras(offset geom.Vec3) map[string]*camera.Camera {
	eye, up := geom.Vec3{X: 1, Y: 1, Z: 3}, geom.Vec3{Y: 1}
	outside := camera.LookAt(offset.Add(eye), offset, up)
	lens := camera.Perspective(0.8, 1.5, 0.1, 100)
	reverse := geom.Translation(geom.Vec3{Z: 0.5}).Mul(geom.Scaling(geom.Vec3{X: 1, Y: 1, Z: -0.5}))
	made := map[string]*camera.Camera{}
	for name, c := range map[string]camera.Config{
		"perspective":  {View: outside, Projection: lens, Viewport: small},
		"orthographic": {View: outside, Projection: camera.Orthographic(-1.5, 1.5, -1, 1, 0, 10), Viewport: small},
		"inside":       {View: camera.LookAt(offset.Add(eye.Scale(0.2)), offset, up), Projection: camera.Perspective(1.5, 1.5, 0.3, 1.2), Viewport: small},
		"reversed":     {View: outside, Projection: reverse.Mul(camera.Perspective(0.8, 1.5, 3, 4)), Depth: camera.Reversed, YDown: true, Viewport: small},
		"scaled inset": {View: outside, Projection: lens, Viewport: camera.Viewport{X: 20, Y: 10, Width: 160, Height: 120}, Scale: 2},
	} {
		made[name] = must(camera.New(c))
	}
	return made
}

// wholePixel returns what is picked all over a pixel, if that is one line or
// mesh, and whether nothing is picked anywhere in it.
func wholePixel(doc *document.Document, cam *camera.Camera, x, y int, o graze.PickOptions) (e graze.Element, uniform, none bool) {
	uniform, none = true, true
	for i := range grid * grid {
		hit, found := doc.Scene.Pick(cam, camera.Pixel{X: position(x*grid + i%grid), Y: position(y*grid + i/grid)}, o)
		if i == 0 {
			e = hit.Element
		}
		uniform, none = uniform && found && hit.Shape == e.Shape && hit.Line == e.Line, none && !found
	}
	return e, uniform, none
}

func TestWhatIsDrawnIsWhatIsPicked(t *testing.T) {
	survey := geom.Vec3{X: 5e6, Y: 4e6}
	for name, c := range map[string]struct {
		style    document.Style
		offset   geom.Vec3
		criteria document.Criteria
	}{
		"lines":    {style: document.Style{Width: 3}},
		"survey":   {style: document.Style{Width: 3}, offset: survey},
		"tubes":    {style: document.Style{Tube: 0.08}},
		"filtered": {style: document.Style{Width: 4}, criteria: document.Criteria{Layers: []string{"a", "c", "d", "e"}, Planes: []geom.Plane{{Normal: geom.Vec3{X: 1, Y: 0.2}}}}},
	} {
		random := rand.New(rand.NewPCG(1, 2))
		lines := make([][]geom.Vec3, 6)
		for i := range lines {
			for range 3 {
				lines[i] = append(lines[i], c.offset.Add(geom.Vec3{X: 2*random.Float64() - 1, Y: 2*random.Float64() - 1, Z: 2*random.Float64() - 1}))
			}
		}
		doc := open(c.style, lines)
		for cameraName, cam := range cameras(c.offset) {
			t.Run(name+"/"+cameraName, func(t *testing.T) {
				subset := doc.Subset(c.criteria)
				picture, hits := must(Draw(t.Context(), subset, cam, Options{})), 0
				for i := range picture.Rect.Dx() * picture.Rect.Dy() {
					x, y := i%picture.Rect.Dx(), i/picture.Rect.Dx()
					e, uniform, none := wholePixel(doc, cam, x, y, graze.PickOptions{Filter: subset.Filter, Radius: 1e-9})
					switch got := colourAt(picture, x, y); {
					case uniform && !isShadeOf(got, document.Palette[e.Line]):
						t.Fatalf("line %d is picked at %d,%d, which is %v", e.Line, x, y, got)
					case none && got != background:
						t.Fatalf("nothing is picked at %d,%d, which is %v", x, y, got)
					case uniform:
						hits++
					}
				}
				if hits < 50 {
					t.Errorf("only %d pixels show a line", hits)
				}
			})
		}
	}
}

func TestAMeshHidesWhatIsBehindItButNotWhatLiesOnIt(t *testing.T) {
	// The face recedes by one unit for each pixel down.
	face := model.Mesh{Vertices: []geom.Vec3{{}, {X: 96}, {Y: 96, Z: 96}}, Triangles: [][3]uint32{{0, 1, 2}}}
	across := func(y, z float64) []geom.Vec3 { return []geom.Vec3{{Y: y, Z: z}, {X: 96, Y: y, Z: z}} }
	doc := open(document.Style{Width: 4}, [][]geom.Vec3{across(10, 10), across(30, 50)}, face)
	on, behind := document.Palette[1], document.Palette[2]
	for _, xray := range []bool{false, true} {
		picture := must(Draw(t.Context(), doc.Subset(document.Criteria{}), flat(small), Options{XRay: xray}))
		for y := 8; y < 12; y++ {
			if got := colourAt(picture, 20, y); !isShadeOf(got, on) {
				t.Errorf("row %d of the line on the face is %v", y, got)
			}
		}
		if got := colourAt(picture, 20, 30); isShadeOf(got, behind) != xray || got == background {
			t.Errorf("with x-ray %v, the face over the line is %v", xray, got)
		}
		if got := colourAt(picture, 90, 30); !isShadeOf(got, behind) {
			t.Errorf("beside the face, the line is %v", got)
		}
	}
}

func TestALineKeepsItsWidthAndSoftEdgesAcrossBands(t *testing.T) {
	tall := camera.Viewport{Width: 1024, Height: bandPixels/1024 + 8}
	doc := open(document.Style{Width: 2}, [][]geom.Vec3{{{X: 10.4, Y: -5}, {X: 10.4, Y: 1e4}}})
	picture := must(Draw(t.Context(), doc.Subset(document.Criteria{}), flat(tall), Options{Coloring: ByLayer}))
	for y := range picture.Rect.Dy() {
		row := [5]colour{}
		for i := range row {
			row[i] = colourAt(picture, 8+i, y)
		}
		blue := func(i int) uint8 { return row[i][2] }
		if row[0] != background || row[4] != background || row[2] != document.Palette[0] || blue(3) <= blue(4) || blue(1) <= blue(3) || blue(2) <= blue(1) {
			t.Fatalf("row %d is %v", y, row)
		}
	}
}

func TestMarks(t *testing.T) {
	doc, cam := open(document.Style{Width: 2}, [][]geom.Vec3{{{Y: 10}, {X: 90, Y: 10}}, {{Y: 30}, {X: 90, Y: 30}}, {{X: 10, Y: 50}}}), flat(small)
	hit, _ := doc.Scene.Pick(cam, camera.Pixel{X: 20, Y: 12}, graze.PickOptions{Radius: 5})
	clash := graze.Hit{Point: geom.Vec3{X: 70, Y: 50.5}}
	picture := must(Draw(t.Context(), doc.Subset(document.Criteria{}), cam, Options{Marks: Marks{
		Picked:   &hit.Hit,
		Selected: doc.Scene.Select(nil, graze.RectangleRegion(cam, camera.Pixel{X: 30, Y: 20}, camera.Pixel{X: 50, Y: 40}), graze.SelectOptions{}),
		Clashes:  []graze.Pair{{A: clash, B: clash}},
		Paths:    [][]camera.Pixel{{{X: 30, Y: 60.5}, {X: 40, Y: 60.5}}},
	}}))
	for at, want := range map[image.Point]colour{
		{80, 10}: white, {20, 10}: selected, // the pick
		{28, 30}: document.Palette[1], {30, 30}: selected, {49, 30}: selected, {51, 30}: document.Palette[1],
		{70, 50}: selected, {75, 50}: background, {70, 39}: selected, // the clash and its ring
		{35, 60}: white, {10, 50}: document.Palette[2],
	} {
		if got := colourAt(picture, at.X, at.Y); got != want {
			t.Errorf("%v is %v, want %v", at, got, want)
		}
	}
}

func TestASilhouetteGrazesItsBall(t *testing.T) {
	centre, radius := geom.Vec3{X: 0.3, Z: -0.5}, 0.4
	for name, cam := range cameras(geom.Vec3{}) {
		outline := Silhouette(cam, centre, radius)
		if len(outline) == 0 {
			t.Errorf("%s: no outline", name)
		}
		for _, pixel := range outline {
			ray := cam.Ray(pixel)
			if distance := centre.Sub(ray.Origin).Cross(ray.Direction).Len(); math.Abs(distance-radius) > 1e-9 {
				t.Fatalf("%s: the ray at %v passes at %v", name, pixel, distance)
			}
		}
	}
}

func TestAnySizeOfSceneIsDrawn(t *testing.T) {
	for _, size := range []float64{0, 1e-100, 1, 1e100} {
		doc := open(document.Style{Width: 2}, [][]geom.Vec3{{{}, {X: size, Y: size, Z: -size}}})
		if Blank(must(Draw(t.Context(), doc.Subset(document.Criteria{}), must(doc.Camera(small)), Options{}))) {
			t.Errorf("a line of size %g is not drawn", size)
		}
	}
	nothing := open(document.Style{}, nil)
	if !Blank(must(Draw(t.Context(), nothing.Subset(document.Criteria{}), must(nothing.Camera(small)), Options{}))) {
		t.Error("an empty scene is not blank")
	}
}

func TestRefusals(t *testing.T) {
	doc := open(document.Style{}, nil)
	if _, err := Draw(t.Context(), doc.Subset(document.Criteria{}), flat(camera.Viewport{Width: MaxSide + 1, Height: 1}), Options{}); err == nil {
		t.Error("too large a picture was drawn")
	}
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	if _, err := Draw(ctx, doc.Subset(document.Criteria{}), flat(small), Options{}); !errors.Is(err, context.Canceled) {
		t.Errorf("after cancelling, got %v", err)
	}
}

func TestColoringsByLineAndDirection(t *testing.T) {
	lines := [][]geom.Vec3{{{X: 10, Y: 10.5}, {X: 50, Y: 10.5}}, {{X: 70.5, Y: 10}, {X: 70.5, Y: 50}}}
	doc := open(document.Style{Width: 3}, lines).Subset(document.Criteria{})
	for coloring, want := range map[Coloring][2]colour{
		ByLine:      {document.LineColor(1, 0), document.LineColor(1, 1)},
		ByDirection: {{255, 51, 51}, {51, 255, 51}},
	} {
		picture := must(Draw(t.Context(), doc, flat(small), Options{Coloring: coloring}))
		if got := [2]colour{colourAt(picture, 30, 10), colourAt(picture, 70, 30)}; got != want || got[0] == got[1] {
			t.Errorf("by %s the lines are %v, want %v", coloring, got, want)
		}
	}
}

func TestMarksOfABoxAndATriangle(t *testing.T) {
	mesh := model.Mesh{Vertices: []geom.Vec3{{X: 10, Y: 10.5}, {X: 40, Y: 10.5}, {X: 10, Y: 40}}, Triangles: [][3]uint32{{0, 1, 2}}}
	doc := open(document.Style{}, nil, mesh).Subset(document.Criteria{})
	picture := must(Draw(t.Context(), doc, flat(small), Options{Marks: Marks{
		Selected: doc.Select(graze.SphereRegion(geom.Vec3{}, 99), graze.SelectOptions{Triangles: true}),
		Boxes:    []geom.Box{{Min: geom.Vec3{X: 60.5, Y: 10.5}, Max: geom.Vec3{X: 80.5, Y: 40.5, Z: 5}}},
	}}))
	for at, want := range map[[2]int]colour{{25, 10}: selected, {70, 10}: white, {80, 25}: white, {70, 25}: background} {
		if got := colourAt(picture, at[0], at[1]); got != want {
			t.Errorf("%v is %v, want %v", at, got, want)
		}
	}
}

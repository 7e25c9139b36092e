package viewer

import (
	"slices"

	"github.com/graze/graze"
	"github.com/graze/graze/camera"
	"github.com/graze/graze/geom"
)

// An overlay is what the page draws over its kept picture of the scene.
type overlay struct {
	// Lit has the first slot and the count of each highlighted run.
	Lit [][2]int `json:"lit"`
	// Strays has the same for the differences of side A and of side B.
	Strays [2][][2]int `json:"strays"`
	// Sketch is how many slots of the sketch are in use.
	Sketch int       `json:"sketch"`
	Marks  []mark    `json:"marks"`
	Paths  []outline `json:"paths"`
}

type mark struct {
	Kind  string     `json:"kind"`
	At    [2]float64 `json:"at"`
	Label string     `json:"label"`
}

type outline struct {
	Kind   string       `json:"kind"`
	Points [][2]float64 `json:"points"`
}

func pair(p camera.Pixel) [2]float64 { return [2]float64{p.X, p.Y} }

func (o *overlay) light(s span) { o.Lit = append(o.Lit, [2]int{s.first, s.count}) }

// mark marks a point, if the camera sees it.
func (o *overlay) mark(cam *camera.Camera, kind string, p geom.Vec3, label string) {
	if at, _, ok := cam.Project(p); ok {
		o.Marks = append(o.Marks, mark{kind, pair(at), label})
	}
}

func (o *overlay) outline(kind string, pixels ...camera.Pixel) {
	p := outline{Kind: kind}
	for _, at := range pixels {
		p.Points = append(p.Points, pair(at))
	}
	o.Paths = append(o.Paths, p)
}

// join draws a path through points, if the camera sees them all.
func (o *overlay) join(cam *camera.Camera, kind string, points ...geom.Vec3) {
	var pixels []camera.Pixel
	for _, p := range points {
		at, _, ok := cam.Project(p)
		if !ok {
			return
		}
		pixels = append(pixels, at)
	}
	o.outline(kind, pixels...)
}

func (w *workspace) overlay() overlay {
	o := overlay{Lit: [][2]int{}, Sketch: len(w.sketch.states), Marks: []mark{}, Paths: []outline{}}
	for _, plane := range w.settings.section() {
		o.join(w.cam, "section", crossSection(w.box, plane)...)
	}
	if w.findings.revision == w.history.current && w.update.CameraFree {
		o.Strays = w.findings.strays
		w.ringClashes(&o)
	}
	for _, s := range w.focus.lit {
		if !w.mirror.isMesh(s) {
			o.light(s)
		}
	}
	if points := w.focus.points; len(points) == 2 {
		o.join(w.cam, "gap", points...)
		o.mark(w.cam, "gap", points[0], "")
		o.mark(w.cam, "gap", points[1], w.focus.label)
	} else if len(points) == 1 {
		o.mark(w.cam, "pin", points[0], "")
	}
	if !w.pointer.steering {
		w.showGesture(&o)
	}
	return o
}

// ringClashes marks those in the list, while it is true to what is shown.
func (w *workspace) ringClashes(o *overlay) {
	if w.findings.showing != w.showings {
		return
	}
	for _, f := range w.findings.findings {
		if f.stray.count == 0 {
			o.mark(w.cam, "clash", geom.Segment{A: f.A.Point, B: f.B.Point}.At(0.5), "")
		}
	}
}

// mostHandles bounds the markers that the page redraws at every hover.
const mostHandles = 1000

func (w *workspace) showGesture(o *overlay) {
	u := w.update
	if u.Hover != nil && u.Hover.Kind != graze.KindTriangle {
		o.light(w.litBy(u.Hover.Element))
	}
	for _, handle := range u.Handles[:min(len(u.Handles), mostHandles)] {
		o.mark(w.cam, "handle", handle.Point, "")
	}
	if u.Pivot != nil {
		o.mark(w.cam, "pivot", *u.Pivot, "")
	}
	if w.isDrawing() && !u.Closing {
		o.mark(w.cam, "start", u.Drawing[0], "")
	}
	switch {
	case u.Closing:
		o.mark(w.cam, "snap close", u.Drawing[0], "close")
	case u.Snap != nil:
		o.mark(w.cam, "snap "+u.Snap.Kind.String(), u.Snap.Point, u.Snap.Kind.String())
	case u.Handle != nil:
		o.mark(w.cam, "handle held", u.Handle.Point, "")
	case u.Vertex != nil:
		o.mark(w.cam, "vertex", u.Vertex.Point, "")
	case u.Hover != nil:
		o.mark(w.cam, "hover", u.Hover.Point, "")
	}
	switch {
	case len(u.Outline) == 0:
	case w.settings.Tool == "erase":
		o.outline("trail", u.Outline...)
		o.Marks = append(o.Marks, mark{Kind: "brush", At: pair(u.Outline[len(u.Outline)-1])})
	default:
		o.outline("region", append(slices.Clip(u.Outline), u.Outline[0])...)
	}
}

// crossSection returns the closed outline of a box cut square to an axis.
func crossSection(box geom.Box, plane geom.Plane) []geom.Vec3 {
	n, size := plane.Normal.Max(plane.Normal.Scale(-1)), box.Size()
	u, v := geom.Vec3{X: n.Z, Y: n.X, Z: n.Y}, geom.Vec3{X: n.Y, Y: n.Z, Z: n.X}
	u, v = u.Scale(u.Dot(size)), v.Scale(v.Dot(size))
	corner := box.Min.Add(n.Scale(plane.Point.Sub(box.Min).Dot(n)))
	return []geom.Vec3{corner, corner.Add(u), corner.Add(u).Add(v), corner.Add(v), corner}
}

package viewer

import (
	"fmt"
	"math"
	"path/filepath"
	"strconv"
	"strings"

	"github.com/graze/graze"
	"github.com/graze/graze/cmd/graze/internal/document"
	"github.com/graze/graze/curve"
	"github.com/graze/graze/edit"
	"github.com/graze/graze/format/model"
	"github.com/graze/graze/geom"
)

// An inspection is the text of the panel that describes a hit.
type inspection struct {
	Title      string      `json:"title"`
	Facts      [][2]string `json:"facts"`
	Attributes [][2]string `json:"attributes"`
	Time       string      `json:"time"`
	// Command repeats a hover's query.
	Command string `json:"command"`
}

// add lists a fact, unless it is empty.
func (in *inspection) add(name, value string) {
	if value != "" {
		in.Facts = append(in.Facts, [2]string{name, value})
	}
}

const gcodeLine = "G-code line"

// addOrigin lists a place's source and, if there are several, its file.
func (w *workspace) addOrigin(in *inspection, p document.Place) {
	if p.File != "" && len(w.doc.Files) > 1 {
		in.add("File", filepath.Base(p.File))
	}
	if p.Part != nil && isToolpath(p.Part.File) {
		in.add(gcodeLine, p.Source.String())
	} else {
		in.add("Source", p.Source.String())
	}
}

// addPoint lists a point and, on a map, its degrees.
func (w *workspace) addPoint(in *inspection, p geom.Vec3) {
	in.add("Point", w.coordinates(p))
	if frame := w.doc.Frame(); frame != nil {
		degrees := frame.ToDegrees(p)
		in.add("Lon, lat", fmt.Sprintf("%.7f, %.7f", degrees.X, degrees.Y))
	}
}

func (w *workspace) inspect(h graze.Hit) inspection {
	p := w.doc.Locate(h)
	in := inspection{Title: p.Title()}
	if p.Name == "" && p.Part != nil && isToolpath(p.Part.File) { // "line 7" would read as a line of the file
		in.Title = p.Layer + " move"
	}
	onCurve, curved := w.doc.Scene.OnCurve(h)
	if curved {
		p.Point = onCurve.Point
	}
	w.addPoint(&in, p.Point)
	in.add("Layer", p.Layer)
	w.addOrigin(&in, p)
	switch p.Kind {
	case graze.KindTriangle:
		in.add("Triangle", strconv.Itoa(p.Line))
	case graze.KindPoint:
		in.add("Line", fmt.Sprintf("%d, a point", p.Line))
	default:
		in.add("Line", strconv.Itoa(p.Line))
		in.add("Segment", fmt.Sprintf("%d, at t %.4f", p.Segment, p.T))
		in.add("Along", length(p.Along))
	}
	if curved {
		shape, _ := w.doc.Scene.Shape(h.Shape)
		in.add("Curve", describeCurve(shape.Geometry.Path(h.Line).Pieces[onCurve.Piece].Curve))
	}
	for _, field := range p.Attributes() {
		in.Attributes = append(in.Attributes, [2]string{field.Name, describeValue(field.Value)})
	}
	return in
}

func describeCurve(c curve.Curve) string {
	switch c := c.(type) {
	case curve.Arc:
		return fmt.Sprintf("%s° arc, radius %s", rounded(math.Abs(c.Sweep)*180/math.Pi, 4), length(c.SemiMajor()))
	case curve.NURBS:
		return fmt.Sprintf("spline of degree %d", c.Degree)
	}
	return "Bézier"
}

// describeValue leaves out the last digits of a real number, which interpolation makes noise of.
func describeValue(v model.Value) string {
	switch x, _ := v.Float(); v.Kind() {
	case model.KindNull:
		return "null"
	case model.KindFloat:
		return rounded(x, 10)
	}
	return v.String()
}

func (w *workspace) inspectHover(h graze.PickHit) inspection {
	in := w.inspect(h.Hit)
	in.Time, in.Command = fmt.Sprintf("%.1f µs", w.queryTime.Seconds()*1e6), w.pickCommand()
	return in
}

func (w *workspace) inspectPair(title string, pair graze.Pair) inspection {
	in := inspection{Title: title}
	in.add("Distance", withUnit(length(pair.Distance), w.doc.Files))
	for i, h := range []graze.Hit{pair.A, pair.B} {
		p := w.doc.Locate(h)
		in.add([]string{"From", "To"}[i], p.Title())
		w.addOrigin(&in, p)
		in.add("Point", w.coordinates(h.Point))
	}
	return in
}

// inspection describes what the pointer holds or hovers, or else the focus.
func (w *workspace) inspection() inspection {
	u := w.update
	switch {
	case w.pointer.steering:
	case u.Handle != nil:
		in := inspection{Title: w.doc.Trace(u.Handle.LineID).Title()}
		w.addPoint(&in, u.Handle.Point)
		shape, _ := w.doc.Scene.Shape(u.Handle.Shape)
		in.add("Handle", u.Handle.Kind.String())
		if pieces := shape.Geometry.Path(u.Handle.Line).Pieces; u.Handle.Piece < len(pieces) && pieces[u.Handle.Piece].Curve != nil {
			in.add("Curve", describeCurve(pieces[u.Handle.Piece].Curve))
		}
		return in
	case u.Hover != nil && (w.settings.Tool != toolMeasure || len(w.focus.points) < 2): // a measurement stays up
		return w.inspectHover(*u.Hover)
	case u.Vertex != nil:
		in := inspection{Title: w.doc.Trace(u.Vertex.LineID).Title()}
		w.addPoint(&in, u.Vertex.Point)
		in.add("Vertex", strconv.Itoa(u.Vertex.Index))
		return in
	case u.Transform != nil:
		return inspectTransform(w.controller.Tool(), *u.Transform)
	case u.Offset != geom.Vec3{}:
		in := inspection{Title: "Move"}
		in.add("By", w.coordinates(u.Offset))
		in.add("Distance", length(u.Offset.Len()))
		return in
	}
	return w.focus.inspection
}

// inspectTransform gives the angle of a rotation, or the factor of a scaling along any number of axes.
func inspectTransform(tool edit.Tool, m geom.Mat4) inspection {
	trace := m[0] + m[5] + m[10]
	if tool == edit.ToolRotate {
		degrees := math.Acos(min(max((trace-1)/2, -1), 1)) * 180 / math.Pi
		return inspection{Title: "Rotate", Facts: [][2]string{{"By", fmt.Sprintf("%.1f°", degrees)}}}
	}
	// Each eigenvalue of m − I is 0 or the factor less 1.
	squared, factor := m.Mul(m), 1.0
	if math.Abs(trace-3) > 1e-6 {
		factor += (squared[0] + squared[5] + squared[10] - 2*trace + 3) / (trace - 3)
	}
	return inspection{Title: "Scale", Facts: [][2]string{{"By", rounded(factor, 4)}}}
}

// coordinate formats x to a tenth of a pixel or better at the target, wherever the origin is.
func (w *workspace) coordinate(x float64) string {
	decimals := 1 - int(math.Floor(math.Log10(w.cam.PixelSize(w.nav.distance()))))
	return strconv.FormatFloat(x, 'f', min(max(decimals, 3), 20), 64)
}

func (w *workspace) coordinates(p geom.Vec3) string {
	return strings.Join([]string{w.coordinate(p.X), w.coordinate(p.Y), w.coordinate(p.Z)}, ", ")
}

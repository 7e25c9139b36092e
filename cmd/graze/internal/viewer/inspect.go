package viewer

import (
	"fmt"
	"math"
	"path/filepath"
	"strconv"
	"strings"

	"github.com/graze/graze"
	"github.com/graze/graze/geom"
)

// An inspection is the text of the panel that describes a hit.
type inspection struct {
	Title string      `json:"title"`
	Facts [][2]string `json:"facts"`
	Time  string      `json:"time"`
}

// add lists a fact, unless it is empty.
func (in *inspection) add(name, value string) {
	if value != "" {
		in.Facts = append(in.Facts, [2]string{name, value})
	}
}

func (w *workspace) inspect(h graze.Hit) inspection {
	p := w.doc.Locate(h)
	in := inspection{Title: p.Title()}
	if p.File != "" && len(w.doc.Files) > 1 {
		in.add("File", filepath.Base(p.File))
	}
	in.add("Layer", p.Layer)
	in.add("Source", p.Source.String())
	switch p.Kind {
	case graze.KindTriangle:
		in.add("Triangle", strconv.Itoa(p.Line))
	case graze.KindPoint:
		in.add("Line", fmt.Sprintf("%d, a point", p.Line))
	default:
		in.add("Line", strconv.Itoa(p.Line))
		in.add("Segment", strconv.Itoa(p.Segment))
		in.add("t", fmt.Sprintf("%.4f", p.T))
		in.add("Along", length(p.Along))
	}
	in.add("Point", w.coordinates(p.Point))
	if p.Geographic {
		in.add("Lon, lat", fmt.Sprintf("%.7f, %.7f", p.Degrees.X, p.Degrees.Y))
	}
	return in
}

func (w *workspace) inspectHover(h graze.PickHit) inspection {
	in := w.inspect(h.Hit)
	in.Time = fmt.Sprintf("%.1f µs", w.queryTime.Seconds()*1e6)
	return in
}

func (w *workspace) inspectPair(title string, pair graze.Pair) inspection {
	in := inspection{Title: title}
	in.add("Distance", length(pair.Distance))
	for i, h := range []graze.Hit{pair.A, pair.B} {
		p := w.doc.Locate(h)
		in.add([]string{"From", "To"}[i], p.Title())
		in.add("Source", p.Source.String())
		in.add("Point", w.coordinates(h.Point))
	}
	return in
}

// inspection describes what the pointer holds or hovers, or else the focus.
func (w *workspace) inspection() inspection {
	u := w.update
	switch {
	case w.pointer.steering:
	case u.Hover != nil && (w.settings.Tool != toolMeasure || !w.mirror.selection[lineOf(u.Hover.Element)] || w.focus.points == nil):
		return w.inspectHover(*u.Hover)
	case u.Vertex != nil:
		in := inspection{Title: w.doc.Trace(u.Vertex.LineID).Title()}
		in.add("Vertex", strconv.Itoa(u.Vertex.Index))
		in.add("Point", w.coordinates(u.Vertex.Point))
		return in
	case u.Offset != geom.Vec3{}:
		in := inspection{Title: "Move"}
		in.add("By", w.coordinates(u.Offset))
		in.add("Distance", length(u.Offset.Len()))
		return in
	}
	return w.focus.inspection
}

func length(x float64) string { return strconv.FormatFloat(x, 'g', 6, 64) }

// coordinate formats x to a tenth of a pixel or better at the target, wherever the origin is.
func (w *workspace) coordinate(x float64) string {
	decimals := 1 - int(math.Floor(math.Log10(w.cam.PixelSize(w.nav.distance()))))
	return strconv.FormatFloat(x, 'f', min(max(decimals, 3), 20), 64)
}

func (w *workspace) coordinates(p geom.Vec3) string {
	return strings.Join([]string{w.coordinate(p.X), w.coordinate(p.Y), w.coordinate(p.Z)}, ", ")
}

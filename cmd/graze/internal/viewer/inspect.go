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
	l := w.catalog.trace(lineOf(h.Element))
	in := inspection{Title: l.title()}
	if l.part != nil && len(w.doc.Files) > 1 {
		in.add("File", filepath.Base(l.part.Name))
	}
	in.add("Layer", l.layer)
	in.add("Source", l.source(h.Segment).String())
	switch h.Kind {
	case graze.KindTriangle:
		in.add("Triangle", strconv.Itoa(h.Line))
	case graze.KindPoint:
		in.add("Line", fmt.Sprintf("%d, a point", l.line))
	default:
		in.add("Line", strconv.Itoa(l.line))
		in.add("Segment", strconv.Itoa(h.Segment))
		in.add("t", fmt.Sprintf("%.4f", h.T))
		if along, err := w.scene.Along(h); err == nil {
			in.add("Along", length(along))
		}
	}
	in.add("Point", w.coordinates(h.Point))
	if l.part != nil && l.part.Model.Frame != nil {
		degrees := l.part.Model.Frame.ToDegrees(h.Point)
		in.add("Lon, lat", fmt.Sprintf("%.7f, %.7f", degrees.X, degrees.Y))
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
		l := w.catalog.trace(lineOf(h.Element))
		in.add([]string{"From", "To"}[i], l.title())
		in.add("Source", l.source(h.Segment).String())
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
		in := inspection{Title: w.catalog.trace(u.Vertex.LineID).title()}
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

package edit

import (
	"math"
	"slices"

	"github.com/graze/graze"
	"github.com/graze/graze/curve"
	"github.com/graze/graze/geom"
)

// A Handle is a point that shapes a curve, and that [ToolVertex] can drag. It is
// a plain value.
type Handle struct {
	LineID
	Kind HandleKind
	// Piece is the curve's index among the line's pieces, and Index that of a
	// control point among the curve's.
	Piece, Index int
	// Point is in the world.
	Point geom.Vec3
}

// A HandleKind says what dragging a handle does.
type HandleKind uint8

// The kinds of handle.
const (
	// HandleControl is a control point of a Bézier curve or a spline.
	HandleControl HandleKind = iota + 1
	// HandleRadius is the middle of an arc. The arc keeps its ends and passes
	// through it. A full circle keeps its centre.
	HandleRadius
)

// String returns "control" or "radius", and "none" for zero.
func (k HandleKind) String() string { return enumName(k, "HandleKind", "none", "control", "radius") }

// mostLinesWithHandles is the largest selection whose handles are shown.
const mostLinesWithHandles = 64

// handleCache keeps the handles last shown, so that a long line is read once.
type handleCache struct {
	// focus is the line last hovered. Its handles stay while the pointer travels to them.
	focus LineID
	lines map[LineID]lineHandles
}

// lineHandles are those of one line, in its geometry's coordinates.
type lineHandles struct {
	geometry *graze.Geometry
	handles  []Handle
	segments []int // one of each handle's curve
}

// handles returns those of the selected lines and the focus that the filter leaves.
func (c *Controller) handles() []Handle {
	lines := []LineID{c.handleCache.focus}
	if len(c.selection.lines) <= mostLinesWithHandles {
		lines = append(lines, c.selection.lines...)
		slices.SortFunc(lines, compareLines)
	}
	var handles []Handle
	fresh, filter := map[LineID]lineHandles{}, &c.Options.Pick.Filter
	for _, l := range slices.Compact(lines) {
		shape, _ := c.doc.scene.Shape(l.Shape)
		if l.Line >= shape.Geometry.Lines() || !c.shows(l.Shape) {
			continue
		}
		// A drag makes a new geometry at each event, but gives no line its first curve.
		cached, known := c.handleCache.lines[l]
		if !known || cached.geometry != shape.Geometry && (c.phase != holding || len(cached.handles) > 0) {
			cached = handlesOf(shape.Geometry, l)
		}
		fresh[l] = cached
		world, _ := c.doc.scene.World(l.Shape)
		for i, h := range cached.handles {
			h.Point = world.Point(h.Point)
			element := graze.Element{Shape: l.Shape, Kind: graze.KindLine, Line: l.Line, Segment: cached.segments[i], Tag: shape.Tag}
			if _, kept := leaves(filter, element, h.Point, h.Point); kept {
				handles = append(handles, h)
			}
		}
	}
	c.handleCache.lines = fresh
	return handles
}

func handlesOf(g *graze.Geometry, l LineID) lineHandles {
	found, p := lineHandles{geometry: g}, g.Path(l.Line)
	for number, piece := range p.Pieces {
		add := func(kind HandleKind, index int, point geom.Vec3) {
			found.handles = append(found.handles, Handle{l, kind, number, index, point})
			found.segments = append(found.segments, piece.First)
		}
		if arc, isArc := piece.Curve.(curve.Arc); isArc && resizable(arc) {
			add(HandleRadius, 0, arc.At(arc.From+arc.Sweep/2))
		}
		control := controlPoints(piece.Curve)
		for i, point := range control {
			isEnd := i == 0 && point == p.Vertices[piece.First] || i == len(control)-1 && point == p.Vertices[piece.Last]
			if !isEnd {
				add(HandleControl, i, point)
			}
		}
	}
	return found
}

// hoveredHandle returns the handle nearest the pointer, if it is in reach and
// nearer than the vertex, which may be nil.
func (c *Controller) hoveredHandle(handles []Handle, vertex *Vertex) *Handle {
	if !c.pointer.present {
		return nil
	}
	var nearest *Handle
	least := math.Inf(1)
	if vertex != nil {
		least = c.pixelsTo(vertex.Point, c.pointer.at)
	}
	for i := range handles {
		pixels := c.pixelsTo(handles[i].Point, c.pointer.at)
		_, _, inView := c.cam.Project(handles[i].Point)
		if inView && pixels < least && pixels <= max(c.Options.Pick.Radius, slop) {
			nearest, least = &handles[i], pixels
		}
	}
	return nearest
}

// dragged returns the change that puts a handle of a path at a point, or false if
// there is no such curve.
func (h *Handle) dragged(p *path, to geom.Vec3) (reshaping, bool) {
	piece := p.Pieces[h.Piece]
	change := reshaping{moved: map[int]geom.Vec3{}}
	var c curve.Curve
	if h.Kind == HandleControl {
		c = withControlPoint(piece.Curve, h.Index, to)
	} else {
		arc, possible := throughPoint(piece.Curve.(curve.Arc), to)
		if !possible {
			return change, false
		}
		c = arc
	}
	change.curves = map[int]curve.Curve{piece.First: c}
	if arc, isArc := c.(curve.Arc); isArc && !wholeTurns(arc) {
		return change, true
	}
	// The ends of a circle, and of a spline that is not clamped, may move.
	start, end := c.Domain()
	if c.At(start) != piece.Curve.At(start) {
		change.moved[piece.First] = c.At(start)
	}
	if c.At(end) != piece.Curve.At(end) {
		change.moved[piece.Last] = c.At(end)
	}
	if first, last := p.Vertices[0], p.Vertices[p.last()]; first == last { // a loop stays one
		for _, vertex := range [...]int{p.last(), 0} {
			if moved, ok := change.moved[vertex]; ok {
				change.moved[0], change.moved[p.last()] = moved, moved
			}
		}
	}
	return change, true
}

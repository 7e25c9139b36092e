package graze

import "github.com/graze/graze/camera"

// A SelectMode says how much of a line must be in a region.
type SelectMode uint8

// The modes. Any other value selects nothing.
const (
	// SelectCrossing selects the parts of lines that are in the region.
	SelectCrossing SelectMode = iota
	// SelectWindow selects only the lines that are wholly in the region. A line
	// that loses a part to the near or far plane, or to the filter, is not. A
	// triangle is selected if its three edges are.
	SelectWindow
)

// String returns "crossing" or "window".
func (m SelectMode) String() string { return enumName(m, "SelectMode", "crossing", "window") }

// SelectOptions are the options of [Scene.Select].
type SelectOptions struct {
	Filter Filter
	Mode   SelectMode
	// Triangles selects triangles too, if the filter's Kinds has them.
	Triangles bool
	// And lists more regions. Only the lines that each of the regions would
	// select are selected, with their spans in any of them.
	And []Region
	// Not leaves out the lines that meet any of these regions, in either mode.
	Not []Region
	// VisibleFrom, if not nil, keeps only the parts of the selection that lie
	// between this camera's near and far planes and that no triangle hides from
	// it. A triangle is kept if any of it in the regions is visible.
	VisibleFrom *camera.Camera
	// Bias is how far behind a triangle's plane, in world units, a line may be
	// and still count as lying on it. Zero allows for rounding to float32.
	Bias float64
}

func (o *SelectOptions) valid() bool {
	return o.Mode <= SelectWindow && o.Bias >= 0 && o.Filter.valid()
}

func (o *SelectOptions) kinds() Kind {
	if o.Triangles {
		return o.Filter.kinds()
	}
	return o.Filter.kinds() &^ KindTriangle
}

// A Span is a stretch of a line, a point or a triangle. It is a plain value.
type Span struct {
	Shape ID
	Kind  Kind
	// Line is the number of the line, point or triangle in the shape's geometry.
	Line int
	// From and To count segments from the line's start, in the world and not on
	// the screen: 2.5 is the middle of segment 2. Both are included. They are
	// equal where a line only touches the region, and 0 for a point or
	// a triangle.
	From, To float64
	// Tag is the shape's.
	Tag any
}

// Select appends the longest spans of lines that are in a region, and the points
// in it, in order of shape, line and position. A span runs on across vertices,
// but not across the first vertex of a closed line.
//
// Select goes by centre lines, whatever their width or radius. By default it
// selects no triangles, and selects through them.
//
// With VisibleFrom, a place on a line is hidden where [Scene.Pick] finds it so,
// except that rounding leaves no slivers: neither between adjacent triangles,
// nor where a hidden edge starts from a visible corner.
func (s *Scene) Select(dst []Span, region Region, o SelectOptions) []Span {
	if !o.valid() {
		return dst
	}
	r := selectors.Get().(*selector)
	defer r.release()
	found := r.combine(s, region, &o)
	if o.VisibleFrom != nil {
		found = r.keepVisible(s, found, region, &o)
	}
	for i := range found {
		line := found[i].lineID()
		e := s.shapes.get(line.shape)
		span := Span{Shape: e.id, Kind: e.kindOf(line.line), Line: line.line, Tag: e.tag}
		if span.Kind == KindLine {
			span.From, span.To = found[i].from, found[i].to
		}
		dst = append(dst, span)
	}
	return dst
}

// kindOf returns the kind of one of e's lines, points or triangles.
func (e *entry) kindOf(line int) Kind {
	if e.geometry.Triangles() > 0 {
		return KindTriangle
	}
	_, count := e.geometry.span(line)
	if count == 1 {
		return KindPoint
	}
	return KindLine
}

package graze

// A SelectMode says how much of a line must be in a region.
type SelectMode uint8

// The modes. Any other value selects nothing.
const (
	// SelectCrossing selects the parts of lines that are in the region.
	SelectCrossing SelectMode = iota
	// SelectWindow selects only the lines that are wholly in the region. A line
	// that loses a part to the near or far plane, or to the filter, is not.
	SelectWindow
)

// String returns "crossing" or "window".
func (m SelectMode) String() string { return enumName(m, "SelectMode", "crossing", "window") }

// SelectOptions are the options of [Scene.Select].
type SelectOptions struct {
	Filter Filter
	Mode   SelectMode
}

// A Span is a stretch of a line, or a point. It is a plain value.
type Span struct {
	Shape ID
	// Kind is KindLine or KindPoint.
	Kind Kind
	// Line is the number of the line or point in the shape's geometry.
	Line int
	// From and To count segments from the line's start, in the world and not on
	// the screen: 2.5 is the middle of segment 2. Both are included. They are
	// equal where a line only touches the region, and 0 for a point.
	From, To float64
	// Tag is the shape's.
	Tag any
}

// Select appends the longest spans of lines that are in a region, and the points
// in it, in order of shape, line and position. A span runs on across vertices,
// but not across the first vertex of a closed line.
//
// Select goes by centre lines, whatever their width or radius. It never selects
// triangles, and selects through them.
func (s *Scene) Select(dst []Span, region Region, o SelectOptions) []Span {
	if region.volume == nil || o.Mode > SelectWindow || !o.Filter.valid() {
		return dst
	}
	r := selectors.Get().(*selector)
	r.volume = region.volume
	r.gather(s, &o.Filter)
	for _, found := range r.found.merged() {
		e, line := s.shapes.get(ID(found.key[byShape])), int(found.key[byLine])
		span := Span{Shape: e.id, Kind: KindLine, Line: line, From: found.from, To: found.to, Tag: e.tag}
		_, count := e.geometry.span(line)
		if count == 1 {
			span.Kind, span.To = KindPoint, 0
		}
		if o.Mode == SelectCrossing || span.From == 0 && span.To == float64(count-1) {
			dst = append(dst, span)
		}
	}
	r.release()
	return dst
}

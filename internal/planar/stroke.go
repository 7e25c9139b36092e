package planar

import "math"

// within cuts a chord to what is within a radius of a path.
func (c *Cutter) within(p *path, radius float64, s *chord) []Span {
	c.spans = c.spans[:0]
	c.findEdges(p, s, 0, radius)
	for _, i := range c.edges {
		// The two discs and the band between them make a convex whole.
		a, b := p.points[i], p.points[i+1]
		places := s.inDisc(a, radius).hull(s.inDisc(b, radius)).hull(s.inBand(a, b, radius))
		c.add(s, places.From, places.To)
	}
	return c.merged()
}

var (
	nowhere    = Span{math.Inf(1), math.Inf(-1)}
	everywhere = Span{math.Inf(-1), math.Inf(1)}
)

func (s Span) hull(t Span) Span { return Span{min(s.From, t.From), max(s.To, t.To)} }

// inDisc returns the places of the chord's line that are in a disc.
func (c *chord) inDisc(center Point, radius float64) Span {
	side := c.side(center)
	squared := float64(radius*radius*c.direction.dot(c.direction)) - float64(side*side)
	if squared < 0 {
		return nowhere
	}
	middle, half := c.place(center), math.Sqrt(squared)
	return Span{middle - half, middle + half}
}

// inBand returns the places of the chord's line that are beside the edge from a
// to b, and within a radius of it.
func (c *chord) inBand(a, b Point, radius float64) Span {
	edge, offset := b.sub(a), c.from.sub(a)
	squared := edge.dot(edge)
	if squared == 0 {
		return nowhere
	}
	width := float64(radius * math.Sqrt(squared))
	along := between(0, squared, edge.dot(offset), edge.dot(c.direction))
	across := between(-width, width, edge.cross(offset), edge.cross(c.direction))
	from, to := max(along.From, across.From), min(along.To, across.To)
	if from > to {
		return nowhere
	}
	step := c.direction.dot(c.direction)
	return Span{from * step, to * step}
}

// between returns the t for which start + t·slope is from low to high.
func between(low, high, start, slope float64) Span {
	switch {
	case slope > 0:
		return Span{(low - start) / slope, (high - start) / slope}
	case slope < 0:
		return Span{(high - start) / slope, (low - start) / slope}
	case low <= start && start <= high:
		return everywhere
	}
	return nowhere
}

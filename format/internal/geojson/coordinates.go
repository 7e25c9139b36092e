package geojson

import (
	"errors"
	"fmt"

	"github.com/graze/graze/format/internal/grow"
	"github.com/graze/graze/format/internal/scan"
	"github.com/graze/graze/geom"
)

const empty = "empty geometries"

// A shape says what a type's coordinates hold.
type shape struct {
	depth  int // of the arrays around a position
	joined bool
	closed bool
}

var shapes = map[string]shape{
	"point":           {depth: 0},
	"multipoint":      {depth: 1},
	"linestring":      {depth: 1, joined: true},
	"multilinestring": {depth: 2, joined: true},
	"polygon":         {depth: 2, joined: true, closed: true},
	"multipolygon":    {depth: 3, joined: true, closed: true},
}

var errNesting = errors.New("the arrays are not nested as this type needs")

func (r *reader) coordinates(o *object, s shape) error {
	switch {
	case o.Coordinates == nil:
		return fmt.Errorf(`a %s has no "coordinates"`, o.Type)
	case isNull(o.Coordinates):
		r.b.Skip(empty, 1)
		return nil
	}
	rest := cursor(o.Coordinates)
	if err := r.array(&rest, s, s.depth); err != nil {
		return fmt.Errorf("%s: %w", o.Type, err)
	}
	return nil
}

// array reads an array that lies the given depth above the positions.
func (r *reader) array(c *cursor, s shape, depth int) error {
	if !c.accept('[') {
		return errNesting
	}
	if c.accept(']') {
		r.b.Skip(empty, 1)
		return nil
	}
	if depth == 0 {
		if err := r.position(c); err != nil || s.joined {
			return err
		}
		return r.line(false)
	}
	for !c.accept(']') {
		if err := r.array(c, s, depth-1); err != nil {
			return err
		}
	}
	if depth == 1 && len(r.points) > 0 {
		return r.line(s.closed)
	}
	return nil
}

// position reads the numbers of a position into r.points. Those after Z are not used.
func (r *reader) position(c *cursor) (err error) {
	var xyz [3]float64
	n := 0
	for ; !c.accept(']'); n++ {
		word := c.word()
		if len(word) == 0 {
			return errNesting
		}
		if n > 2 || n == 2 && isNull(word) {
			continue
		}
		if last := len(word) - 1; last > 0 && word[0] == '"' && word[last] == '"' { // from a spreadsheet
			word = word[1:last]
		}
		xyz[n], err = scan.Float(word)
		if err != nil {
			return err
		}
		r.b.HasZ = r.b.HasZ || n == 2
	}
	if n < 2 {
		return errors.New("a position has only one number")
	}
	r.points = grow.Append(r.points, geom.Vec3{X: xyz[0], Y: xyz[1], Z: xyz[2]})
	return nil
}

// line adds r.points as a line, and empties it.
func (r *reader) line(closed bool) error {
	points, l := r.points, &r.labels
	r.points = points[:0]
	if closed && points[0] != points[len(points)-1] {
		points = append(points, points[0])
	}
	if len(l.radii) > 1 && len(l.radii) != len(points) {
		return fmt.Errorf("there are %d radii for %d positions", len(l.radii), len(points))
	}
	r.b.Begin(l.name, l.layer)
	for i, p := range points {
		source := l.source
		if len(l.sources) > 0 && len(l.sources) == len(points)-1 {
			source = l.sources[max(i-1, 0)]
		}
		err := r.b.Vertex(p, source)
		if err == nil && len(l.radii) > 0 {
			err = r.b.Radius(l.radii[i%len(l.radii)])
		}
		if err != nil {
			return err
		}
	}
	return nil
}

// A cursor is the rest of a JSON text that is known to be valid.
type cursor []byte

// accept passes over spaces and commas, and then over the bracket if it is next.
func (c *cursor) accept(bracket byte) bool {
	rest := *c
	for len(rest) > 0 && (rest[0] <= ' ' || rest[0] == ',') {
		rest = rest[1:]
	}
	found := len(rest) > 0 && rest[0] == bracket
	if found {
		rest = rest[1:]
	}
	*c = rest
	return found
}

// word returns the text up to the next space, comma or bracket.
func (c *cursor) word() []byte {
	rest, end := *c, 0
	for end < len(rest) && rest[end] > ' ' && rest[end] != ',' && rest[end] != '[' && rest[end] != ']' {
		end++
	}
	*c = rest[end:]
	return rest[:end]
}

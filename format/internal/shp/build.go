package shp

import (
	"fmt"

	"github.com/graze/graze/format/internal/codec"
	"github.com/graze/graze/format/model"
)

const measureColumn = "m"

// add gives the current record its shape.
func (r *reader) add(s *shape) (err error) {
	switch {
	case s.kind == null:
		r.b.Skip(codec.NullGeometries, 1)
	case s.points == 0 || s.kind == point && !isData(number(s.xy, 0)) && !isData(number(s.xy, 1)):
		r.b.Skip(codec.EmptyGeometries, 1)
	case s.kind == point:
		err = r.addLine(s, span{0, 1}, false)
	case s.kind == multiPoint:
		r.b.BeginPart(model.MultiPoint)
		for i := 0; i < s.points && err == nil; i++ {
			err = r.addLine(s, span{i, i + 1}, false)
		}
		r.b.EndPart()
	case s.kind == polyLine:
		for i := 0; i < s.parts && err == nil; i++ {
			err = r.addLine(s, s.part(i), false)
		}
	case s.kind == polygon:
		polygons, isSure := groupRings(s)
		if !isSure {
			r.b.Warn("a shape has too many rings to search, so some holes are given to the outer ring before them")
		}
		err = r.addPolygons(s, polygons)
	default:
		err = r.addPatches(s)
	}
	return err
}

func (r *reader) addLine(s *shape, part span, isRing bool) error {
	l := &r.line
	l.Points, l.HasHeight = l.Points[:0], l.HasHeight[:0]
	for i := part.start; i < part.end; i++ {
		l.Append(s.position(i))
	}
	if isRing {
		l.Close()
	}
	first := r.vertices
	r.vertices += len(l.Points)
	for i := 0; i < len(l.Points) && s.m != nil; i++ {
		if m := s.measure(part.start + i%(part.end-part.start)); m != (model.Value{}) {
			r.b.Column(measureColumn, model.PerVertex).Set(first+i, m)
		}
	}
	return l.AddTo(r.b, r.name, r.layer, r.source)
}

// addPolygons adds lists of rings, in each of which the first is the outer one.
func (r *reader) addPolygons(s *shape, polygons [][]span) error {
	for _, rings := range polygons {
		r.b.BeginPart(model.Polygon)
		for _, ring := range rings {
			if err := r.addLine(s, ring, true); err != nil {
				return err
			}
		}
		r.b.EndPart()
	}
	return nil
}

// The types of a MultiPatch's parts.
const (
	triangleStrip = iota
	triangleFan
	outerRing
	innerRing
	firstRing
	otherRing
)

// addPatches adds a MultiPatch: its triangles as a mesh, and its rings as polygons.
func (r *reader) addPatches(s *shape) error {
	mesh := model.Mesh{Name: r.name, Layer: r.layer, Source: r.source}
	var polygons [][]span
	var opener uint32 // the type of the part that started the last polygon, while that is open
	for i := range s.parts {
		switch part, kind := s.part(i), order.Uint32(s.partTypes[4*i:]); {
		case kind > otherRing:
			return fmt.Errorf("there is no type of patch %d", kind)
		case kind <= triangleFan:
			mesh.Triangles, opener = appendTriangles(mesh.Triangles, part, kind), kind
		case kind == innerRing && opener >= outerRing, kind == otherRing && opener == firstRing:
			polygons[len(polygons)-1] = append(polygons[len(polygons)-1], part)
		default:
			polygons, opener = append(polygons, []span{part}), kind
		}
	}
	if err := r.addPolygons(s, polygons); err != nil || mesh.Triangles == nil {
		return err
	}
	measures := &model.Column{Name: measureColumn, Scope: model.PerVertex}
	for i := range s.points {
		p, _ := s.position(i)
		mesh.Vertices = append(mesh.Vertices, p)
		measures.Set(i, s.measure(i))
	}
	if measures.Count() > 0 {
		mesh.Columns = []*model.Column{measures}
	}
	r.b.HasZ = true
	return r.b.Mesh(mesh)
}

// appendTriangles appends those of a strip or a fan, all wound alike.
func appendTriangles(triangles [][3]uint32, part span, kind uint32) [][3]uint32 {
	first := uint32(part.start)
	for i := first + 2; i < uint32(part.end); i++ {
		switch {
		case kind == triangleFan:
			triangles = append(triangles, [3]uint32{first, i - 1, i})
		case (i-first)%2 == 0:
			triangles = append(triangles, [3]uint32{i - 2, i - 1, i})
		default:
			triangles = append(triangles, [3]uint32{i - 1, i - 2, i})
		}
	}
	return triangles
}

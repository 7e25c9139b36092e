package wkt

import (
	"errors"
	"fmt"
	"math"
	"strconv"

	"github.com/graze/graze/curve"
	"github.com/graze/graze/format/internal/codec"
	"github.com/graze/graze/format/internal/grow"
	"github.com/graze/graze/format/model"
	"github.com/graze/graze/geom"
)

const (
	// measureColumn holds M.
	measureColumn = "m"
	// sridHint is the SRID that the file has, or 0.
	sridHint = "wkt" + codec.Hint + "srid"
)

// A position is what a file gives for a vertex.
type position struct {
	point      geom.Vec3
	measure    float64
	hasZ, hasM bool
}

func newPosition(numbers *[4]float64, hasZ, hasM bool) position {
	p := position{point: geom.Vec3{X: numbers[0], Y: numbers[1]}, measure: numbers[2], hasM: hasM}
	if hasZ {
		p.measure = numbers[3]
	}
	if hasZ && !math.IsNaN(numbers[2]) {
		p.point.Z, p.hasZ = numbers[2], true
	}
	return p
}

// A shape adds the geometries that the text and the binary parser find to a model.
type shape struct {
	in          *codec.Input
	b           *model.Builder
	name, layer string
	source      model.Source

	// The line or the mesh that is being read. A vertex with nothing but X and Y
	// and, if flat is false, Z has no entry in details.
	path    curve.Path
	flat    bool
	details []detail
	mesh    model.Mesh
}

// A detail is what a vertex has besides its point.
type detail struct {
	measure    float64
	flat, hasM bool
}

// isMerged reports whether the members of a type make one line or one mesh.
func isMerged(t model.PartType) bool { return t == model.CompoundCurve || t == model.TIN }

// open starts a geometry, which is a member of a type or else of NoGeometry.
func (s *shape) open(t, parent model.PartType) error {
	fits := true
	switch parent {
	case model.CompoundCurve:
		fits = t == model.LineString || t == model.CircularString
	case model.TIN:
		fits = t == model.Triangle
	default:
		s.b.BeginPart(t)
	}
	if !fits {
		return fmt.Errorf("a %v cannot be part of a %v", t, parent)
	}
	return nil
}

func (s *shape) close(t, parent model.PartType) (err error) {
	switch {
	case isMerged(parent):
		return nil
	case t <= model.CompoundCurve:
		err = s.endLine()
	case t <= model.TIN:
		err = s.endMesh()
	}
	s.b.EndPart()
	return err
}

// sequenceType returns how to take the positions of a member of a type.
func sequenceType(t, parent model.PartType) model.PartType {
	if t == model.LineString && (parent == model.Polygon || parent == model.CurvePolygon) {
		return ring
	}
	return t
}

func (s *shape) add(p position) {
	n := len(s.path.Vertices)
	if n == 0 {
		s.flat = !p.hasZ
	}
	if p.hasM || p.hasZ == s.flat || len(s.details) > 0 {
		for len(s.details) < n {
			s.details = grow.Append(s.details, detail{flat: s.flat})
		}
		s.details = grow.Append(s.details, detail{p.measure, !p.hasZ, p.hasM})
	}
	s.path.Vertices = grow.Append(s.path.Vertices, p.point)
	s.b.HasZ = s.b.HasZ || p.hasZ
}

func (s *shape) at(i int) position {
	d := detail{flat: s.flat}
	if len(s.details) > 0 {
		d = s.details[i]
	}
	return position{s.path.Vertices[i], d.measure, !d.flat, d.hasM}
}

// take removes the positions from one on, and returns them.
func (s *shape) take(start int) (positions []position) {
	for i := start; i < len(s.path.Vertices); i++ {
		positions = append(positions, s.at(i))
	}
	s.path.Vertices, s.details = s.path.Vertices[:start], s.details[:min(start, len(s.details))]
	return positions
}

// endSequence interprets the positions from start on, which the file lists for one type.
func (s *shape) endSequence(t model.PartType, start int) error {
	read := s.path.Vertices[start:]
	if len(s.details) > 0 {
		codec.FillHeights(s.b, read, func(i int) bool { return !s.details[start+i].flat })
	}
	switch {
	case len(read) == 0:
	case t == model.Point && len(read) > 1:
		return fmt.Errorf("a POINT has %d positions", len(read))
	case t == model.Triangle:
		return s.addTriangle(s.take(start))
	case t == model.CircularString:
		return s.addArcs(s.take(start))
	case t == ring && read[0] != read[len(read)-1]:
		s.add(s.at(start))
	case start > 0 && read[0] == s.path.Vertices[start-1]: // the parts of a compound curve share their ends
		for _, p := range s.take(start)[1:] {
			s.add(p)
		}
	}
	return nil
}

// ring is the type of a sequence that is closed if the file leaves it open.
const ring = model.Polygon

func (s *shape) addTriangle(corners []position) error {
	if len(corners) != 3 && (len(corners) != 4 || corners[0].point != corners[3].point) {
		return errors.New("a TRIANGLE does not have three corners")
	}
	n := uint32(len(s.mesh.Vertices))
	for _, corner := range corners[:3] {
		if corner.hasM {
			if s.mesh.Columns == nil {
				s.mesh.Columns = []*model.Column{{Name: measureColumn, Scope: model.PerVertex}}
			}
			s.mesh.Columns[0].Set(len(s.mesh.Vertices), model.Float(corner.measure))
		}
		s.mesh.Vertices = append(s.mesh.Vertices, corner.point)
	}
	s.mesh.Triangles = append(s.mesh.Triangles, [3]uint32{n, n + 1, n + 2})
	return nil
}

// endLine adds the line that has been read.
func (s *shape) endLine() error {
	b, pieces := s.b, s.path.Pieces
	b.Begin(s.name, s.layer)
	var measures *model.Column
	for i, point := range s.path.Vertices {
		if err := b.Vertex(point, s.source); err != nil {
			return err
		}
		p := s.at(i)
		if !p.hasZ {
			b.Mark(model.NoHeight)
		}
		if p.hasM {
			if measures == nil {
				measures = b.Column(measureColumn, model.PerVertex)
			}
			b.Set(measures, model.Float(p.measure))
		}
		if len(pieces) > 0 && pieces[0].Last == i {
			if err := b.Curve(pieces[0]); err != nil {
				return err
			}
			pieces = pieces[1:]
		}
	}
	s.path, s.details = curve.Path{Vertices: s.path.Vertices[:0]}, s.details[:0]
	return nil
}

// endMesh adds the triangles that have been read.
func (s *shape) endMesh() error {
	mesh := s.mesh
	mesh.Name, mesh.Layer, mesh.Source = s.name, s.layer, s.source
	s.mesh = model.Mesh{}
	return s.b.Mesh(mesh)
}

// setSRID notes the system of a geometry. The first in a file counts.
func (s *shape) setSRID(id int64) {
	in := s.in
	crs := "EPSG:" + strconv.FormatInt(id, 10)
	if id == 4326 || id == 4979 {
		crs = ""
	}
	switch {
	case id <= 0:
	case !s.b.Geographic && in.OtherCRS == "":
		s.b.Geographic, in.OtherCRS = crs == "", crs
		s.b.Metadata(sridHint, model.Int(id))
	case crs != in.OtherCRS:
		s.b.Skip("SRIDs other than the first", 1)
		s.b.Warn("the geometries have different SRIDs, and are all taken to be in the first")
	}
}

package dxf

import (
	"errors"
	"fmt"
	"math"

	"github.com/graze/graze/curve"
	"github.com/graze/graze/format/model"
	"github.com/graze/graze/geom"
)

// An entity is a line, a mesh, an insert or something skipped, in the
// coordinates of its block. Arcs stay arcs until they are placed, so that the
// tolerance holds under any scale.
type entity struct {
	header
	points    []geom.Vec3
	arcs      []arc         // in order
	spline    []curve.Piece // if any, the points are its flattening
	triangles [][3]uint32   // if any, the points are their vertices
	insert    *insert
	skipped   string // what to count it as
	warning   string
	labels    int    // the ATTRIB records of an insert
	groups    string // as text, in model space
}

// An arc replaces the segment that ends at a point.
type arc struct {
	end int
	curve.Arc
}

// builders fill in an entity from its one record. An error means that the
// numbers make no such entity, which is then skipped.
var builders = map[string]func(*records, *entity) error{
	"POINT":      buildPoint,
	"LINE":       buildLine,
	"3DLINE":     buildLine,
	"CIRCLE":     buildArc,
	"ARC":        buildArc,
	"ELLIPSE":    buildEllipse,
	"LWPOLYLINE": buildLightPolyline,
	"SPLINE":     buildSpline,
	"HELIX":      buildSpline,
	"3DFACE":     buildFace,
	"INSERT":     buildInsert,
}

// entity reads a record, and the records that belong to it.
func (r *records) entity() (entity, error) {
	if err := r.record(); err != nil {
		return entity{}, err
	}
	r.built = entity{header: r.header}
	e, invisible := &r.built, r.integer(60) == 1
	var invalid error
	switch build := builders[e.kind]; {
	case build != nil:
		invalid = build(r, e)
		if err := r.chargeSpline(e); err != nil {
			return entity{}, err
		}
	case e.kind == "POLYLINE":
		p, err := r.polyline()
		if err != nil {
			return entity{}, err
		}
		invalid = p.build(e)
	case e.kind != "SEQEND":
		e.skipped = e.kind
	}
	if err := r.followers(e); err != nil {
		return entity{}, err
	}
	switch {
	case invisible: // mostly the other states of a dynamic block
		return entity{header: e.header, skipped: "invisible entities"}, nil
	case invalid != nil:
		warning := r.groups.at(e.place, fmt.Errorf("the %s is left out: %w", e.kind, invalid))
		return entity{header: e.header, skipped: "invalid " + e.kind, warning: warning.Error()}, nil
	}
	return *e, nil
}

// followers reads the ATTRIB and SEQEND records that end an insert or a polyline.
func (r *records) followers(e *entity) error {
	for e.kind == "INSERT" && r.groups.is("ATTRIB") {
		if err := r.record(); err != nil {
			return err
		}
		e.attributes, e.labels = append(e.attributes, model.Field{Name: r.name, Value: model.Text(r.text)}), e.labels+1
	}
	if (e.kind == "INSERT" || e.kind == "POLYLINE") && r.groups.is("SEQEND") {
		return r.record()
	}
	return nil
}

func buildPoint(r *records, e *entity) error {
	e.points = []geom.Vec3{r.point(10)}
	return nil
}

func buildLine(r *records, e *entity) error {
	e.points = []geom.Vec3{r.point(10), r.point(11)}
	return nil
}

func buildArc(r *records, e *entity) error {
	const degree = math.Pi / 180
	radius := math.Abs(r.real(40, 0))
	circle := curve.Arc{Center: r.point(10), U: geom.Vec3{X: radius}, V: geom.Vec3{Y: radius}}
	return e.setArc(transformed(circle, r.plane()), r.real(50, 0)*degree, r.real(51, 360)*degree)
}

func buildEllipse(r *records, e *entity) error {
	major := r.point(11)
	minor := r.extrusion().Cross(major).Scale(r.real(40, 1))
	return e.setArc(curve.Arc{Center: r.point(10), U: major, V: minor}, r.real(41, 0), r.real(42, 2*math.Pi))
}

// setArc makes e the arc that runs anticlockwise between two angles.
func (e *entity) setArc(ellipse curve.Arc, from, to float64) error {
	const turn = 2 * math.Pi
	ellipse.From, ellipse.Sweep = math.Mod(from, turn), math.Mod(to-from, turn)
	switch {
	case ellipse.U.Len() == 0:
		return errors.New("its radius is 0")
	case from == to:
		return errors.New("it starts and ends at the same angle")
	case isWholeTurn(to-from, e.kind == "ELLIPSE"):
		ellipse.Sweep = turn
	case ellipse.Sweep < 0:
		ellipse.Sweep += turn
	}
	start, end := ellipse.Ends()
	e.points, e.arcs = []geom.Vec3{start, end}, []arc{{1, ellipse}}
	return nil
}

// isWholeTurn reports whether the difference of two angles means a whole turn. A
// turn in radians is often rounded, as in 6.2832. One just short of a turn
// backwards is a short arc across 0.
func isWholeTurn(difference float64, inRadians bool) bool {
	excess := math.Remainder(difference, 2*math.Pi)
	rounded := difference > 0 && math.Abs(excess) < 2e-5 && (inRadians || excess > 0)
	return math.Abs(difference) > math.Pi && (rounded || math.Abs(excess) < 1e-13)
}

func transformed(e curve.Arc, m geom.Mat4) curve.Arc {
	e.Center, e.U, e.V = m.Point(e.Center), m.Direction(e.U), m.Direction(e.V)
	return e
}

func buildFace(r *records, e *entity) error {
	e.points = []geom.Vec3{r.point(10), r.point(11), r.point(12), r.point(13)}
	if !r.has(13) {
		e.points[3] = e.points[2]
	}
	e.addQuad(0, 1, 2, 3)
	return nil
}

// addQuad adds a face of four corners, or three if the last repeats a neighbour.
func (e *entity) addQuad(a, b, c, d uint32) {
	p := e.points
	diagonal := p[c].Sub(p[a])
	switch {
	case p[d] == p[c] || p[d] == p[a]:
		e.triangles = append(e.triangles, [3]uint32{a, b, c})
	case p[b].Sub(p[a]).Cross(diagonal).Dot(diagonal.Cross(p[d].Sub(p[a]))) < 0: // that diagonal is outside
		e.triangles = append(e.triangles, [3]uint32{a, b, d}, [3]uint32{b, c, d})
	default:
		e.triangles = append(e.triangles, [3]uint32{a, b, c}, [3]uint32{a, c, d})
	}
}

package codec

import (
	"fmt"
	"iter"
	"math"
	"strings"

	"github.com/graze/graze/curve"
	"github.com/graze/graze/format/internal/scan"
	"github.com/graze/graze/format/model"
	"github.com/graze/graze/geom"
)

// What readers count as skipped for a record or a part that is there, but has
// no coordinates. The model keeps both, so neither is a loss of its own.
const (
	NullGeometries  = "null geometries"
	EmptyGeometries = "empty geometries"
)

// Features yields each record with its geometry, in file order. A line or a mesh
// that has no record comes on its own, with [model.NoRecord]. A record of
// which nothing was read is passed over; see [SkipInRecord].
func Features(m *model.Model) iter.Seq2[int, model.Part] {
	return func(yield func(int, model.Part) bool) {
		var line, mesh int
		loose := func(endLine, endMesh int) bool {
			for ; line < endLine; line++ {
				part := model.Part{Type: model.LineString, Line: line, Mesh: -1}
				if len(m.Line(line)) == 1 {
					part.Type = model.Point
				}
				if !yield(model.NoRecord, part) {
					return false
				}
			}
			for ; mesh < endMesh; mesh++ {
				if !yield(model.NoRecord, model.Part{Type: model.TIN, Line: -1, Mesh: mesh}) {
					return false
				}
			}
			return true
		}
		for record := range m.Records() {
			firstLine, endLine := m.RecordLines(record)
			firstMesh, endMesh := m.RecordMeshes(record)
			if !loose(firstLine, firstMesh) || !isUnread(m, record) && !yield(record, m.Structure(record)) {
				return
			}
			line, mesh = endLine, endMesh
		}
		loose(m.Lines(), len(m.Meshes))
	}
}

// Leaves appends the parts of a geometry that have a line or a mesh, in order.
func Leaves(leaves []model.Part, part model.Part) []model.Part {
	if part.Line >= 0 || part.Mesh >= 0 {
		return append(leaves, part)
	}
	for _, member := range part.Parts {
		leaves = Leaves(leaves, member)
	}
	return leaves
}

// FillHeights gives the points of a line that have no height one in proportion to
// the way between their nearest neighbours that have, and warns of it. Beyond the
// last such neighbour the line is level. If no point has a height, it does nothing.
func FillHeights(b *model.Builder, points []geom.Vec3, hasHeight func(i int) bool) {
	known, filled := -1, false
	step := func(i int) float64 { return math.Hypot(points[i].X-points[i-1].X, points[i].Y-points[i-1].Y) }
	for i := range points {
		if !hasHeight(i) {
			continue
		}
		var whole, way float64
		for j := known + 1; j <= i && known >= 0 && i > known+1; j++ {
			whole += step(j)
		}
		for j := known + 1; j < i; j++ {
			points[j].Z, filled = points[i].Z, true
			if whole > 0 && !math.IsInf(whole, 0) {
				way += step(j)
				points[j].Z = points[known].Z + float64((points[i].Z-points[known].Z)*(way/whole))
			}
		}
		known = i
	}
	for j := known + 1; j < len(points) && known >= 0; j++ {
		points[j].Z, filled = points[known].Z, true
	}
	if filled {
		b.Warn("some positions have no height, and take it from their neighbours on the line")
	}
}

// Roundness is the relative error up to which an arc counts as circular, or as level.
const Roundness = 1e-9

// CircleNormal returns the unit vector about which an arc's angle grows, and whether the arc is circular.
func CircleNormal(arc curve.Arc) (normal geom.Vec3, isCircle bool) {
	uu, vv := arc.U.Dot(arc.U), arc.V.Dot(arc.V)
	return arc.U.Cross(arc.V).Unit(), uu > 0 && math.Abs(uu-vv)+math.Abs(arc.U.Dot(arc.V)) <= Roundness*uu
}

// Hint is in the name of metadata and extras that only say how the file spelled
// something that the model has, such as "wkt.hint.srid". Leaving one out is no loss.
const Hint = ".hint."

// Metadata returns the last of a model's metadata with a name, or the zero Value.
func Metadata(m *model.Model, name string) (v model.Value) {
	for _, field := range m.Metadata {
		if field.Name == name {
			v = field.Value
		}
	}
	return v
}

// Radius returns a value as a radius. A text is parsed, and no value is 0.
func Radius(v model.Value) (radius float64, err error) {
	radius, isNumber := v.Float()
	if !isNumber && v.String() != "" {
		radius, err = scan.Float([]byte(strings.TrimSpace(v.String())))
	}
	if err == nil && !(radius >= 0 && radius <= math.MaxFloat64) {
		err = fmt.Errorf("radius %v is not a finite number of 0 or more", radius)
	}
	return radius, err
}

// Extra returns a record's extra with a name, or the zero Value.
func Extra(m *model.Model, record int, name string) model.Value {
	for key, v := range Extras(m, record) {
		if key == name {
			return v
		}
	}
	return model.Value{}
}

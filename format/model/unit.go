package model

import (
	"fmt"
	"maps"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/graze/graze/geom"
)

// A Unit is a unit of length, as the number of metres in it. 0 is an unknown unit.
type Unit float64

// The usual units.
const (
	Micrometre Unit = 1e-6
	Millimetre Unit = 1e-3
	Centimetre Unit = 1e-2
	Metre      Unit = 1
	Kilometre  Unit = 1e3
	Inch       Unit = 0.0254
	Foot       Unit = 0.3048
	SurveyFoot Unit = 1200.0 / 3937
)

var unitSymbols = map[Unit]string{
	0: "", Micrometre: "µm", Millimetre: "mm", Centimetre: "cm", Metre: "m", Kilometre: "km", Inch: "in", Foot: "ft", SurveyFoot: "US ft",
}

// String returns a symbol such as "mm", else a length such as "0.9144 m", and "" for 0.
func (u Unit) String() string {
	if symbol, ok := unitSymbols[u]; ok {
		return symbol
	}
	return fmt.Sprintf("%g m", float64(u))
}

// InUnit returns a copy of m whose coordinates, curves and radii are in another
// unit. So are the column that RadiusField names and any named "radius"; the others
// keep their numbers. It returns m itself if m is in that unit, or either is
// unknown. It is an error if m has a Frame, or a coordinate overflows.
func (m *Model) InUnit(unit Unit) (*Model, error) {
	if m.Unit == unit || m.Unit == 0 || unit == 0 {
		return m, nil
	}
	if m.Frame != nil {
		return nil, fmt.Errorf("longitude and latitude are converted to metres, not to %v", unit)
	}
	// A whole ratio is exact, where its inverse is not: 1 mm is 1/1000 m, not 1 × 0.001.
	times, over := tidy(float64(m.Unit/unit)), 1.0
	if m.Unit < unit {
		times, over = 1, tidy(float64(unit/m.Unit))
	}
	var err error
	scale := func(p geom.Vec3) geom.Vec3 {
		p = geom.Vec3{X: p.X * times / over, Y: p.Y * times / over, Z: p.Z * times / over}
		if !p.IsFinite() {
			err = notFinite(p)
		}
		return p
	}
	factor := times / over
	out := *m
	out.Unit, out.Vertices = unit, mapped(m.Vertices, scale)
	out.Skipped, out.Ignored, out.Warnings = maps.Clone(m.Skipped), maps.Clone(m.Ignored), slices.Clone(m.Warnings)
	scaleRadius := func(r float64) float64 { return r * times / over }
	scaleColumn := func(c *Column) *Column {
		if strings.EqualFold(c.Name, "radius") || c.Name == m.RadiusField && c.Name != "" {
			return c.mapped(scaleRadius)
		}
		return c
	}
	out.Radii, out.columns = mapped(m.Radii, scaleRadius), mapped(m.columns, scaleColumn)
	if m.records != nil {
		records := *m.records
		records.attributes = records.attributes.mapped(scaleColumn)
		out.records = &records
	}
	out.Meshes = mapped(m.Meshes, func(mesh Mesh) Mesh {
		mesh.Vertices, mesh.Columns = mapped(mesh.Vertices, scale), mapped(mesh.Columns, scaleColumn)
		if mesh.records != nil {
			mesh.records = out.records
		}
		return mesh
	})
	out.curves = mapped(m.curves, func(c storedCurve) storedCurve {
		c.Curve = c.Curve.Transformed(geom.Scaling(geom.Vec3{X: factor, Y: factor, Z: factor}))
		c.Tolerance = max(c.Tolerance*factor, math.SmallestNonzeroFloat64)
		c.ends = [2]geom.Vec3{scale(c.ends[0]), scale(c.ends[1])}
		return c
	})
	if err != nil {
		return nil, err
	}
	return &out, nil
}

// tidy rounds a ratio of units to 15 digits, which takes away the error of its division.
func tidy(ratio float64) float64 {
	ratio, _ = strconv.ParseFloat(strconv.FormatFloat(ratio, 'e', 14, 64), 64) // what was formatted parses
	return ratio
}

// mapped returns f of each element, and nil for nil.
func mapped[T any](list []T, f func(T) T) []T {
	out := slices.Clone(list)
	for i := range out {
		out[i] = f(out[i])
	}
	return out
}

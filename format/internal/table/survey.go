package table

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"regexp"

	"github.com/graze/graze/curve"
	"github.com/graze/graze/format/internal/tabular"
	"github.com/graze/graze/format/model"
	"github.com/graze/graze/geom"
)

// A well survey has a row for each station: the measured depth along the hole,
// the inclination from straight down, and the azimuth clockwise from north.
var (
	measuredDepth = regexp.MustCompile(`^(md ?(r?kb|rt)?|measured depth|depth)$`)
	inclination   = regexp.MustCompile(`^(inc|incl|inclination|dev|devi)$`)
	azimuth       = regexp.MustCompile(`^(grid |true )?(az|azi|azm|azim|azimuth|hazi)( grid| true| gn| tn)?$`)
)

// angleUnits has the degrees in each unit.
var angleUnits = map[string]float64{"deg": 1, "degrees": 1, "rad": 180 / math.Pi, "radians": 180 / math.Pi, "gon": 0.9}

// findSurvey returns a survey's columns as a track, whose points are depth, inclination and azimuth.
func findSurvey(names []string) (t track, ok bool) {
	t = newTrack(findWord(names, measuredDepth), findWord(names, inclination), findWord(names, azimuth), "")
	return t, min(t.Columns[0], t.Columns[1], t.Columns[2]) != absent
}

// convertAngles makes a survey's track give degrees.
func (t *track) convertAngles(l *tabular.Layout) {
	for axis := 1; axis < 3; axis++ {
		t.Scale[axis] = cmp.Or(angleUnits[unitName(l, t.Columns[axis])], 1)
	}
}

// A well follows a survey by minimum curvature: between two stations the hole is
// the circular arc that has their directions. X is east, Y north and Z up.
type well struct {
	position, direction geom.Vec3
	depth               float64
	begun               bool
}

// advance moves to the next station. It returns the arc that leads there, or nil if the way is straight.
// Above its first station, a well starts straight down from the origin.
func (w *well) advance(station geom.Vec3) (*curve.Arc, error) {
	if station.Y < 0 || station.Y > 180 {
		return nil, fmt.Errorf("the inclination %v is not from 0 to 180 degrees", station.Y)
	}
	length := station.X - w.depth
	if length < 0 && w.begun {
		return nil, optionError("Group", "the measured depth falls from %v to %v, as if another well began", w.depth, station.X)
	}
	from, start := w.direction, w.position
	if !w.begun {
		from = geom.Vec3{Z: -1}
	}
	sinInc, cosInc := math.Sincos(station.Y * math.Pi / 180)
	sinAzi, cosAzi := math.Sincos(station.Z * math.Pi / 180)
	to := geom.Vec3{X: sinInc * sinAzi, Y: sinInc * cosAzi, Z: -cosInc}
	w.direction, w.depth, w.begun = to, station.X, true

	// The sum and the difference of the directions give half the dogleg, without cancellation at small angles.
	sum, difference := from.Add(to), to.Sub(from)
	half := math.Atan2(difference.Len(), sum.Len())
	switch {
	case length == 0:
		return nil, nil
	case math.Pi/2-half < straightAngle:
		return nil, errors.New("the well turns right round between two stations, so its way is not defined")
	case half == 0:
		w.position = start.Add(to.Scale(length))
		return nil, nil
	}
	w.position = start.Add(sum.Scale(length / 2 * math.Tan(half) / half))
	if half < straightAngle {
		return nil, nil
	}
	radius, inward := length/(2*half), difference.Sub(from.Scale(difference.Dot(from)))
	inward = inward.Scale(radius / inward.Len())
	return &curve.Arc{Center: start.Add(inward), U: inward.Scale(-1), V: from.Scale(radius), Sweep: 2 * half}, nil
}

// surveyTolerance is how far segments may stray from the arc between two stations, as a share of its length.
const surveyTolerance = 1e-4

// valuesPerVertex is how many interpolated values take the memory of a vertex.
const valuesPerVertex = 3

// straightAngle is half the dogleg, in radians, below which the chord is well within that tolerance.
const straightAngle = surveyTolerance

// bearing returns the inclination and the azimuth of a direction, in degrees.
func bearing(d geom.Vec3) (inclination, azimuth float64) {
	return math.Atan2(math.Hypot(d.X, d.Y), -d.Z) * 180 / math.Pi, math.Mod(math.Atan2(d.X, d.Y)*180/math.Pi+360, 360)
}

// emitStation adds the way from the station before.
func (r *reader) emitStation(v vertex) error {
	line := &r.line
	start, isFirst := line.well.position, !line.well.begun
	arc, err := line.well.advance(v.position)
	if err != nil {
		return err
	}
	v.position = line.well.position
	if arc == nil || isFirst || r.points {
		err = r.emitVertex(v)
	} else {
		err = r.emitArc(start, *arc, v)
	}
	line.radius, line.values = v.radius, line.values[:0]
	for _, f := range r.fields {
		line.values = append(line.values, f.value)
	}
	return err
}

// emitArc adds the vertices of an arc that ends at v, with values between those of its two stations.
func (r *reader) emitArc(start geom.Vec3, arc curve.Arc, v vertex) error {
	path := curve.Path{Vertices: []geom.Vec3{start}}
	if err := path.Append(arc, surveyTolerance*arc.Sweep*arc.V.Len()); err != nil {
		return err
	}
	piece := path.Pieces[0]
	if err := r.in.Expand(float64(piece.Last) * (1 + float64(len(r.fields))/valuesPerVertex)); err != nil {
		return err
	}
	for i := 1; i < piece.Last; i++ {
		t := piece.Params[i] / arc.Sweep
		if err := r.emitVertex(vertex{path.Vertices[i], mix(r.line.radius, v.radius, t), v.source}); err != nil {
			return err
		}
		inclination, azimuth := bearing(arc.Derivative(piece.Params[i]))
		for j := range r.fields {
			if f := &r.fields[j]; f.column.Scope == model.PerVertex {
				r.b.Set(f.column, r.between(f, r.line.values[j], inclination, azimuth, t))
			}
		}
	}
	if err := r.emitVertex(v); err != nil {
		return err
	}
	return r.b.Curve(piece)
}

// between returns a field's value at the fraction t of an arc, where the hole has a bearing.
func (r *reader) between(f *field, before model.Value, inclination, azimuth, t float64) model.Value {
	survey := &r.tracks[0]
	from, isNumber := before.Float()
	to, isAlso := f.value.Float()
	switch {
	case f.position == survey.Columns[1]:
		return model.Float(inclination / survey.Scale[1])
	case f.position == survey.Columns[2]:
		return model.Float(azimuth / survey.Scale[2])
	case isNumber && isAlso && from != to:
		return model.Float(mix(from, to, t))
	case t < 0.5:
		return before
	}
	return f.value
}

func mix(a, b, t float64) float64 { return a + float64((b-a)*t) }

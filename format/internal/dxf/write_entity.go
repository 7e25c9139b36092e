package dxf

import (
	"cmp"
	"math"
	"slices"
	"strconv"

	"github.com/graze/graze/curve"
	"github.com/graze/graze/format/internal/codec"
	"github.com/graze/graze/format/model"
	"github.com/graze/graze/geom"
)

func (w *writer) code(code int) { _, _ = w.Write(appendCode(w.AvailableBuffer(), code)) }

func (w *writer) group(code int, value string) {
	w.code(code)
	w.Text(value)
	w.Text("\n")
}

func (w *writer) integer(code, n int) { w.group(code, strconv.Itoa(n)) }

func (w *writer) real(code int, x float64) {
	w.code(code)
	w.Float(x)
	w.Text("\n")
}

func (w *writer) point(code int, p geom.Vec3) {
	w.real(code, p.X)
	w.real(code+10, p.Y)
	w.real(code+20, p.Z)
}

// isOld reports whether the drawing is from before R14, and so has no LWPOLYLINE, ELLIPSE or SPLINE.
func (w *writer) isOld() bool { return w.version < "AC1014" }

// class starts the groups of a subclass, which drawings have from R13 on.
func (w *writer) class(name string) {
	if w.version >= "AC1012" {
		w.group(100, name)
	}
}

// begin starts an entity, and returns its handle.
func (w *writer) begin(kind, layer, owner string) (handle string) {
	handle, w.style.handle = w.style.handle, ""
	if handle == "" {
		handle = w.newHandle()
	}
	w.group(0, kind)
	w.group(5, handle)
	if owner != "" && !w.isOld() {
		w.group(330, owner)
	}
	w.class("AcDbEntity")
	w.group(8, layer)
	return handle
}

// entity writes an entity of model space, whose geometry is of a class.
func (w *writer) entity(kind, class, layer string, geometry func()) (handle string) {
	handle = w.begin(kind, layer, w.owner)
	w.Text(w.style.groups)
	w.class(class)
	if w.style.thickness != "" && kind != "ELLIPSE" && kind != "SPLINE" && kind != "3DFACE" {
		w.group(39, w.style.thickness)
	}
	geometry()
	w.Text(w.style.extendedData)
	return handle
}

func (w *writer) layerOf(layer string) string {
	if w.style.layer != "" {
		return w.style.layer
	}
	return w.layerText(layer)
}

func (w *writer) mesh(mesh *model.Mesh) {
	layer := w.layerOf(mesh.Layer)
	for _, triangle := range mesh.Triangles {
		w.entity("3DFACE", "AcDbFace", layer, func() {
			for i := range 4 {
				p := mesh.Vertices[triangle[min(i, 2)]]
				if w.inOriginal && w.m.Frame != nil {
					p = w.m.Frame.ToDegrees(p)
				}
				w.point(10+i, p)
			}
		})
	}
}

// line writes a line as one entity if any can hold it, and else as one for each
// curve and each stretch between them.
func (w *writer) line(line int) {
	path, layer := w.m.Path(line), w.layerOf(w.m.Layer(line))
	filePath, _ := codec.FilePath(w.m, line)
	if w.inOriginal {
		path = filePath
	}
	w.curves += len(filePath.Pieces)
	path.Pieces = slices.DeleteFunc(slices.Clone(path.Pieces), func(piece curve.Piece) bool { return !w.canHold(piece.Curve) })
	w.curves -= len(path.Pieces)
	name := w.m.Name(line)
	if w.whole(path, layer, name == "LWPOLYLINE" || name == "POLYLINE") {
		return
	}
	w.structures++
	done := 0
	straight := func(end int) {
		if end > done {
			w.whole(curve.Path{Vertices: path.Vertices[done : end+1]}, layer, false)
		}
	}
	for _, piece := range path.Pieces {
		straight(piece.First)
		w.curve(piece.Curve, layer)
		done = piece.Last
	}
	straight(len(path.Vertices) - 1)
}

func (w *writer) canHold(c curve.Curve) bool {
	arc, isArc := c.(curve.Arc)
	if !isArc {
		return c != nil && !w.isOld()
	}
	normal, isCircle := codec.CircleNormal(arc)
	return arc.Rise == geom.Vec3{} && arc.Sweep != 0 && math.Abs(arc.Sweep) <= 2*math.Pi*(1+codec.Roundness) &&
		normal.Len() > 0 && (isCircle || !w.isOld())
}

// whole writes a path as one entity, if it can. It can if there is no curve.
func (w *writer) whole(path curve.Path, layer string, wasPolyline bool) bool {
	points, pieces := path.Vertices, path.Pieces
	flat, isFlat := inOnePlane(path)
	switch {
	case len(points) == 1:
		w.entity("POINT", "AcDbPoint", layer, func() { w.point(10, points[0]) })
	case len(points) == 2 && len(pieces) == 0 && !wasPolyline:
		w.entity("LINE", "AcDbLine", layer, func() {
			w.point(10, points[0])
			w.point(11, points[1])
		})
	case len(pieces) == 1 && pieces[0].Last-pieces[0].First == len(points)-1 && (!wasPolyline || !isFlat):
		w.curve(pieces[0].Curve, layer)
	case isFlat && !w.isOld():
		w.lightPolyline(flat, layer)
	case isFlat:
		w.polyline(flat, 0, layer)
	case len(pieces) == 0:
		w.polyline(flatPolyline{points: points}, spatial, layer)
	default:
		return false
	}
	return true
}

// A flatPolyline is a line of segments and circular arcs, in the coordinates of its plane.
type flatPolyline struct {
	normal geom.Vec3
	points []geom.Vec3
	bulges []float64 // nil, or one for each point
}

// inOnePlane returns a path in the plane of its first arc, or in a level one if it has none.
func inOnePlane(path curve.Path) (p flatPolyline, ok bool) {
	p.normal = geom.Vec3{Z: 1}
	var slack float64 // out of the plane, for the rounding of the normal
	if len(path.Pieces) > 0 {
		first, _ := path.Pieces[0].Curve.(curve.Arc)
		p.normal, slack = upward(first), codec.Roundness*first.U.Len()
	}
	plane, pieces := planeOf(p.normal), path.Pieces
	for i := 0; i < len(path.Vertices); i++ {
		point, bulge := inPlane(plane, path.Vertices[i]), 0.0
		if len(pieces) > 0 && pieces[0].First == i {
			arc, _ := pieces[0].Curve.(curve.Arc)
			normal, isCircle := codec.CircleNormal(arc)
			if !isCircle || normal.Cross(p.normal).Len() > codec.Roundness || path.Vertices[i] == path.Vertices[pieces[0].Last] {
				return p, false
			}
			bulge = math.Tan(arc.Sweep/4) * math.Copysign(1, normal.Dot(p.normal))
			i, pieces = pieces[0].Last-1, pieces[1:]
		}
		p.points, p.bulges = append(p.points, point), append(p.bulges, bulge)
		if math.Abs(point.Z-p.points[0].Z) > slack {
			return p, false
		}
	}
	return p, true
}

// upward returns the normal of an arc's plane that does not point down.
func upward(arc curve.Arc) geom.Vec3 {
	normal, _ := codec.CircleNormal(arc)
	if normal.X == 0 && normal.Y == 0 {
		return geom.Vec3{Z: 1}
	}
	return normal.Scale(math.Copysign(1, normal.Z))
}

// inPlane returns a point or a direction in the coordinates of a plane.
func inPlane(plane geom.Mat4, p geom.Vec3) geom.Vec3 {
	along := func(axis geom.Vec3) float64 { return plane.Direction(axis).Dot(p) }
	return geom.Vec3{X: along(geom.Vec3{X: 1}), Y: along(geom.Vec3{Y: 1}), Z: along(geom.Vec3{Z: 1})}
}

// open returns the points without a last one that repeats the first, and the flag which says that.
func (p flatPolyline) open() (points []geom.Vec3, flags int) {
	if last := len(p.points) - 1; last > 1 && p.points[0] == p.points[last] {
		return p.points[:last], closed
	}
	return p.points, 0
}

func (w *writer) extrusion(normal geom.Vec3) {
	if normal != (geom.Vec3{Z: 1}) {
		w.point(210, normal)
	}
}

func (w *writer) lightPolyline(p flatPolyline, layer string) {
	points, flags := p.open()
	w.entity("LWPOLYLINE", "AcDbPolyline", layer, func() {
		w.integer(90, len(points))
		w.integer(70, flags)
		if w.style.width != "" {
			w.group(43, w.style.width)
		}
		w.real(38, points[0].Z)
		for i, point := range points {
			w.real(10, point.X)
			w.real(20, point.Y)
			if p.bulges[i] != 0 {
				w.real(42, p.bulges[i])
			}
		}
		w.extrusion(p.normal)
	})
}

// polyline writes a POLYLINE, whose kind is 0 for a flat one or spatial.
func (w *writer) polyline(p flatPolyline, kind int, layer string) {
	const spatialVertex = 32
	points, flags := p.open()
	class, vertexClass, vertexFlags, elevation := "AcDb2dPolyline", "AcDb2dVertex", 0, points[0].Z
	if kind == spatial {
		class, vertexClass, vertexFlags, elevation = "AcDb3dPolyline", "AcDb3dPolylineVertex", spatialVertex, 0
	}
	handle := w.entity("POLYLINE", class, layer, func() {
		w.integer(66, 1)
		w.point(10, geom.Vec3{Z: elevation})
		w.integer(70, kind|flags)
		w.extrusion(cmp.Or(p.normal, geom.Vec3{Z: 1}))
	})
	for i, point := range points {
		w.begin("VERTEX", layer, handle)
		w.class("AcDbVertex")
		w.class(vertexClass)
		w.point(10, point)
		if p.bulges != nil && p.bulges[i] != 0 {
			w.real(42, p.bulges[i])
		}
		w.integer(70, vertexFlags)
	}
	w.begin("SEQEND", layer, handle)
}

func (w *writer) curve(c curve.Curve, layer string) {
	switch c := c.(type) {
	case curve.Arc:
		if _, isCircle := codec.CircleNormal(c); isCircle {
			w.arc(c, layer)
		} else {
			w.ellipse(c, layer)
		}
	case curve.Bezier:
		knots := slices.Concat(make([]float64, len(c)), slices.Repeat([]float64{1}, len(c)))
		w.spline(curve.NURBS{Degree: len(c) - 1, Control: c, Knots: knots}, layer)
	case curve.NURBS:
		w.spline(c, layer)
	}
}

func isWhole(arc curve.Arc) bool { return math.Abs(arc.Sweep) >= 2*math.Pi*(1-codec.Roundness) }

// arc writes a circular arc. One runs anticlockwise about its normal, so that of a
// clockwise one points down: the line keeps its direction.
func (w *writer) arc(arc curve.Arc, layer string) {
	normal := upward(arc)
	if arc.U.Cross(arc.V).Dot(normal)*arc.Sweep < 0 && !isWhole(arc) {
		normal = geom.Vec3{}.Sub(normal)
	}
	plane := planeOf(normal)
	start := inPlane(plane, arc.U.Scale(math.Cos(arc.From)).Add(arc.V.Scale(math.Sin(arc.From))))
	from := math.Atan2(start.Y, start.X)
	kind := "ARC"
	if isWhole(arc) {
		kind = "CIRCLE"
	}
	w.entity(kind, "AcDbCircle", layer, func() {
		w.point(10, inPlane(plane, arc.Center))
		w.real(40, arc.U.Len())
		w.extrusion(normal)
		if kind == "ARC" {
			w.class("AcDbArc")
			w.real(50, math.Mod(from*180/math.Pi+360, 360))
			w.real(51, math.Mod((from+math.Abs(arc.Sweep))*180/math.Pi+360, 360))
		}
	})
}

func (w *writer) ellipse(arc curve.Arc, layer string) {
	if arc.Sweep < 0 {
		arc.V, arc.From, arc.Sweep = arc.V.Scale(-1), -arc.From, -arc.Sweep
	}
	// The major axis is at the angle where the distance from the centre is greatest.
	shift := math.Atan2(2*arc.U.Dot(arc.V), arc.U.Dot(arc.U)-arc.V.Dot(arc.V)) / 2
	sin, cos := math.Sincos(shift)
	major, minor := arc.U.Scale(cos).Add(arc.V.Scale(sin)), arc.V.Scale(cos).Sub(arc.U.Scale(sin))
	from := math.Mod(math.Mod(arc.From-shift, 2*math.Pi)+2*math.Pi, 2*math.Pi)
	w.entity("ELLIPSE", "AcDbEllipse", layer, func() {
		w.point(10, arc.Center)
		w.point(11, major)
		w.extrusion(major.Cross(minor).Unit())
		w.real(40, minor.Len()/major.Len())
		w.real(41, from)
		w.real(42, from+arc.Sweep)
	})
}

func (w *writer) spline(s curve.NURBS, layer string) {
	const rational = 4
	w.entity("SPLINE", "AcDbSpline", layer, func() {
		w.integer(70, rational*min(len(s.Weights), 1))
		w.integer(71, s.Degree)
		w.integer(72, len(s.Knots))
		w.integer(73, len(s.Control))
		w.integer(74, 0)
		for _, knot := range s.Knots {
			w.real(40, knot)
		}
		for _, weight := range s.Weights {
			w.real(41, weight)
		}
		for _, p := range s.Control {
			w.point(10, p)
		}
	})
}

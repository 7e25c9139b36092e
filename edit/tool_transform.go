package edit

import (
	"fmt"
	"math"

	"github.com/graze/graze"
	"github.com/graze/graze/geom"
)

// With Shift, angles and factors are multiples of these.
const (
	angleStep  = math.Pi / 12
	factorStep = 0.125
)

// transformTool moves, rotates or scales the selection. That may be millions of
// lines, so the drag is a preview, and the scene changes once, on release.
type transformTool struct {
	grip
	kind   Tool
	began  *graze.Scene
	pivot  geom.Vec3
	axis   geom.Vec3 // of a rotation: a unit vector
	motion motion
}

// A motion is an affine map, given as how far it takes each point: by shift, and
// by the columns times the point's offset from the pivot. What it leaves alone,
// such as Z in a turn about Z, then keeps its bits.
type motion struct {
	shift, pivot geom.Vec3
	columns      [3]geom.Vec3
}

var unitAxes = [3]geom.Vec3{{X: 1}, {Y: 1}, {Z: 1}}

// about returns the motion that keeps a pivot, and displaces offsets from it.
func about(pivot geom.Vec3, displace func(offset geom.Vec3) geom.Vec3) motion {
	return motion{pivot: pivot, columns: [3]geom.Vec3{displace(unitAxes[0]), displace(unitAxes[1]), displace(unitAxes[2])}}
}

func (m *motion) linear(d geom.Vec3) geom.Vec3 {
	return m.columns[0].Scale(d.X).Add(m.columns[1].Scale(d.Y)).Add(m.columns[2].Scale(d.Z))
}

// under returns the motion in the coordinates of a geometry with a world matrix.
func (m *motion) under(world geom.Mat4) geom.Mat4 {
	local := geom.Translation(localShift(world, m.shift.Add(m.linear(world.Point(geom.Vec3{}).Sub(m.pivot)))))
	for i, axis := range unitAxes {
		column := axis.Add(localShift(world, m.linear(world.Direction(axis))))
		local[4*i], local[4*i+1], local[4*i+2] = column.X, column.Y, column.Z
	}
	return local
}

func (t *transformTool) handle(c *Controller, e Event) (phase, error) {
	if c.phase == idle {
		if e.Kind == Press && t.grab(c, e) {
			return holding, nil
		}
		return idle, nil
	}
	if e.Kind != Move && e.Kind != Release {
		return holding, nil
	}
	point := t.pull(c, e.At, func(e graze.Element) bool { return c.selection.has(lineOf(e)) })
	switch t.kind {
	case ToolRotate:
		t.rotate(point, e.Shift)
	case ToolScale:
		t.scale(point, c.Options.Constraint, e.Shift)
	default:
		t.motion.shift = point.Sub(t.drag.start)
	}
	if e.Kind == Move {
		return holding, nil
	}
	return idle, t.drop(c)
}

func (t *transformTool) grab(c *Controller, e Event) bool {
	hit := c.hovered()
	if !editable(hit) {
		return false
	}
	if !c.selection.has(lineOf(hit.Element)) {
		c.selection.click(hit, e.Shift)
	}
	// Held by a vertex, the selection can be snapped exactly onto another.
	point := c.onGround(hit.Hit)
	if vertex := hoveredVertex(c, hit); vertex != nil {
		point = vertex.Point
	}
	t.grip, t.began = c.grip(point, e.At), c.doc.scene.Clone()
	if t.kind == ToolMove {
		return true
	}
	t.pivot = c.pivot()
	if t.kind == ToolRotate {
		t.axis = c.rotationAxis(t.pivot)
		t.drag = Grab(c.cam, point, e.At, planeAcross(t.axis))
	}
	// So near the pivot, every pixel would be a leap.
	return c.pixelsTo(t.pivot, t.drag.aim(e.At)) > slop
}

// pivot returns the host's, or else the middle of the box round the selection.
func (c *Controller) pivot() geom.Vec3 {
	if c.Options.Pivot != nil {
		return *c.Options.Pivot
	}
	box := geom.EmptyBox()
	var vertices []geom.Vec3
	for id, run := range byShape(c.selection.lines) {
		shape, _ := c.doc.scene.Shape(id)
		world, _ := c.doc.scene.World(id)
		for _, l := range run {
			vertices = shape.Geometry.AppendLine(vertices[:0], l.Line)
			for _, v := range vertices {
				box = box.Extend(world.Point(v))
			}
		}
	}
	return box.Min.Add(box.Max).Scale(0.5)
}

func (c *Controller) rotationAxis(pivot geom.Vec3) geom.Vec3 {
	switch constraint := c.Options.Constraint.(type) {
	case Plane:
		return constraint.normal()
	case Axis:
		return constraint.Direction.Unit()
	}
	if c.Options.Surface != nil {
		_, up := c.Options.Surface.Height(pivot)
		return up
	}
	return c.cam.Forward()
}

func planeAcross(axis geom.Vec3) Plane {
	u := axis.Cross(unitAxes[0])
	if other := axis.Cross(unitAxes[1]); other.Len() > u.Len() {
		u = other
	}
	return Plane{U: u, V: axis.Cross(u)}
}

func (t *transformTool) rotate(point geom.Vec3, stepped bool) {
	across := func(d geom.Vec3) geom.Vec3 { return d.Sub(t.axis.Scale(d.Dot(t.axis))) }
	from, to := across(t.drag.start.Sub(t.pivot)).Unit(), across(point.Sub(t.pivot)).Unit()
	angle := math.Atan2(from.Cross(to).Dot(t.axis), from.Dot(to))
	if stepped {
		angle = angleStep * math.Round(angle/angleStep)
	}
	if math.IsNaN(angle) {
		return
	}
	sin, cos := math.Sincos(angle)
	if min(math.Abs(sin), math.Abs(cos)) < 0x1p-50 { // quarter turns are exact
		sin, cos = math.Round(sin), math.Round(cos)
	}
	t.motion = about(t.pivot, func(d geom.Vec3) geom.Vec3 { return across(d).Scale(cos - 1).Add(t.axis.Cross(d).Scale(sin)) })
}

// scale acts in the directions that the constraint allows. It never passes through zero.
func (t *transformTool) scale(point geom.Vec3, constraint Constraint, stepped bool) {
	allowed := func(d geom.Vec3) geom.Vec3 {
		if constraint == nil {
			return d
		}
		return constraint.nearest(geom.Vec3{}, d)
	}
	arm := allowed(t.drag.start.Sub(t.pivot))
	growth := point.Sub(t.drag.start).Dot(arm.Unit()) / arm.Len()
	if stepped {
		growth = factorStep * math.Round(growth/factorStep)
	}
	if growth > -1 && !math.IsInf(growth, 0) {
		t.motion = about(t.pivot, func(d geom.Vec3) geom.Vec3 { return allowed(d).Scale(growth) })
	}
}

func (t *transformTool) drop(c *Controller) error {
	var rewrites []*rewrite
	for id, run := range byShape(c.selection.lines) {
		if err := c.doc.unchangedSince(t.began, id); err != nil {
			return err
		}
		world, _ := c.doc.scene.World(id)
		local := t.motion.under(world)
		if local == geom.Identity() {
			continue
		}
		r := c.doc.rewrite(id)
		for _, l := range run {
			p, err := t.transformed(c, r.before.path(l.Line), world, local)
			if err != nil {
				return fmt.Errorf("edit: shape %d: line %d: %w", id, l.Line, err)
			}
			r.set(l.Line, p)
		}
		rewrites = append(rewrites, r)
	}
	return c.perform(rewrites...)
}

func (t *transformTool) transformed(c *Controller, old path, world, local geom.Mat4) (path, error) {
	p, held := old, geom.Vec3{X: math.NaN()}
	p.Path = old.Transformed(local)
	for i, v := range old.Vertices {
		if t.kind == ToolMove && world.Point(v) == t.drag.start { // a sum would round, and miss the snap
			p.Vertices[i] = c.joinedPoint(world, v, t.point)
			held = world.Point(p.Vertices[i])
		}
	}
	if c.Options.Surface == nil || c.Options.Constraint != nil && t.kind == ToolMove {
		return p, nil
	}
	return c.keepingHeights(&p, &old, world, held)
}

func (t *transformTool) show(c *Controller, u *Update) {
	if c.phase == idle {
		u.Hover = c.hovered()
	}
	u.Offset, u.Snap = t.motion.shift, t.snap
	if c.phase != idle && t.kind != ToolMove {
		u.Transform, u.Pivot = new(t.motion.under(geom.Identity())), new(t.pivot)
	}
}

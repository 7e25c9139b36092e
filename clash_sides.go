package graze

import (
	"fmt"

	"github.com/graze/graze/geom"
)

// A clashSide is what is checked on one side of a clash.
type clashSide struct {
	lines, points   int
	rows, triangles int // rows are segments and points
	meshes          []sideMesh
	hasMesh         map[ID]bool
	lastLine        lineID
}

type sideMesh struct {
	*entry
	triangles int // of which the filter leaves something
}

func (s *clashSide) add(e *candidate) {
	switch {
	case e.kind == KindTriangle:
		if len(s.meshes) == 0 || s.meshes[len(s.meshes)-1].id != e.shape.id {
			s.meshes, s.hasMesh[e.shape.id] = append(s.meshes, sideMesh{entry: e.shape}), true
		}
		s.meshes[len(s.meshes)-1].triangles++
		s.triangles++
		return
	case e.kind == KindPoint:
		s.points++
	case e.lineID() != s.lastLine:
		s.lines, s.lastLine = s.lines+1, e.lineID()
	}
	s.rows++
}

// countSides fills in the two sides, and what the summary says of them. It also
// reports whether a long line of side A would be in the way of its own searches.
func (c *clash) countSides() {
	c.a.hasMesh, c.b.hasMesh = map[ID]bool{}, map[ID]bool{}
	sum, linesLeftOut := &c.summary, map[lineID]bool{}
	count := func(e *candidate, side *clashSide, kinds Kind, leftOutBefore bool) {
		switch {
		case e.kind&kinds != 0:
			side.add(e)
			sum.HasRadii = sum.HasRadii || e.radius > 0
		case leftOutBefore:
		case e.kind == KindPoint:
			sum.Points++
		case e.kind == KindTriangle:
			sum.Triangles++
		case !linesLeftOut[e.lineID()]:
			sum.Lines, linesLeftOut[e.lineID()] = sum.Lines+1, true
		}
	}
	c.scene.members(&c.poll, &c.A, func(e *candidate) bool {
		count(e, &c.a, c.KindsA, false)
		return true
	})
	if !c.oneScene {
		clear(linesLeftOut)
	}
	c.sceneB.members(&c.poll, &c.B, func(e *candidate) bool {
		leftOutOfBoth := c.oneScene && e.kind&(c.KindsA|c.KindsB) == 0
		count(e, &c.b, c.KindsB, leftOutOfBoth && c.A.passes(e, c.A.kinds()) && member{e, &c.A}.remains())
		return true
	})
	sum.LinesA, sum.PointsA, sum.MeshesA = c.a.lines, c.a.points, len(c.a.meshes)
	sum.LinesB, sum.PointsB, sum.MeshesB = c.b.lines, c.b.points, len(c.b.meshes)
}

// checkSides refuses a side that is empty, or has a mesh that should be a solid and is not.
func (c *clash) checkSides() error {
	check := func(name string, side *clashSide, kinds Kind) error {
		switch {
		case side.rows+side.triangles > 0:
		case kinds&^KindLine == 0:
			return fmt.Errorf("graze: side %s has %w", name, ErrNoLines)
		default:
			return fmt.Errorf("graze: side %s has %w, nor anything else of the kinds asked for", name, ErrNoLines)
		}
		for _, mesh := range side.meshes {
			if c.Solid && !mesh.geometry.isSolid() {
				return mesh.openError()
			}
		}
		return nil
	}
	if err := check("A", &c.a, c.KindsA); err != nil {
		return err
	}
	return check("B", &c.b, c.KindsB)
}

// bounds returns the least box around a mesh in the world, whatever the filter leaves of it.
func (m sideMesh) bounds() geom.Box {
	box := geom.EmptyBox()
	for i := range m.geometry.faces {
		t := m.triangle(i)
		box = box.Extend(t.A).Extend(t.B).Extend(t.C)
	}
	return box
}

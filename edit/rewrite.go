package edit

import (
	"errors"
	"fmt"
	"maps"
	"slices"

	"github.com/graze/graze"
	"github.com/graze/graze/geom"
)

// A rewrite gathers changes to some of a shape's lines, so that they are made at once.
type rewrite struct {
	revision
	count int // of lines, with those added
	paths map[int]path
	moves []vertexMove
}

// A vertexMove is a change that costs nothing in proportion to its line.
type vertexMove struct {
	line, vertex int
	to           geom.Vec3
}

// rewrite starts on a shape that the scene has.
func (d *document) rewrite(id graze.ID) *rewrite {
	now := d.version(id)
	r := &rewrite{revision: revision{id: id, before: now, after: now}, count: now.shape.Geometry.Lines(), paths: map[int]path{}}
	r.after.origins, r.after.traces = map[int]Origin{}, map[int]Trace{}
	maps.Copy(r.after.origins, now.origins)
	maps.Copy(r.after.traces, now.traces)
	return r
}

// set replaces a line. A path without vertices erases it.
func (r *rewrite) set(line int, p path) {
	r.paths[line] = p
	_, traced := r.before.traces[line]
	switch {
	case len(p.Vertices) == 0:
		delete(r.after.origins, line)
		delete(r.after.traces, line)
	case traced || p.trace.renumbers(line):
		r.after.traces[line] = p.trace
	}
}

// split replaces a line by some stretches of it, given in order. The first keeps
// the line's number.
func (r *rewrite) split(line int, whole *path, kept []stretch) {
	if len(kept) == 1 && kept[0] == whole.whole() {
		return
	}
	// A closed line has no ends, so the stretches that meet at its start are one.
	_, isPiece := r.before.origins[line]
	last := len(kept) - 1
	if last > 0 && !isPiece && r.before.shape.Geometry.Closed(line) && kept[0].from == 0 && kept[last].to == whole.whole().to {
		kept[last].to += kept[0].to
		kept = kept[1:]
	}
	r.set(line, path{})
	for i, s := range kept {
		if i > 0 {
			line = r.count
			r.count++
		}
		part := whole.part(s)
		r.set(line, part)
		r.after.origins[line] = Origin{part.trace.Line, part.trace.At[0], part.trace.At[part.last()]}
	}
}

// write makes all of the rewrites or none, and returns those that changed anything.
func (d *document) write(rewrites []*rewrite) ([]revision, error) {
	var step []revision
	for _, r := range rewrites {
		if len(r.paths) == 0 && len(r.moves) == 0 {
			continue
		}
		err := r.write(d.scene)
		step = append(step, r.revision)
		if err != nil {
			return nil, fmt.Errorf("edit: %w", errors.Join(err, d.takeBack(step)))
		}
	}
	d.report(step...)
	return step, nil
}

// write changes the scene. A shape left with no vertices and no children goes.
func (r *rewrite) write(scene *graze.Scene) error {
	r.lines = slices.Sorted(maps.Keys(r.paths))
	edits := make([]graze.LineEdit, len(r.lines))
	for i, line := range r.lines {
		p := r.paths[line]
		edits[i] = graze.LineEdit{Line: line, Path: p.Path, Radii: p.radii}
		r.built += len(p.Vertices)
	}
	if len(edits) > 0 {
		if err := scene.SetLines(r.id, edits...); err != nil {
			return err
		}
	}
	for _, m := range r.moves {
		if err := scene.MoveVertex(r.id, m.line, m.vertex, m.to); err != nil {
			return err
		}
		r.lines = append(r.lines, m.line)
	}
	slices.Sort(r.lines)
	r.lines = slices.Compact(r.lines)
	r.after.shape, _ = scene.Shape(r.id)
	if r.built > 0 || len(r.moves) > 0 || hasVertices(r.after.shape.Geometry) || len(scene.Children(r.id)) > 0 {
		return nil
	}
	r.after = version{}
	return scene.Remove(r.id)
}

func hasVertices(g *graze.Geometry) bool {
	for line := range g.Lines() {
		if len(g.AppendLine(nil, line)) > 0 {
			return true
		}
	}
	return false
}

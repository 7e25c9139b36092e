package edit

import (
	"cmp"
	"iter"
	"slices"

	"github.com/graze/graze"
	"github.com/graze/graze/geom"
)

// Selection returns a copy of the selected lines, ordered by shape and line.
func (c *Controller) Selection() []LineID {
	c.selection.prune(c.doc.scene)
	return slices.Clone(c.selection.lines)
}

// SetSelection cancels any gesture and selects the given lines, in any order. It
// leaves out repeats, lines without vertices, and those that the scene lacks.
func (c *Controller) SetSelection(lines []LineID) Update {
	if !c.keepsDrawing() {
		c.cancel()
	}
	c.selection.set(existing(c.doc.scene, slices.Clone(lines)))
	return c.update()
}

// A selection is a sorted set of lines. Its slice is replaced, never written.
type selection struct {
	lines   []LineID
	changed bool
}

func compareLines(a, b LineID) int {
	return cmp.Or(cmp.Compare(a.Shape, b.Shape), cmp.Compare(a.Line, b.Line))
}

// set takes over a slice in any order.
func (s *selection) set(lines []LineID) {
	slices.SortFunc(lines, compareLines)
	lines = slices.Compact(lines)
	if !slices.Equal(lines, s.lines) {
		s.lines, s.changed = slices.Clip(lines), true
	}
}

// choose is set, or with extend adds the lines to those selected.
func (s *selection) choose(lines []LineID, extend bool) {
	if extend {
		lines = slices.Concat(s.lines, lines)
	}
	s.set(lines)
}

func (s *selection) has(line LineID) bool {
	_, found := slices.BinarySearchFunc(s.lines, line, compareLines)
	return found
}

// click acts on a click on a hit, which may be nil.
func (s *selection) click(hit *graze.PickHit, extend bool) {
	switch {
	case !editable(hit):
		s.choose(nil, extend)
	case extend && s.has(lineOf(hit.Element)):
		s.set(slices.DeleteFunc(slices.Clone(s.lines), func(l LineID) bool { return l == lineOf(hit.Element) }))
	default:
		s.choose([]LineID{lineOf(hit.Element)}, extend)
	}
}

// prune drops the lines that are gone.
func (s *selection) prune(scene *graze.Scene) { s.set(existing(scene, slices.Clone(s.lines))) }

// existing keeps, in place, the lines that have vertices in the scene.
func existing(scene *graze.Scene, lines []LineID) []LineID {
	kept := lines[:0]
	var vertices []geom.Vec3
	for id, run := range byShape(lines) {
		shape, _ := scene.Shape(id)
		for _, l := range run {
			if l.Line < 0 || l.Line >= shape.Geometry.Lines() {
				continue
			}
			vertices = shape.Geometry.AppendLine(vertices[:0], l.Line)
			if len(vertices) > 0 {
				kept = append(kept, l)
			}
		}
	}
	return kept
}

// byShape yields each run of lines that are in one shape.
func byShape(lines []LineID) iter.Seq2[graze.ID, []LineID] {
	return func(yield func(graze.ID, []LineID) bool) {
		for start, end := 0, 0; start < len(lines); start = end {
			for end < len(lines) && lines[end].Shape == lines[start].Shape {
				end++
			}
			if !yield(lines[start].Shape, lines[start:end]) {
				return
			}
		}
	}
}

func (c *Controller) deleteSelection() error {
	var rewrites []*rewrite
	for id, run := range byShape(c.selection.lines) {
		r := c.doc.rewrite(id)
		for _, l := range run {
			if c.Options.KeepHidden {
				p := r.before.path(l.Line)
				r.split(l.Line, &p, c.hiddenParts(l, &p))
			} else {
				r.set(l.Line, path{})
			}
		}
		rewrites = append(rewrites, r)
	}
	if err := c.perform(rewrites...); err != nil {
		return err
	}
	c.selection.set(nil)
	return nil
}

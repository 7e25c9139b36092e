package document

import (
	"fmt"
	"slices"

	"github.com/graze/graze/format/model"
	"github.com/graze/graze/geom"
)

// A Where is a condition on attributes, in the language of expr-lang/expr.
// [Criteria.Resolve] evaluates it, once for each segment and triangle, and it then
// keeps nothing of any other files.
type Where struct {
	text string
	// holds is set by resolve.
	holds map[partKey]segmentSet
}

// A partKey names a part apart from any document.
type partKey struct {
	model *model.Model
	mesh  *model.Mesh
}

func (p *Part) key() partKey { return partKey{p.Model, p.Mesh} }

// ParseWhere checks the syntax of a condition.
func ParseWhere(text string) (*Where, error) {
	_, err := parseCondition(text)
	return &Where{text: text}, err
}

// String returns the condition as it was written.
func (w *Where) String() string { return w.text }

// Keeps reports whether the condition holds for a segment. A nil Where keeps
// everything, and any keeps the lines that were drawn.
func (w *Where) Keeps(p Provenance, segment int) bool {
	if w == nil || p.Part == nil {
		return true
	}
	at := p.position(segment, 0, geom.Vec3{})
	return w.holds[p.Part.key()].has(p.Part.row(at.line, at.segment))
}

// KeepsNothing reports whether a resolved condition holds nowhere.
func (w *Where) KeepsNothing() bool {
	for _, set := range w.holds {
		if slices.Contains(set, true) {
			return false
		}
	}
	return true
}

// resolve returns the condition with its result for the files.
func (w *Where) resolve(files []File) (*Where, error) {
	c, err := compileCondition(w.text, Attributes(files))
	if err != nil {
		return nil, err
	}
	resolved := &Where{w.text, map[partKey]segmentSet{}}
	for _, file := range files {
		for _, part := range file.parts() {
			resolved.holds[part.key()], err = part.evaluate(c)
			if err != nil {
				return nil, fmt.Errorf("%s: %w", file.Name, err)
			}
		}
	}
	return resolved, nil
}

func (p *Part) evaluate(c *condition) (segmentSet, error) {
	readers, values := make([]func(position) model.Value, len(c.names)), make([]model.Value, len(c.names))
	for i, name := range c.names {
		readers[i] = p.reader(name)
	}
	set, holds, stale := p.newSegmentSet(), false, true
	for line := range p.lines() {
		for segment := range p.segments(line) {
			at := p.middle(line, segment)
			for i, read := range readers {
				v := read(at)
				stale, values[i] = stale || v != values[i], v
			}
			if stale { // values come in long runs
				result, err := c.evaluate(values)
				if err != nil {
					return nil, fmt.Errorf("%s: %w", p.provenance(line).describe(segment), err)
				}
				holds, stale = result == isTrue, false
			}
			set[p.row(line, segment)] = holds
		}
	}
	return set, nil
}

package graze

import (
	"fmt"

	"github.com/graze/graze/geom"
)

// Nothing here recurses, so a hierarchy can be as deep as it is large.

// link makes e, which is not yet in the scene, its parent's first child.
func (s *Scene) link(e *entry) {
	e.previous, e.next = 0, 0
	s.relink(e.parent, func(parent *entry) { e.next, parent.firstChild = parent.firstChild, e.id })
	s.relink(e.next, func(next *entry) { next.previous = e.id })
}

// unlink takes e out of its parent's list of children.
func (s *Scene) unlink(e *entry) {
	if e.previous == 0 {
		s.relink(e.parent, func(parent *entry) { parent.firstChild = e.next })
	}
	s.relink(e.previous, func(previous *entry) { previous.next = e.next })
	s.relink(e.next, func(next *entry) { next.previous = e.previous })
}

// relink changes the links of a shape, if id is not zero.
func (s *Scene) relink(id ID, change func(*entry)) {
	if id != 0 {
		e := s.shapes.get(id).copy()
		change(e)
		s.shapes.set(s.token(), id, e)
	}
}

// descends reports whether e, which may be nil, is the ancestor or lies below it.
func (s *Scene) descends(e, ancestor *entry) bool {
	for e != nil && e != ancestor && ancestor.firstChild != 0 {
		e = s.shapes.get(e.parent)
	}
	return e == ancestor
}

// descendantsAfter returns new entries for the descendants that change when
// fresh replaces old.
func (s *Scene) descendantsAfter(old, fresh *entry) ([]*entry, error) {
	if old.firstChild == 0 || old.shown == fresh.shown && sameMatrix(old.world, fresh.world) {
		return nil, nil
	}
	family := []*entry{fresh}
	for i := 0; i < len(family); i++ {
		for id := family[i].firstChild; id != 0; {
			child := s.shapes.get(id).copy()
			if err := child.inherit(family[i]); err != nil {
				return nil, fmt.Errorf("descendant %d: %w", id, err)
			}
			family, id = append(family, child), child.next
		}
	}
	return family[1:], nil
}

func sameMatrix(a, b *geom.Mat4) bool { return a == b || a != nil && b != nil && *a == *b }

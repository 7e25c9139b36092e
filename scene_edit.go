package graze

import (
	"errors"
	"fmt"

	"github.com/graze/graze/geom"
)

// ErrNoShape is wrapped by the error for an ID that the scene does not have.
var ErrNoShape = errors.New("no such shape")

func shapeError(id ID, err error) error {
	if err == nil {
		return nil
	}
	return fmt.Errorf("graze: shape %d: %w", id, err)
}

// Add puts a shape in the scene and returns its ID.
func (s *Scene) Add(shape Shape) (ID, error) {
	id := ID(s.ids().Add(1))
	if err := s.apply(nil, id, &shape); err != nil {
		return 0, fmt.Errorf("graze: new shape: %w", err)
	}
	return id, nil
}

// Restore puts a shape back under an ID that the scene or one of its clones
// once issued and that the scene does not have now. It undoes a Remove, one
// shape at a time, parents first.
func (s *Scene) Restore(id ID, shape Shape) error {
	switch {
	case id == 0 || uint64(id) > s.ids().Load():
		return shapeError(id, errors.New("this ID was never issued"))
	case s.shapes.get(id) != nil:
		return shapeError(id, errors.New("it is in the scene already"))
	}
	return shapeError(id, s.apply(nil, id, &shape))
}

// Remove takes a shape and all its descendants out of the scene.
func (s *Scene) Remove(id ID) error {
	e := s.shapes.get(id)
	if e == nil {
		return shapeError(id, ErrNoShape)
	}
	s.unlink(e)
	for doomed := append(make([]*entry, 0, 8), e); len(doomed) > 0; {
		e, doomed = doomed[len(doomed)-1], doomed[:len(doomed)-1]
		for child := e.firstChild; child != 0; child = doomed[len(doomed)-1].next {
			doomed = append(doomed, s.shapes.get(child))
		}
		s.replace(e, nil, nil)
	}
	return nil
}

// Set replaces everything about a shape but its ID and its children.
func (s *Scene) Set(id ID, shape Shape) error {
	return s.change(id, func(Shape) Shape { return shape })
}

// SetGeometry replaces a shape's geometry.
func (s *Scene) SetGeometry(id ID, g *Geometry) error {
	return s.change(id, func(shape Shape) Shape { shape.Geometry = g; return shape })
}

// SetTransform replaces a shape's transform. Its descendants move with it.
func (s *Scene) SetTransform(id ID, m geom.Mat4) error {
	return s.change(id, func(shape Shape) Shape { shape.Transform = m; return shape })
}

// SetParent gives a shape another parent, or none for 0. Its transform stays
// the same, and is now relative to the new parent. A cycle is an error.
func (s *Scene) SetParent(id, parent ID) error {
	return s.change(id, func(shape Shape) Shape { shape.Parent = parent; return shape })
}

// SetHidden hides or shows a shape, and with it its descendants.
func (s *Scene) SetHidden(id ID, hidden bool) error {
	return s.change(id, func(shape Shape) Shape { shape.Hidden = hidden; return shape })
}

func (s *Scene) change(id ID, edited func(Shape) Shape) error {
	old := s.shapes.get(id)
	if old == nil {
		return shapeError(id, ErrNoShape)
	}
	shape := edited(old.shape())
	return shapeError(id, s.apply(old, id, &shape))
}

// apply makes shape the scene's entry for id, in place of old, which may be
// nil. It works out every consequence before it changes anything.
func (s *Scene) apply(old *entry, id ID, shape *Shape) error {
	fresh, err := newEntry(id, shape)
	if err != nil {
		return err
	}
	parent := s.shapes.get(fresh.parent)
	if parent == nil && fresh.parent != 0 {
		return fmt.Errorf("parent %d: %w", fresh.parent, ErrNoShape)
	}
	if err := fresh.inherit(parent); err != nil {
		return err
	}
	if old == nil {
		s.link(fresh)
		s.replace(nil, fresh, nil)
		return nil
	}

	fresh.firstChild, fresh.previous, fresh.next = old.firstChild, old.previous, old.next
	reparented := fresh.parent != old.parent
	if reparented && s.descends(parent, old) {
		return fmt.Errorf("parent %d is the shape itself or one of its descendants", fresh.parent)
	}
	descendants, err := s.descendantsAfter(old, fresh)
	if err != nil {
		return err
	}
	if reparented {
		s.unlink(old)
		s.link(fresh)
	}
	s.replace(old, fresh, nil)
	for _, e := range descendants {
		s.replace(s.shapes.get(e.id), e, nil)
	}
	return nil
}

package graze

import (
	"iter"

	"github.com/graze/graze/internal/bvh"
)

const (
	radixBits = 5
	radix     = 1 << radixBits
)

// A shapeMap maps IDs to entries. It is a radix tree that copies on write, by the
// same token as the index; branches vanish as they empty.
type shapeMap struct {
	root  *branch
	shift uint // of an ID, to its digit in the root
	count int
}

type branch struct {
	edit    *bvh.Edit
	used    int
	below   [radix]*branch
	entries [radix]*entry // in the lowest branches
}

func (m *shapeMap) get(id ID) *entry {
	b := m.root
	if id>>m.shift >= radix {
		return nil
	}
	for shift := m.shift; b != nil; shift -= radixBits {
		if shift == 0 {
			return b.entries[id%radix]
		}
		b = b.below[id>>(shift&63)%radix]
	}
	return nil
}

// set stores e under id; nil deletes.
func (m *shapeMap) set(edit *bvh.Edit, id ID, e *entry) {
	for ; id>>m.shift >= radix; m.shift += radixBits {
		if m.root != nil {
			m.root = &branch{edit: edit, used: 1, below: [radix]*branch{m.root}}
		}
	}
	m.root = m.setUnder(m.root, m.shift, edit, id, e)
}

func (m *shapeMap) setUnder(b *branch, shift uint, edit *bvh.Edit, id ID, e *entry) *branch {
	if b == nil {
		b = &branch{edit: edit}
	} else if b.edit != edit {
		b = new(*b)
		b.edit = edit
	}
	if digit := id >> shift % radix; shift == 0 {
		added := store(&b.entries[digit], e)
		b.used += added
		m.count += added
	} else {
		b.used += store(&b.below[digit], m.setUnder(b.below[digit], shift-radixBits, edit, id, e))
	}
	if b.used == 0 {
		return nil
	}
	return b
}

// store assigns a slot, and returns the change in the number of full slots.
func store[T any](slot **T, value *T) (added int) {
	if *slot != nil {
		added--
	}
	*slot = value
	if value != nil {
		added++
	}
	return added
}

// all yields the entries in order of ID.
func (m *shapeMap) all() iter.Seq[*entry] {
	return func(yield func(*entry) bool) { m.root.each(yield) }
}

func (b *branch) each(yield func(*entry) bool) bool {
	if b == nil {
		return true
	}
	for digit, e := range &b.entries {
		if e != nil && !yield(e) || !b.below[digit].each(yield) {
			return false
		}
	}
	return true
}

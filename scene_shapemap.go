package graze

import (
	"iter"

	"github.com/graze/graze/internal/bvh"
)

const (
	tableBits  = 5
	tableWidth = 1 << tableBits
)

// A table maps IDs to entries. It is a radix tree that copies on write, by the
// same token as the index; branches vanish as they empty.
type table struct {
	root  *branch
	shift uint // of an ID, to its digit in the root
	count int
}

type branch struct {
	edit    *bvh.Edit
	used    int
	below   [tableWidth]*branch
	entries [tableWidth]*entry // in the lowest branches
}

func (t *table) get(id ID) *entry {
	b := t.root
	if id>>t.shift >= tableWidth {
		return nil
	}
	for shift := t.shift; b != nil; shift -= tableBits {
		if shift == 0 {
			return b.entries[id%tableWidth]
		}
		b = b.below[id>>(shift&63)%tableWidth]
	}
	return nil
}

// set stores e under id; nil deletes.
func (t *table) set(edit *bvh.Edit, id ID, e *entry) {
	for ; id>>t.shift >= tableWidth; t.shift += tableBits {
		if t.root != nil {
			t.root = &branch{edit: edit, used: 1, below: [tableWidth]*branch{t.root}}
		}
	}
	t.root = t.setUnder(t.root, t.shift, edit, id, e)
}

func (t *table) setUnder(b *branch, shift uint, edit *bvh.Edit, id ID, e *entry) *branch {
	if b == nil {
		b = &branch{edit: edit}
	} else if b.edit != edit {
		b = new(*b)
		b.edit = edit
	}
	if digit := id >> shift % tableWidth; shift == 0 {
		added := store(&b.entries[digit], e)
		b.used += added
		t.count += added
	} else {
		b.used += store(&b.below[digit], t.setUnder(b.below[digit], shift-tableBits, edit, id, e))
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
func (t *table) all() iter.Seq[*entry] {
	return func(yield func(*entry) bool) { t.root.each(yield) }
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

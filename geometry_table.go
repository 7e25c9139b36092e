package graze

import "github.com/graze/graze/internal/bvh"

// A table is an array whose copies can be changed cheaply. Its items stay in the
// slice that it was made from, and changed ones go in a radix tree above that,
// which copies on write. An item that is in neither is zero.
type table[T any] struct {
	base    []T
	changed *tableNode[T]
	shift   uint // of an index, to its digit in the root
}

type tableNode[T any] struct {
	edit  *bvh.Edit
	below [radix]*tableNode[T]
	items *[radix]T // in the lowest nodes
}

// at returns an item, which must not be written, or nil for one that was never set.
func (t *table[T]) at(index int) *T {
	i := uint(index)
	if n := t.changed; i>>t.shift < radix {
		for shift := t.shift; n != nil; shift -= radixBits {
			if shift == 0 {
				return &n.items[i%radix]
			}
			n = n.below[i>>(shift&63)%radix]
		}
	}
	if i < uint(len(t.base)) {
		return &t.base[i]
	}
	return nil
}

// get returns a copy of an item.
func (t *table[T]) get(i int) (item T) {
	if p := t.at(i); p != nil {
		item = *p
	}
	return item
}

// own returns an item that may be written for as long as the edit lasts.
func (t *table[T]) own(edit *bvh.Edit, i int) *T {
	for ; i>>t.shift >= radix; t.shift += radixBits {
		if t.changed != nil {
			t.changed = &tableNode[T]{edit: edit, below: [radix]*tableNode[T]{t.changed}}
		}
	}
	link := &t.changed
	for shift := t.shift; ; shift -= radixBits {
		n := *link
		if n == nil || n.edit != edit {
			n = t.copyNode(n, shift == 0, i)
			n.edit, *link = edit, n
		}
		if shift == 0 {
			return &n.items[i%radix]
		}
		link = &n.below[i>>shift%radix]
	}
}

// copyNode copies a node on the way to item i, or makes it for nil.
func (t *table[T]) copyNode(old *tableNode[T], lowest bool, i int) *tableNode[T] {
	n := new(tableNode[T])
	switch {
	case old != nil && lowest:
		n.items = new(*old.items)
	case old != nil:
		n.below = old.below
	case lowest:
		n.items = new([radix]T)
		copy(n.items[:], t.base[min(i-i%radix, len(t.base)):])
	}
	return n
}

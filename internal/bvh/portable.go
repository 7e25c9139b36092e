package bvh

import (
	"math"
	"unsafe"
)

// runPortable is the loop in plain Go. It goes depth first, and pauses at every
// record: the caller's float64 kernel tightens the limit more cheaply than an
// upper bound in scalar code would.
func (w *Walker) runPortable() {
	if w.root != 0 {
		w.open(w.root.node())
		w.root = 0
	}
	if w.loop == plainPick && w.limit < w.cone.limit && w.cone.limit > maxDepth {
		w.setCone(w.limit)
	}
	limit := int32(math.Float32bits(w.limit-w.near) | (lanes - 1))
	for w.count == 0 {
		if w.runs != 0 {
			w.openRun()
			continue
		}
		if w.height == 0 {
			w.finished = true
			return
		}
		w.height--
		key, parent := w.stack.keys[w.height], w.stack.parents[w.height].node()
		if key > limit {
			continue
		}
		if c := parent.children[key&(lanes-1)]; c.isNode() {
			w.open(c.node())
		} else {
			w.openPacket(parent, c)
		}
	}
}

// open stacks the branches of a node that are within the limit, the best on top.
func (w *Walker) open(n *node) {
	var keys [lanes]float32
	set := w.boxKeys(n, &keys)
	if set == 0 {
		return
	}
	entries, parents := (*[lanes]int32)(w.stack.keys[w.height:]), (*[lanes]address)(w.stack.parents[w.height:])
	count := 0
	for lane := range eachLane(set) {
		entry := int32(math.Float32bits(keys[lane]-w.near))&^(lanes-1) | int32(lane)
		// An insertion sort, without a branch on any key.
		for i := range count {
			entries[i], entry = max(entries[i], entry), min(entries[i], entry)
		}
		entries[count], parents[count] = entry, address(unsafe.Pointer(n))
		count++
	}
	w.height += uint32(count)
}

func (w *Walker) openPacket(parent *node, c child) {
	p := c.packet()
	w.packet = address(unsafe.Pointer(p))
	w.packetPad, w.packetHalfWidth = w.pad, w.halfWidth
	if w.loop >= generalPoint {
		w.packetPad, w.packetHalfWidth = w.pad+parent.radius*w.radiusScale, w.halfWidth+parent.halfWidth
	}
	if c.isBare() {
		w.records[0].keys[0] = w.near
		w.record(1, 0)
		return
	}
	for slot := 0; slot < w.tree.capacity() && *p.index(slot) != vacant; slot += lanes {
		keys := &w.records[w.count].keys
		set := w.packetKeys(p, slot, keys)
		if w.contents == Lines && set != 0 {
			for lane := range eachLane(set) {
				if p.rows[segmentsRow][lane] > 1 {
					w.runs |= 1 << lane
				}
			}
			set, w.runKeys = set&^w.runs, *keys
		}
		w.record(set, uint32(slot))
	}
}

// openRun tests the segments of the best run that waits.
func (w *Walker) openRun() {
	best := lowest(w.runs)
	for lane := range eachLane(w.runs) {
		if w.runKeys[lane] < w.runKeys[best] {
			best = lane
		}
	}
	if w.runKeys[best] > w.limit {
		w.runs = 0
		return
	}
	w.runs &^= 1 << best
	p := w.packet.packet()
	w.record(w.segmentKeys(w.tree.vertices(p, best), p.unit, &w.records[w.count].keys), inRun+uint32(best))
}

// record completes the next record, whose keys are set, unless it is empty.
func (w *Walker) record(set laneSet, slot uint32) {
	if set != 0 {
		r := &w.records[w.count]
		r.packet, r.set, r.slot = w.packet, set, slot
		w.count++
	}
}

package viewer

import (
	"encoding/binary"
	"math"

	"github.com/graze/graze/geom"
)

// Geometry goes to the page in binary messages of little-endian 32-bit words.
// The page keeps stores of numbered slots, and knows nothing of lines or shapes.
// A message is a store, a kind, a number and a body:
//
//	kind          number         body
//	kindVertices  first slot     for each: x y z radius, the rest of x y z, paint
//	kindPaints    first slot     for each: paint
//	kindStates    slots in use   for each run: first slot, count, state
//
// A coordinate is measured from the local origin, and is the sum of two float32.
const (
	storeScene  = 0
	storeSketch = 1

	kindVertices = 0
	kindStates   = 1
	kindPaints   = 2

	// messageBytes is where a run of vertices is split, to bound the browser's buffers.
	messageBytes = 4 << 20
)

// A state says what is drawn from a slot: the segment to the next slot, a point,
// or in the slots of meshes the triangle that starts there.
type state uint8

const (
	shown state = 1 << iota
	selected
	point
)

// A span is a run of slots.
type span struct{ first, count int }

func (s span) end() int { return s.first + s.count }

func (s span) has(slot int) bool { return slot >= s.first && slot < s.end() }

// An encoder gathers the messages for one store.
type encoder struct {
	store    uint32
	origin   geom.Vec3
	messages [][]byte
	kind     uint32 // of the last message
	next     int    // the slot that the last message would go on with; 0 for none
}

func appendWords(b []byte, words ...uint32) []byte {
	for _, w := range words {
		b = binary.LittleEndian.AppendUint32(b, w)
	}
	return b
}

func (e *encoder) begin(kind uint32, number int) {
	e.messages, e.kind, e.next = append(e.messages, appendWords(nil, e.store, kind, uint32(number))), kind, 0
}

func (e *encoder) append(words ...uint32) {
	last := &e.messages[len(e.messages)-1]
	*last = appendWords(*last, words...)
}

// reach makes the last message one of a kind that goes on with a slot.
func (e *encoder) reach(kind uint32, slot int) {
	if slot == 0 || slot != e.next || kind != e.kind || len(e.messages[len(e.messages)-1]) >= messageBytes {
		e.begin(kind, slot)
	}
	e.next = slot + 1
}

func (e *encoder) paint(slot int, paint paint) {
	e.reach(kindPaints, slot)
	e.append(uint32(paint))
}

func (e *encoder) vertex(slot int, p geom.Vec3, radius float64, paint paint) {
	e.reach(kindVertices, slot)
	bits := func(x float64) uint32 { return math.Float32bits(float32(x)) }
	rest := func(x float64) uint32 { return bits(x - float64(float32(x))) }
	p = p.Sub(e.origin)
	e.append(bits(p.X), bits(p.Y), bits(p.Z), bits(radius), rest(p.X), rest(p.Y), rest(p.Z), uint32(paint))
}

// states sends those that differ from old, or lie beyond it. Going first, it
// also tells the page how much room to make.
func (e *encoder) states(now, old []state) {
	e.begin(kindStates, len(now))
	for first := 0; first < len(now); {
		end := first + 1
		if first >= len(old) || now[first] != old[first] {
			for end < len(now) && now[end] == now[first] {
				end++
			}
			e.append(uint32(first), uint32(end-first), uint32(now[first]))
		}
		first = end
	}
}

// lineState returns the state of a shown line's slot.
func lineState(vertex, vertices int) state {
	switch {
	case vertices == 1:
		return shown | point
	case vertex == vertices-1:
		return 0
	}
	return shown
}

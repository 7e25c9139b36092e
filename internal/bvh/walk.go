package bvh

import (
	"cmp"
	"math"
	"slices"
	"unsafe"

	"github.com/graze/graze/geom"
)

// A Walker traverses a tree for a probe, and yields each primitive that may be
// within the limit. It is large, and meant to be used again and again.
type Walker struct {
	walk

	// Found is the primitive that Next has just reported.
	Found Found

	tree  *Tree
	given Limit // the last from the caller

	// These wait for the tree's other sites, if it has any.
	sites     []uint8 // the nearest last
	placement Placement
	probe     Probe
	sections  []geom.Plane
}

// A walk is all that a loop reads and writes. It has no pointers, so the
// assembly can keep one in its own frame.
type walk struct {
	query
	state
	scratch //nolint:unused // only the assembly reads it
	stack   stack
}

// A Found is a primitive that a walk could not rule out.
type Found struct {
	Ref
	// A and B are a segment's ends as stored, or both a point. They are nil
	// for a triangle or a bare leaf.
	A, B *geom.Vec3
}

// An address is a pointer into the tree being walked, which keeps it alive. As
// a number it needs no write barrier, and holds on to nothing afterwards.
type address uintptr

func (a *address) node() *node     { return *(**node)(unsafe.Pointer(a)) }
func (a *address) packet() *packet { return *(**packet)(unsafe.Pointer(a)) }
func (a *address) site() *site     { return *(**site)(unsafe.Pointer(a)) }

// state is all that a loop needs to go on from where it paused.
type state struct {
	root     address // to be opened first; 0 once it is
	site     address
	shelves  address // the tree's, or 0 if it is mixed
	contents Contents
	mixed    bool
	finished bool

	height uint32 // of the stack

	// The packet being tested, the traits that its parent gives it, and its runs
	// that are yet to be opened.
	packet                     address
	packetPad, packetHalfWidth float32
	runs                       laneSet
	runKeys                    [lanes]float32

	// A loop pauses once it has made this many records.
	pause, count uint32
	records      [maxRecords]record
}

// scratch is the assembly's own.
//
//nolint:unused // only the assembly reads it
type scratch struct {
	stackLimit int32         // the limit as the stack has it
	entries    [lanes]int32  // of the node being opened, on their way to the stack
	allowed    [lanes]uint32 // all bits set in the lanes that no plane has cut away
	spills     [24][lanes]float32
}

// A stack holds the branches that wait. An entry is the bits of a key less the
// query's near, with the lane in the lowest three, and the node that it is a lane of.
type stack struct {
	keys    [stackSize]int32
	parents [stackSize]address
}

const stackSize = lanes * maxHeight

// A record is some finds with their keys.
type record struct {
	keys [lanes]float32
	finds
}

// finds is up to eight primitives of one packet that passed their test.
type finds struct {
	packet address
	set    laneSet
	// slot is that of the first lane or, plus inRun, that of a run whose segments the lanes are.
	slot uint32
}

const (
	inRun = 32
	// bestRecords is how many a walk for the Best makes before it pauses. One packet adds at most three.
	bestRecords = 28
	maxRecords  = bestRecords + 4
)

// Start begins a walk of a tree that is not empty. What lies behind one of the
// planes does not count.
func (w *Walker) Start(t *Tree, place *Placement, p *Probe, planes []geom.Plane) {
	w.tree, w.sites, w.contents, w.mixed = t, w.sites[:0], t.contents, t.mixed
	w.shelves = address(unsafe.Pointer(unsafe.SliceData(t.shelves)))
	if len(t.sites) == 1 && t.roots[unbounded] == nil {
		w.enter(0, place, p, planes)
		return
	}
	distances := [len(t.roots)]float64{unbounded: math.Inf(1)}
	for i, root := range &t.roots {
		if root == nil {
			continue
		}
		w.sites = append(w.sites, uint8(i))
		if i != unbounded {
			center, _ := cmp.Or(place.Transform, &identity).center(&t.sites[i])
			distances[i] = norm1(center.Sub(p.Origin))
		}
	}
	slices.SortFunc(w.sites, func(a, b uint8) int { return cmp.Compare(distances[b], distances[a]) })
	w.placement, w.probe, w.sections = *place, *p, append(w.sections[:0], planes...)
	w.enterNextSite()
}

func (w *Walker) enterNextSite() {
	last := len(w.sites) - 1
	w.enter(w.sites[last], &w.placement, &w.probe, w.sections)
	w.sites = w.sites[:last]
}

func (w *Walker) enter(site uint8, place *Placement, p *Probe, planes []geom.Plane) {
	t := w.tree
	w.root, w.finished = address(unsafe.Pointer(t.roots[site])), false
	w.height, w.runs, w.count, w.pause = 0, 0, 0, 1
	w.limit, w.given.Gap = maxKey, math.NaN()
	if site == unbounded {
		w.setExhaustive()
		return
	}
	s := &t.sites[site]
	w.site = address(unsafe.Pointer(s))
	plain := place.Transform == nil && s.axes == nil && len(planes) == 0 && p.Skipped.Count == 0 && t.allOn(p.Layers) &&
		p.Measure != FromSegment && t.evenlyThick()
	switch {
	case plain && w.setPlain(t, s, place, p):
	case w.setGeneral(t, s, place, p, planes):
	default:
		w.setExhaustive()
	}
	if !t.allOn(p.Layers) {
		w.sureFrom = infinity
	}
	if w.sureFrom < infinity {
		w.pause = bestRecords
	}
}

// evenlyThick reports whether the greatest radius can serve for all leaves.
func (t *Tree) evenlyThick() bool { return float64(t.most.radius-t.least.radius) <= t.grain*t.scale/4 }

func (q *query) setExhaustive() {
	*q = query{loop: exhaustive, limit: maxKey, sureFrom: infinity}
}

// Next finds the next primitive, or reports false when there is none. The limit
// must not grow from one call to the next.
func (w *Walker) Next(l Limit) bool {
	for {
		if w.finished && w.count == 0 {
			if len(w.sites) == 0 {
				return false
			}
			w.enterNextSite()
		}
		if l != w.given && w.loop != exhaustive {
			w.given = l
			if key := w.key(l); key < w.limit {
				w.limit = key
			}
		}
		if w.count == 0 {
			w.run()
		}
		if w.count > 0 && w.takeBest() {
			return true
		}
	}
}

// takeBest moves the primitive with the least key from the last record to Found.
// It drops a record that has no more within the limit, and reports false if it had none.
func (w *Walker) takeBest() bool {
	r := &w.records[(w.count-1)%maxRecords]
	lane := lowest(r.set)
	if r.set&(r.set-1) != 0 {
		for other := range eachLane(r.set) {
			if r.keys[other] < r.keys[lane] {
				lane = other
			}
		}
	}
	r.set &^= 1 << lane
	within := r.keys[lane] <= w.limit
	if r.set == 0 || !within {
		w.count--
	}
	if !within {
		return false
	}

	w.tree.resolve(&w.Found, &r.finds, lane)
	return true
}

// resolve makes f the primitive in one lane of some finds.
func (t *Tree) resolve(f *Found, from *finds, lane int) {
	p, slot, segment := from.packet.packet(), int(from.slot)+lane, 0
	if from.slot >= inRun {
		slot, segment = int(from.slot-inRun), lane
	}
	f.Ref = t.ref(p, slot)
	f.Index += uint32(segment)
	if t.contents == Triangles {
		f.A, f.B = nil, nil
		return
	}
	f.A = vertexAfter(t.firstVertex(p, slot), segment)
	f.B = vertexAfter(f.A, min(t.segments(p, slot), 1))
}

// Stop lets go of the tree, so that an idle walker keeps no scene alive.
func (w *Walker) Stop() { w.tree, w.Found.A, w.Found.B = nil, nil, nil }

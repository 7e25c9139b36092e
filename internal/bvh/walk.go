package bvh

import (
	"cmp"
	"slices"
	"unsafe"

	"github.com/graze/graze/geom"
)

// A Walker traverses a tree for a probe, pausing at each primitive that may be
// within the limit. It keeps its buffers from one walk to the next.
type Walker struct {
	wave    wave
	descent descent
	aim     aim
	tree    *Tree
	vector  bool

	// These wait for the tree's other sites, if it has any.
	sites  []uint8 // the nearest last
	place  Placement
	probe  Probe
	planes []geom.Plane
}

// A Found is a primitive that a walk could not rule out.
type Found struct {
	Ref
	// A and B are a segment's ends as stored, or both a point. They are nil
	// for a bare leaf.
	A, B *geom.Vec3
}

// Start begins a walk of a tree that is not empty. What lies behind one of the
// planes does not count.
func (w *Walker) Start(t *Tree, place *Placement, p *Probe, planes []geom.Plane) {
	w.tree, w.sites = t, w.sites[:0]
	if len(t.origins) == 1 {
		w.enter(0, place, p, planes)
		return
	}
	var distances [maxSites]float64
	for site, origin := range t.origins {
		if place.Matrix != nil {
			origin = place.Matrix.Point(origin)
		}
		distances[site] = norm1(origin.Sub(p.Origin))
		if t.roots[site] != nil {
			w.sites = append(w.sites, uint8(site))
		}
	}
	slices.SortFunc(w.sites, func(a, b uint8) int { return cmp.Compare(distances[b], distances[a]) })
	w.place, w.probe, w.planes = *place, *p, append(w.planes[:0], planes...)
	w.enterNextSite()
}

func (w *Walker) enterNextSite() {
	last := len(w.sites) - 1
	w.enter(w.sites[last], &w.place, &w.probe, w.planes)
	w.sites = w.sites[:last]
}

func (w *Walker) enter(site uint8, place *Placement, p *Probe, planes []geom.Plane) {
	w.aim.set(w.tree, site, place, p, planes)
	w.vector = w.wave.start(w.tree.roots[site], &w.aim)
	if !w.vector {
		w.descent.start(w.tree.roots[site], &w.aim)
	}
}

// Next reports the next primitive, or false when there is none. The limit must
// not grow from one call to the next.
func (w *Walker) Next(l Limit, found *Found) bool {
	var n *node
	var lane, segment uint32
	for {
		if limit := w.aim.key(l); w.vector {
			n, lane, segment = w.nextInWave(limit)
		} else {
			n, lane, segment = w.descent.next(&w.aim, limit)
		}
		if n != nil {
			break
		}
		if len(w.sites) == 0 {
			return false
		}
		w.enterNextSite()
	}
	const size = unsafe.Sizeof(geom.Vec3{})
	lane %= fanout
	found.Ref = n.ref[lane]
	found.Segment += segment
	if first := n.child[lane]; n.run[lane] == 0 {
		found.A, found.B = (*geom.Vec3)(first), (*geom.Vec3)(first)
	} else {
		a := unsafe.Add(first, uintptr(segment)*size)
		found.A, found.B = (*geom.Vec3)(a), (*geom.Vec3)(unsafe.Add(a, size))
	}
	return true
}

// Stop lets go of the tree, so that an idle walker keeps no scene alive.
func (w *Walker) Stop() {
	w.tree = nil
	if !w.vector {
		w.descent.stop()
	}
}

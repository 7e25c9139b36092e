package graze

import (
	"math"

	"github.com/graze/graze/geom"
	"github.com/graze/graze/internal/bvh"
)

// A setTree is the index as one set of a Closest sees it: placed in the world,
// filtered, and unfolded only as far as the search goes. What is learnt by
// unfolding is kept, so no pair pays again for what a filter rejects.
type setTree struct {
	scene *Scene
	// axes are those of all boxes in both sets, or nil for the world's.
	axes *[3]geom.Vec3
	// heading is a unit vector towards the other set, or zero. turns counts its changes.
	heading geom.Vec3
	turns   uint32
	// lessons counts the times that a subset's bounds may have shrunk.
	lessons int

	sites  []bvh.Site
	owners []*entry // of each site, or nil if its leaves name them
	groups subsetArena
	// Elements are many and soon done with, so only the latest are kept. They are
	// all dropped when there is no room, which starts a new batch.
	elements []subset
	figures  []figure
	batch    uint32
}

// A subset is one element of a set, or those in a subtree of the index.
type subset struct {
	// low and high are the corners of a box round the centre lines, with room for rounding.
	low, high geom.Vec3
	radius    float64 // the greatest
	// front is how far the centre lines reach along the heading, as of a turn.
	front       float64
	turn, batch uint32
	// first comes no later than any of the elements. If oneLine, they all share its line.
	first    tieOrder
	oneLine  bool
	unfolded bool
	empty    bool

	site     int32
	subtree  bvh.Subtree
	children []subset
	figure   *figure // of an element
}

// A tieOrder sorts elements as ties between them are broken.
type tieOrder struct {
	shape         ID
	line, segment uint32
}

func (c *candidate) tieOrder() tieOrder {
	return tieOrder{c.shape.id, uint32(c.line), uint32(c.segment)}
}

func (o tieOrder) sameLine(other tieOrder) bool {
	return o.shape == other.shape && o.line == other.line
}

func (o tieOrder) before(other tieOrder) bool {
	switch {
	case o.shape != other.shape:
		return o.shape < other.shape
	case o.line != other.line:
		return o.line < other.line
	}
	return o.segment < other.segment
}

const (
	// boundMargin, times the size of coordinates, exceeds the rounding of the
	// kernels, of what planes cut, and of the bounds themselves.
	boundMargin = 0x1p-42
	// leastMargin covers the underflow of a squared gap.
	leastMargin = 0x1p-500
	// keptElements is many times what one packet holds.
	keptElements = 1024
	// mostChildren is at least the lanes of a node, and the sites of two trees.
	mostChildren = 32
)

var farthest = geom.Vec3{X: 2 * maxCoordinate, Y: 2 * maxCoordinate, Z: 2 * maxCoordinate}

// start returns the whole of a set.
func (t *setTree) start(s *Scene, f *Filter, axes *[3]geom.Vec3) *subset {
	t.scene, t.axes, t.heading, t.turns = s, axes, geom.Vec3{}, 1
	all := subset{low: farthest.Scale(-1), high: farthest, radius: farthest.X, unfolded: true}
	roots := t.groups.room()
	if f.kinds()&^KindTriangle != 0 {
		roots = t.appendRoots(roots, &all, &s.trees[lineTree], nil)
	}
	if f.kinds()&KindTriangle != 0 {
		roots = t.appendRoots(roots, &all, &s.trees[triangleTree], nil)
	}
	all.children = t.groups.keep(roots)
	root := &t.groups.keep(append(t.groups.room(), all))[0]
	for i := range roots {
		t.unfold(&roots[i], f)
	}
	t.refit(root)
	return root
}

// stop lets go of the scene.
func (t *setTree) stop() {
	t.groups.reset()
	t.dropElements()
	clear(t.sites)
	clear(t.owners)
	t.scene, t.sites, t.owners = nil, t.sites[:0], t.owners[:0]
}

func (t *setTree) dropElements() {
	clear(t.figures)
	t.elements, t.figures = t.elements[:0], t.figures[:0]
	t.batch++
}

// appendRoots appends a subset for each site of a tree, with the bounds of their parent.
func (t *setTree) appendRoots(dst []subset, parent *subset, tree *bvh.Tree, owner *entry) []subset {
	var m *bvh.Transform
	if owner != nil {
		m = owner.placement.Transform
	}
	t.sites = tree.AppendSites(t.sites, m, t.axes)
	for site := len(t.owners); site < len(t.sites); site++ {
		t.owners = append(t.owners, owner)
		dst = append(dst, subset{
			low: parent.low, high: parent.high, radius: parent.radius, first: parent.first, site: int32(site), subtree: t.sites[site].Root,
		})
	}
	return dst
}

// holdsElements reports whether the children of a subset are elements.
func (s *subset) holdsElements() bool { return s.subtree.IsPacket() && !s.subtree.IsBare() }

// isUnfolded reports whether the children of a subset are at hand.
func (t *setTree) isUnfolded(s *subset) bool {
	return s.unfolded && (s.batch == t.batch || !s.holdsElements())
}

// unfold gives a subset its children, and shrinks it to them.
func (t *setTree) unfold(s *subset, f *Filter) {
	switch {
	case s.holdsElements():
		t.unfoldPacket(s, f)
	case s.subtree.IsBare():
		t.unfoldInstance(s, f)
	default:
		t.unfoldNode(s, f)
	}
	s.unfolded = true
	t.lessons++
	t.refit(s)
}

func (t *setTree) unfoldInstance(s *subset, f *Filter) {
	for ref := range t.sites[s.site].Leaves(s.subtree) {
		if e := t.scene.shapes.get(ID(ref.Owner)); e.layers&f.layers() != 0 {
			s.first = tieOrder{shape: e.id}
			s.children = t.groups.keep(t.appendRoots(t.groups.room(), s, e.geometry.ownTree(), e))
		}
	}
	for i := range s.children {
		t.unfold(&s.children[i], f)
	}
}

func (t *setTree) unfoldNode(s *subset, f *Filter) {
	children, site, owner := t.groups.room(), &t.sites[s.site], t.owners[s.site]
	for below := range site.Children(s.subtree, f.layers()) {
		children = children[:len(children)+1]
		child := &children[len(children)-1]
		child.site, child.subtree, child.radius, child.first.shape = s.site, below.Subtree, below.Radius, ID(below.First.Owner)
		if owner != nil {
			child.radius, child.first.shape = child.radius+owner.placement.Radius, owner.id
		}
		// Edits may leave lines out of order in their storage, but never triangles.
		if site.Contents() == bvh.Triangles {
			child.first.line = below.First.Index
		}
		child.radius = lesser(child.radius, s.radius)
		child.setBox(below.Center.Sub(below.Half), below.Center.Add(below.Half))
		child.low, child.high = greaterEach(child.low, s.low), lesserEach(child.high, s.high)
		child.empty = t.isCutAway(child, f.Planes)
	}
	s.children = t.groups.keep(children)
}

func (t *setTree) isCutAway(s *subset, planes []geom.Plane) bool {
	for _, plane := range planes {
		normal := alongAxes(t.axes, plane.Normal.Unit())
		if s.boxSupport(normal)+norm(plane.Point)*boundMargin < normal.Dot(alongAxes(t.axes, plane.Point)) {
			return true
		}
	}
	return false
}

func (t *setTree) unfoldPacket(s *subset, f *Filter) {
	if t.elements == nil {
		t.elements, t.figures = make([]subset, 0, keptElements), make([]figure, 0, keptElements)
	}
	if len(t.elements)+bvh.MostPrimitives > keptElements {
		t.dropElements()
	}
	var c candidate
	start, kinds := len(t.elements), f.kinds()
	for ref, vertices := range t.sites[s.site].Leaves(s.subtree) {
		e := t.owners[s.site]
		if e == nil {
			e = t.scene.shapes.get(ID(ref.Owner))
		}
		for i := range max(len(vertices)-1, 1) {
			found := bvh.Found{Ref: bvh.Ref{Index: ref.Index + uint32(i)}}
			if vertices != nil {
				found.A, found.B = &vertices[i], &vertices[min(i+1, len(vertices)-1)]
			}
			c.load(e, &found)
			if f.passes(&c, kinds) && (len(f.Planes) == 0 || member{&c, f}.remains()) {
				t.addElement(&c)
			}
		}
	}
	s.children, s.batch = t.elements[start:], t.batch
}

func (t *setTree) addElement(c *candidate) {
	n := len(t.elements)
	t.elements, t.figures = t.elements[:n+1], t.figures[:n+1]
	s, g := &t.elements[n], &t.figures[n]
	g.set(c, t.axes)
	s.figure, s.radius, s.first, s.oneLine, s.turn = g, c.radius, c.tieOrder(), true, 0
	s.setBox(lesserEach(lesserEach(g.a, g.b), g.c), greaterEach(greaterEach(g.a, g.b), g.c))
}

// setBox adds a margin.
func (s *subset) setBox(low, high geom.Vec3) {
	margin := (norm(low)+norm(high))*boundMargin + leastMargin
	room := geom.Vec3{X: margin, Y: margin, Z: margin}
	s.low, s.high = low.Sub(room), high.Add(room)
}

// refit shrinks an unfolded subset to its children. It never grows, though a long
// segment reaches beyond the box of one of its pieces.
func (t *setTree) refit(s *subset) {
	low, high, radius, front := farthest, farthest.Scale(-1), 0.0, math.Inf(-1)
	s.empty = true
	for i := range s.children {
		child := &s.children[i]
		if child.empty {
			continue
		}
		low, high = lesserEach(low, child.low), greaterEach(high, child.high)
		radius, front = greater(radius, child.radius), greater(front, t.knownFront(child))
		if s.empty {
			s.empty, s.first, s.oneLine = false, child.first, child.oneLine
			continue
		}
		s.oneLine = s.oneLine && child.oneLine && child.first.sameLine(s.first)
		if child.first.before(s.first) {
			s.first = child.first
		}
	}
	s.low, s.high, s.radius = greaterEach(low, s.low), lesserEach(high, s.high), radius
	s.front, s.turn = lesser(front, t.front(s)), t.turns
}

// front returns how far a subset may reach along the heading.
func (t *setTree) front(s *subset) float64 {
	if s.turn != t.turns {
		t.measureFront(s)
	}
	return s.front
}

// knownFront is front without reading the index.
func (t *setTree) knownFront(s *subset) float64 {
	switch {
	case s.turn == t.turns:
		return s.front
	case s.figure != nil:
		return t.front(s)
	}
	return s.boxSupport(t.heading)
}

func (t *setTree) measureFront(s *subset) {
	s.front, s.turn = t.support(s, t.heading), t.turns
	t.lessons++
}

// support returns how far a subset may reach along a unit vector.
func (t *setTree) support(s *subset, direction geom.Vec3) float64 {
	switch {
	case s.figure != nil:
		return s.figure.support(direction)
	case s.subtree == bvh.Subtree{}:
		return s.boxSupport(direction)
	case !s.holdsElements() || !t.isUnfolded(s):
		return lesser(t.sites[s.site].Support(s.subtree, direction)+(norm(s.low)+norm(s.high))*boundMargin+leastMargin, s.boxSupport(direction))
	}
	most := math.Inf(-1)
	for i := range s.children {
		most = greater(most, s.children[i].figure.support(direction))
	}
	return most
}

func (s *subset) boxSupport(direction geom.Vec3) float64 {
	return (direction.Dot(s.low.Add(s.high)) + unsigned(direction).Dot(s.high.Sub(s.low))) / 2
}

func (s *subset) middle() geom.Vec3 { return s.low.Add(s.high).Scale(0.5) }

func (s *subset) squaredSize() float64 {
	size := s.high.Sub(s.low)
	return size.Dot(size)
}

// A subsetArena hands out groups of zeroed subsets that never move.
type subsetArena struct {
	blocks      []*[16 * mostChildren]subset
	block, used int
}

// room returns an empty group to append to.
func (a *subsetArena) room() []subset {
	if a.used+mostChildren > len(a.blocks[0]) {
		a.block, a.used = a.block+1, 0
	}
	if a.block == len(a.blocks) {
		a.blocks = append(a.blocks, new([len(a.blocks[0])]subset))
	}
	return a.blocks[a.block][a.used:a.used]
}

// keep takes the group that was last handed out.
func (a *subsetArena) keep(group []subset) []subset {
	a.used += len(group)
	return group
}

func (a *subsetArena) reset() {
	for _, full := range a.blocks[:a.block] {
		clear(full[:])
	}
	clear(a.blocks[a.block][:a.used])
	a.block, a.used = 0, 0
}

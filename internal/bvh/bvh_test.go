package bvh

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/graze/graze/geom"
	"github.com/graze/graze/internal/workload"
)

var noLimit = Limit{Gap: math.Inf(1), Value: math.Inf(1)}

func cubeFrame(segments int) Frame {
	return NewFrame(Sample{Mixed: true, Count: segments, Polylines: slices.Values([][]geom.Vec3{}), Segments: []geom.Segment{{}, {B: geom.Vec3{X: 1, Y: 1, Z: 1}}}})
}

func leavesOf(f *Frame, owner int, line []geom.Vec3) []Leaf {
	return f.AppendPolyline(nil, line, Ref{Owner: uint64(owner)}, f.Traits(0, 0, 1))
}

// treeOf builds a mixed tree, in which each line has its number for an owner.
func treeOf(lines [][]geom.Vec3) Tree {
	sample := Sample{Mixed: true, Polylines: slices.Values(lines)}
	for _, line := range lines {
		sample.Count += len(line) - 1
	}
	for i := range SampleSize {
		line := lines[i%len(lines)]
		ends := line[i%(len(line)-1):]
		sample.Segments = append(sample.Segments, geom.Segment{A: ends[0], B: ends[1]})
	}
	frame := NewFrame(sample)
	var leaves []Leaf
	for i, line := range lines {
		leaves = append(leaves, leavesOf(&frame, i, line)...)
	}
	return Build(frame, nil, leaves)
}

// everyProbe returns a probe of each measure that nothing in the cube escapes.
func everyProbe() (probes []Probe) {
	for measure := range Gap + 1 {
		up := geom.Vec3{Z: 1}
		probes = append(probes, Probe{
			Measure: measure, Origin: geom.Vec3{X: 0.5, Y: 0.5, Z: -9}, Direction: up, Radius: 9, Far: 20, Layers: 1,
			View: View{Forward: up, Pixel: 1, X: geom.Vec3{X: 1}, Y: geom.Vec3{Y: 1}, Reach: 100},
		})
	}
	return probes
}

// checkWalks requires that an unlimited walk yields exactly the wanted segments.
func checkWalks(t *testing.T, tree *Tree, want map[Ref]bool) {
	t.Helper()
	for _, path := range Paths() {
		restore := Force(path)
		for i, probe := range slices.Repeat(everyProbe(), 2) {
			var w Walker
			var place Placement
			if i > int(Gap) { // which takes the general loops
				place.Transform = NewTransform(new(geom.Identity()))
			}
			got := map[Ref]bool{}
			for w.Start(tree, &place, &probe, nil); w.Next(noLimit); got[w.Found.Ref] = true {
				if !want[w.Found.Ref] {
					t.Fatalf("%s, measure %d: found %v, which is not in the tree", path, probe.Measure, w.Found.Ref)
				}
			}
			if len(got) != len(want) {
				t.Fatalf("%s, measure %d: found %d of %d segments", path, probe.Measure, len(got), len(want))
			}
		}
		restore()
	}
}

func refsOf(lines map[int][]geom.Vec3) map[Ref]bool {
	refs := map[Ref]bool{}
	for owner, line := range lines {
		for segment := range max(len(line)-1, 1) {
			refs[Ref{Owner: uint64(owner), Index: uint32(segment)}] = true
		}
	}
	return refs
}

// check verifies what walks and removal rely on, and returns the leaves under n.
func (tree *Tree) check(t *testing.T, n *node, above []box) (leaves, height int) {
	if n.count == 0 || n.count == 1 && len(above) > 0 {
		t.Fatalf("a node has %d children", n.count)
	}
	for lane, c := range n.children[:n.count] {
		boxes := append(above, n.box(lane))
		if first, last := tree.serials(c); !c.isNode() && (first < n.first || last > n.last) {
			t.Fatalf("serials %x to %x are under a node of %x to %x", first, last, n.first, n.last)
		}
		if c.isNode() {
			under, depth := tree.check(t, c.node(), boxes)
			leaves, height = leaves+under, max(height, depth)
			continue
		}
		p := c.packet()
		for slot := range tree.count(p) {
			leaves++
			vertices := tree.vertices(p, slot)
			for i := 0; p.rows[pieceRow][slot] == 0 && i < len(vertices); i++ {
				v := tree.sites[0].local(vertices[i])
				chord := geom.Segment{A: widen(p.corner(0, slot)), B: widen(p.corner(1, slot))}
				// The rest of the margin is for arithmetic.
				if units := geom.PointSegment(v, chord).Distance / float64(p.unit); units > float64(p.deviation(slot))+packetMargin-runMargin {
					t.Fatalf("a vertex is %g units from its chord, whose deviation is %g", units, p.deviation(slot))
				}
				if point := (box{narrow(v), narrow(v)}); slices.ContainsFunc(boxes, func(b box) bool { return b.union(point) != b }) {
					t.Fatalf("%v sticks out of %v", v, boxes)
				}
			}
		}
	}
	return leaves, height + 1
}

// TestUpdates never rebuilds, so the tree is all the work of splits and removals.
func TestUpdates(t *testing.T) {
	for name, line := range map[string]func(*rand.Rand, int) []geom.Vec3{
		"random":    func(r *rand.Rand, _ int) []geom.Vec3 { return workload.Stroke(r)[:1+r.IntN(40)] },
		"identical": func(*rand.Rand, int) []geom.Vec3 { return []geom.Vec3{{}, {X: 0.01}} },
		"in order":  func(_ *rand.Rand, i int) []geom.Vec3 { return []geom.Vec3{{X: float64(i) / 4000}} },
		"long":      func(r *rand.Rand, _ int) []geom.Vec3 { return []geom.Vec3{workload.InCube(r), workload.InCube(r)} },
	} {
		t.Run(name, func(t *testing.T) {
			r, lines := rand.New(rand.NewPCG(1, 2)), map[int][]geom.Vec3{}
			tree, edit := Tree{Frame: cubeFrame(1000)}, new(Edit)
			var snapshot Tree
			var snapshotRefs map[Ref]bool
			for i := range 4000 {
				owner := min(i, r.IntN(2000))
				var old, fresh []Leaf
				if lines[owner] != nil {
					old = leavesOf(&tree.Frame, owner, lines[owner])
				}
				delete(lines, owner)
				if i < 2000 || r.IntN(3) == 0 {
					lines[owner] = line(r, i)
					fresh = leavesOf(&tree.Frame, owner, lines[owner])
				}
				tree.Update(edit, old, fresh)
				if i == 2000 {
					snapshot, snapshotRefs, edit = tree, refsOf(lines), new(Edit)
				}
			}
			if leaves, height := tree.check(t, tree.roots[0], nil); leaves != tree.Len() || height > min(tree.height, 9) {
				t.Errorf("%d leaves of %d, under %d levels", leaves, tree.Len(), height)
			}
			checkWalks(t, &tree, refsOf(lines))
			checkWalks(t, &snapshot, snapshotRefs)

			for owner, line := range lines {
				tree.Update(edit, leavesOf(&tree.Frame, owner, line), nil)
			}
			if tree.roots[0] != nil || tree.Len() != 0 {
				t.Errorf("%d leaves are left", tree.Len())
			}
		})
	}
}

// TestEqualBoxes leaves a build nothing to split by, and a walk nothing to prune.
func TestEqualBoxes(t *testing.T) {
	frame, lines := cubeFrame(1), map[int][]geom.Vec3{}
	var batches [][]Leaf
	for owner := range 20_000 {
		lines[owner] = []geom.Vec3{{}, {X: 0.01}}
		batches = append(batches, leavesOf(&frame, owner, lines[owner]))
	}
	tree := Build(frame, nil, slices.Concat(batches...))
	if leaves, height := tree.check(t, tree.roots[0], nil); leaves != len(lines) || height > 8 {
		t.Errorf("%d leaves under %d levels", leaves, height)
	}
	checkWalks(t, &tree, refsOf(lines))
}

// TestPruning counts work instead of timing it: no layout of the data
// may blunt the bounds.
func TestPruning(t *testing.T) {
	for name, move := range map[string]func(line int, p geom.Vec3) geom.Vec3{
		"offset": func(_ int, p geom.Vec3) geom.Vec3 { return p.Add(geom.Vec3{X: 5e6, Y: 5e6}) },
		"two sites": func(line int, p geom.Vec3) geom.Vec3 {
			return p.Add(geom.Vec3{X: 5e6 * float64(min(line%3, 1)-1)}).Add(geom.Vec3{X: 5e6 * float64(line%3/2)})
		},
		"cluster": func(line int, p geom.Vec3) geom.Vec3 { return p.Scale(math.Pow(1e-7, float64(line%3%2))) },
		"outlier": func(line int, p geom.Vec3) geom.Vec3 { return p.Scale(1 + 1e25*float64(1-min(line, 1))) },
	} {
		lines := workload.Strokes(50_000)
		for i, line := range lines {
			for j := range line {
				line[j] = move(i, line[j])
			}
		}
		tree := treeOf(lines)
		for _, path := range Paths() {
			restore := Force(path)
			w, visits := new(Walker), 0
			for _, p := range workload.Points()[:100] {
				probe, limit := Probe{Origin: move(1, p), Layers: 1}, noLimit
				for w.Start(&tree, &Placement{}, &probe, nil); w.Next(limit); {
					if w.Found.Owner != 0 {
						visits++
					}
					limit.Value = min(limit.Value, geom.PointSegment(probe.Origin, geom.Segment{A: *w.Found.A, B: *w.Found.B}).Distance)
				}
			}
			restore()
			if visits < 100 || visits > 500 {
				t.Errorf("%s, %s: 100 queries measured %d segments", name, path, visits)
			}
		}
	}
}

func TestFramesSuitTheData(t *testing.T) {
	strokes := func(move func(line int, p geom.Vec3) geom.Vec3) [][]geom.Vec3 {
		lines := workload.Strokes(20_000)
		for i, line := range lines {
			for j := range line {
				line[j] = move(i, line[j])
			}
		}
		return lines
	}
	first := workload.Strokes(100)[0]
	parallel := func(directions ...geom.Vec3) (lines [][]geom.Vec3) {
		for i, p := range workload.Cloud(3000) {
			lines = append(lines, []geom.Vec3{p, p.Add(directions[i%len(directions)])})
		}
		return lines
	}
	bundle := workload.Strokes(20_000)
	for _, line := range bundle {
		shift := line[0].Scale(0.01)
		for j := range line {
			line[j] = first[j].Add(shift)
		}
	}
	for name, c := range map[string]struct {
		lines            [][]geom.Vec3
		sites, runLength int
	}{
		"scattered":      {strokes(func(_ int, p geom.Vec3) geom.Vec3 { return p }), 1, maxRun},
		"three places":   {strokes(func(line int, p geom.Vec3) geom.Vec3 { return p.Add(geom.Vec3{X: 5e6 * float64(line%3)}) }), 3, maxRun},
		"bundle":         {bundle, 1, 1},
		"upright":        {parallel(geom.Vec3{Z: 1}), 1, 1},
		"two directions": {parallel(geom.Vec3{X: 1, Y: 1, Z: 1}, geom.Vec3{X: 1, Y: -0.5}), 3, 1},
	} {
		if tree := treeOf(c.lines); len(tree.sites) != c.sites || tree.runLength != c.runLength {
			t.Errorf("%s: %d sites and runs of %d, want %d and %d", name, len(tree.sites), tree.runLength, c.sites, c.runLength)
		}
	}
}

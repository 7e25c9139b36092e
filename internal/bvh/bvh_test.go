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
	return Survey([]geom.Segment{{}, {B: geom.Vec3{X: 1, Y: 1, Z: 1}}}, segments)
}

func leavesOf(f *Frame, owner int, line []geom.Vec3) []Leaf {
	leaves := f.AppendPolyline(nil, line, Ref{Owner: uint64(owner)})
	for i := range leaves {
		leaves[i].Traits = f.Traits(0, 0, 1)
	}
	return leaves
}

// everyProbe returns a probe of each measure that nothing in the cube escapes.
func everyProbe() (probes []Probe) {
	for measure := range Gap + 1 {
		up := geom.Vec3{Z: 1}
		probes = append(probes, Probe{
			Measure: measure, Origin: geom.Vec3{X: 0.5, Y: 0.5, Z: -9}, Direction: up, Forward: up,
			Far: 20, Pixel: 1, Reach: 100, Layers: 1,
		})
	}
	return probes
}

// checkWalks requires that an unlimited walk yields exactly the wanted segments.
func checkWalks(t *testing.T, tree *Tree, want map[Ref]bool) {
	t.Helper()
	for _, path := range Paths() {
		restore := Force(path)
		for _, probe := range everyProbe() {
			var w Walker
			var found Found
			got := map[Ref]bool{}
			for w.Start(tree, &Placement{}, &probe, nil); w.Next(noLimit, &found); got[found.Ref] = true {
				if !want[found.Ref] {
					t.Fatalf("%s, measure %d: found %v, which is not in the tree", path, probe.Measure, found.Ref)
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
			refs[Ref{Owner: uint64(owner), Segment: uint32(segment)}] = true
		}
	}
	return refs
}

// check verifies what traversal and removal rely on, and returns the leaves under n.
func (n *node) check(t *testing.T, above []box) (leaves, height int) {
	if n.count == 0 || n.count == 1 && len(above) > 0 {
		t.Fatalf("a node has %d children", n.count)
	}
	for lane := range int(n.count) {
		if n.run[lane] == inner {
			under, depth := n.below(lane).check(t, append(above, n.box(lane)))
			leaves, height = leaves+under, max(height, depth)
			continue
		}
		leaves++
		for _, b := range above {
			if b.union(n.box(lane)) != b {
				t.Fatalf("leaf %v sticks out of %v", n.box(lane), b)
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
			if leaves, height := tree.roots[0].check(t, nil); leaves != tree.Len() || height > 7 {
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

// TestFullFrontier has so many equal boxes that the frontier must grow.
func TestFullFrontier(t *testing.T) {
	frame, lines := cubeFrame(1), map[int][]geom.Vec3{}
	var batches [][]Leaf
	for owner := range 20_000 {
		lines[owner] = []geom.Vec3{{}, {X: 0.01}}
		batches = append(batches, leavesOf(&frame, owner, lines[owner]))
	}
	tree := Build(frame, nil, slices.Concat(batches...))
	if leaves, height := tree.roots[0].check(t, nil); leaves != len(lines) || height > 11 {
		t.Errorf("%d leaves under %d levels", leaves, height)
	}
	checkWalks(t, &tree, refsOf(lines))
}

// TestPruning counts work instead of timing it: no layout of the data
// may blunt the bounds.
func TestPruning(t *testing.T) {
	for name, move := range map[string]func(line int, p geom.Vec3) geom.Vec3{
		"survey": func(_ int, p geom.Vec3) geom.Vec3 { return p.Add(geom.Vec3{X: 5e6, Y: 5e6}) },
		"two sites": func(line int, p geom.Vec3) geom.Vec3 {
			return p.Add(geom.Vec3{X: 5e6 * float64(min(line%3, 1)-1)}).Add(geom.Vec3{X: 5e6 * float64(line%3/2)})
		},
		"cluster": func(line int, p geom.Vec3) geom.Vec3 { return p.Scale(math.Pow(1e-7, float64(line%3%2))) },
		"outlier": func(line int, p geom.Vec3) geom.Vec3 { return p.Scale(1 + 1e25*float64(1-min(line, 1))) },
	} {
		lines := workload.Strokes(50_000)
		var sample []geom.Segment
		for i, line := range lines {
			for j := range line {
				line[j] = move(i, line[j])
			}
			sample = append(sample, geom.Segment{A: line[0], B: line[1]})
		}
		frame := Survey(sample[:SurveySize], 50_000)
		var batches [][]Leaf
		for i, line := range lines {
			batches = append(batches, leavesOf(&frame, i, line))
		}
		tree := Build(frame, nil, batches...)
		for _, path := range Paths() {
			restore := Force(path)
			visits := 0
			for _, p := range workload.Points()[:100] {
				var w Walker
				var found Found
				probe, limit := Probe{Origin: move(1, p), Layers: 1}, noLimit
				for w.Start(&tree, &Placement{}, &probe, nil); w.Next(limit, &found); {
					if found.Owner != 0 {
						visits++
					}
					limit.Value = min(limit.Value, geom.PointSegment(probe.Origin, geom.Segment{A: *found.A, B: *found.B}).Distance)
				}
			}
			restore()
			if visits < 100 || visits > 1000 {
				t.Errorf("%s, %s: 100 queries measured %d segments", name, path, visits)
			}
		}
	}
}

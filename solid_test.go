package graze

import (
	"errors"
	"math"
	"math/big"
	"slices"
	"testing"

	"github.com/graze/graze/geom"
	"github.com/graze/graze/internal/testenv"
)

// A voxelSolid is a union of cubes, whose inside is known without any geometry.
type voxelSolid struct {
	filled  map[[3]int]bool
	toWorld geom.Mat4 // from the grid
	shape   Shape
}

// surfaceOf returns the boundary of some unit cubes. Each triangle has vertices of
// its own, and flip decides its winding and each square's diagonal.
func surfaceOf(cubes [][3]int, flip func() bool) (corners []geom.Vec3) {
	for _, cube := range cubes {
		for face := range 6 {
			axis, next := face/2, cube
			next[axis] += face%2*2 - 1
			if slices.Contains(cubes, next) {
				continue
			}
			var q []geom.Vec3
			for _, step := range [][2]int{{0, 0}, {1, 0}, {1, 1}, {0, 1}, {0, 0}} {
				p := cube
				p[axis], p[(axis+1)%3], p[(axis+2)%3] = p[axis]+face%2, p[(axis+1)%3]+step[0], p[(axis+2)%3]+step[1]
				q = append(q, v3(float64(p[0]), float64(p[1]), float64(p[2])))
			}
			if flip() {
				q = q[1:]
			}
			corners = append(corners, q[0], q[1], q[2], q[0], q[2], q[3])
			if flip() {
				slices.Reverse(corners[len(corners)-3:])
			}
		}
	}
	return corners
}

func triangleSoup(corners []geom.Vec3) *Geometry {
	indices := make([]int, len(corners))
	for i := range indices {
		indices[i] = i
	}
	return Mesh(corners, indices)
}

func cubeCorners() []geom.Vec3 { return surfaceOf([][3]int{{}}, func() bool { return false }) }

// cuboid returns a closed box.
func cuboid(from, to geom.Vec3) Shape {
	return Shape{Geometry: triangleSoup(cubeCorners()), Transform: geom.Translation(from).Mul(geom.Scaling(to.Sub(from)))}
}

// voxels returns a solid in a grid of side 4 or less, often with a cavity, several
// shells, cubes that share only an edge, and triangles of no area.
func (w *world) voxels(side int) *voxelSolid {
	v, density := &voxelSolid{filled: map[[3]int]bool{}}, oneOf(w, 0.3, 0.7, 1)
	var cubes [][3]int
	for i := range side * side * side {
		cube := [3]int{i % side, i / side % side, i / side / side}
		if i == 0 || w.chance(density) && (side < 3 || cube != [3]int{1, 1, 1}) {
			cubes, v.filled[cube] = append(cubes, cube), true
		}
	}
	corners := surfaceOf(cubes, func() bool { return w.chance(0.5) })
	corners = append(corners, corners[0], corners[0], corners[1], corners[2], corners[2], corners[2])

	m := geom.Scaling(v3(oneOf(w, 0.25, -0.25), oneOf(w, 0.25, 0.125), oneOf(w, 0.25, -0.5)))
	m[4], m[8] = oneOf(w, 0, 0, 0.125), oneOf(w, 0, 0, 0.25)
	if !w.grid && w.chance(0.7) {
		m = geom.Rotation(w.direction(), w.Float64()*7).Mul(m)
	}
	m = m.Mul(geom.Translation(v3(-1, -1, -1).Scale(float64(side) / 2)))
	v.toWorld = geom.Translation(w.point()).Mul(geom.Scaling(v3(w.unit, w.unit, w.unit))).Mul(m)
	v.shape = Shape{Transform: v.toWorld, Layers: oneOf[uint64](w, 1, 1, 3), Tag: w.IntN(100)}
	if w.chance(0.5) {
		for i := range corners {
			corners[i] = v.toWorld.Point(corners[i])
		}
		v.shape.Transform = geom.Mat4{}
	}
	v.shape.Geometry = triangleSoup(corners)
	return v
}

// holds is right for any point that is not on the surface.
func (v *voxelSolid) holds(p geom.Vec3) bool {
	x, y, z := v.toWorld.Direction(v3(1, 0, 0)), v.toWorld.Direction(v3(0, 1, 0)), v.toWorld.Direction(v3(0, 0, 1))
	p = p.Sub(v.toWorld.Point(geom.Vec3{}))
	cube := func(axis, u, v geom.Vec3) int {
		normal := u.Unit().Cross(v.Unit())
		return int(math.Floor(min(max(p.Dot(normal)/axis.Dot(normal), -1), 9)))
	}
	return v.filled[[3]int{cube(x, y, z), cube(y, z, x), cube(z, x, y)}]
}

// gridPoint returns a point whose rays are likely to meet edges and vertices.
func (v *voxelSolid) gridPoint(w *world) geom.Vec3 {
	at := func() float64 { return float64(w.IntN(11)-1) / 2 }
	return v.toWorld.Point(v3(at(), at(), at()))
}

// distanceTo is the least distance from p to what a filter's planes leave of some elements' centres.
func distanceTo(p geom.Vec3, elements []candidate, f *Filter) float64 {
	least := math.Inf(1)
	for i := range elements {
		if c := &elements[i]; c.kind == KindTriangle {
			eachPiece(c.corners(), f.Planes, func(t geom.Triangle) { least = min(least, geom.PointTriangle(p, t).Distance) })
		} else {
			least = min(least, geom.PointSegment(p, f.cut(c).segment(c.ends())).Distance)
		}
	}
	return least
}

// signedDistance is that of the solid whose triangles a filter leaves. The solid may be nil.
func (v *voxelSolid) signedDistance(p geom.Vec3, triangles []candidate, f *Filter) float64 {
	distance := distanceTo(p, triangles, f)
	if v != nil && len(triangles) > 0 && f.keeps(p) && v.holds(p) {
		return -distance
	}
	return distance
}

func ofShape(elements []candidate, id ID) []candidate {
	return slices.DeleteFunc(slices.Clone(elements), func(c candidate) bool { return c.shape.id != id })
}

// rounding is a length that the world's coordinates cannot be trusted to.
func (w *world) rounding() float64 { return (w.unit*1e3 + magnitude(w.offset)) * 1e-13 }

func TestSignedNearestAgreesWithVoxels(t *testing.T) {
	inside := 0
	eachWorld(t, 3, func(t *testing.T, w *world) {
		s, solids := new(Scene), map[ID]*voxelSolid{}
		var last *voxelSolid
		for range oneOf(w, 1, 2) {
			last = w.voxels(oneOf(w, 1, 3, 4))
			solids[mustAdd(t, s, last.shape)] = last
		}
		if err := s.CheckSolids(Filter{}); err != nil {
			t.Fatal(err)
		}
		for i := range 24 {
			o := NearestOptions{Filter: w.filter(), Solid: true, Count: 3}
			from, steps, all := geom.Segment{A: oneOf(w, last.gridPoint(w), last.gridPoint(w), w.point())}, 1, elementsOf(s, o.Filter)
			from.B = from.A
			if i%8 == 0 {
				from.B, steps = last.gridPoint(w), 40
			}
			signed := func(p geom.Vec3) float64 {
				least := math.Inf(1)
				for id, solid := range solids {
					least = min(least, solid.signedDistance(p, ofShape(all, id), &o.Filter))
				}
				return least
			}
			got := agree(t, s, linear(s), "signed nearest", func(s *Scene) []NearestHit { return listOf(s.NearestToSegment(from, o)) })
			list := s.NearestAllToSegment(nil, from, o)
			if (len(got) == 0) != (len(all) == 0) || len(list) > 3 || !slices.Equal(got, list[:min(1, len(list))]) {
				t.Fatalf("from %v: got %+v, and the list %+v", from, got, list)
			}
			if len(got) == 0 {
				continue
			}
			// On a section plane, or a triangle that is left out, rounding decides the sign.
			hit, slack := got[0], w.rounding()
			unsure := func(p geom.Vec3) bool {
				return distanceTo(p, elementsOf(s, Filter{}), &Filter{}) <= slack ||
					slices.ContainsFunc(o.Filter.Planes, func(plane geom.Plane) bool { return math.Abs(plane.Distance(p)) <= slack })
			}
			if there := signed(hit.From); math.Abs(there-hit.Distance) > slack && !unsure(hit.From) {
				t.Fatalf("from %v: got %+v, but the distance there is %g", from, hit, there)
			}
			for step := range steps {
				if p := from.At(float64(step) / float64(steps)); signed(p) < hit.Distance-slack && !unsure(p) {
					t.Fatalf("from %v: got %+v, but step %d is at %g", from, hit, step, signed(p))
				}
			}
			if hit.Distance < 0 {
				inside++
			}
		}
	})
	if inside < 15 {
		t.Errorf("only %d queries were inside", inside)
	}
}

func TestSignedNearestByHand(t *testing.T) {
	s := new(Scene)
	box := mustAdd(t, s, cuboid(v3(0, 0, 0), v3(8, 4, 4)))
	mustAdd(t, s, Shape{Geometry: Polyline([]geom.Vec3{v3(2, 2, 1.25), v3(3, 2, 1.25)})})
	mustAdd(t, s, Shape{Geometry: Mesh([]geom.Vec3{v3(-9, -9, 20), v3(30, -9, 20), v3(-9, 30, 20)}, []int{0, 1, 2})})
	o := NearestOptions{Solid: true}
	for p, want := range map[geom.Vec3]float64{v3(2, 2, 1): -1, v3(4, 2, 2): -2, v3(4, 2, 4): 0, v3(0, 0, -3): 3, v3(4, 2, 19): 1} {
		if hit, _ := s.Nearest(p, o); hit.Distance != want || math.Signbit(hit.Distance) != (want < 0) {
			t.Errorf("from %v: got %+v, want %g", p, hit, want)
		}
	}
	if hit, _ := s.NearestToSegment(geom.Segment{A: v3(1, 2, -1), B: v3(1, 2, 7)}, o); hit.Distance != -1 {
		t.Errorf("through the box: got %+v", hit)
	}
	if list := s.NearestAll(nil, v3(2, 2, 1), o); len(list) != 3 || list[0].Shape != box || list[1].Distance != 0.25 {
		t.Errorf("the box should be listed once, and first: %+v", list)
	}
	if hit, ok := s.Nearest(v3(2, 2, 1), NearestOptions{Solid: true, Within: new(-1.5)}); ok {
		t.Errorf("not deep enough: %+v", hit)
	}
	allocations := testing.AllocsPerRun(20, func() {
		s.NearestToSegment(geom.Segment{A: v3(2, 2, 2), B: v3(9, 2, 2)}, NearestOptions{Solid: true, Within: new(1.0)})
	})
	if allocations > 0 && !testenv.Race {
		t.Errorf("%g allocations", allocations)
	}
}

func TestOpenMeshIsRefused(t *testing.T) {
	s, corners := new(Scene), cubeCorners()
	corners[0].X = math.Copysign(0, -1) // still the same position
	mustAdd(t, s, Shape{Geometry: triangleSoup(corners)})
	open := mustAdd(t, s, Shape{Geometry: triangleSoup(corners[3:]), Transform: geom.Translation(v3(5, 0, 0)), Layers: 2, Tag: "lid off"})
	_, fromClash := s.Clash(t.Context(), ClashOptions{KindsA: anyKind, KindsB: anyKind, Solid: true}, nil)
	for _, err := range []error{s.CheckSolids(Filter{}), fromClash} {
		const want = "graze: shape 2: the mesh is not closed: the edge of triangle 0 from (5, 0, 0) to (5, 1, 1) is open (open edges: 3)"
		if cause, ok := errors.AsType[*OpenMeshError](err); !ok || cause.Tag != "lid off" || err.Error() != want {
			t.Errorf("got %v", err)
		}
	}
	for _, f := range []Filter{{Layers: 1}, {Kinds: KindLine}, {Accept: func(e Element) bool { return e.Shape != open }}} {
		if err := s.CheckSolids(f); err != nil {
			t.Errorf("with the open mesh left out: %v", err)
		}
	}
}

func TestOrientationsAreExact(t *testing.T) {
	sign := func(rows ...geom.Vec3) int {
		var m [3][3]*big.Rat
		for i, p := range rows[:3] {
			for j, pair := range [][2]float64{{p.X, rows[3].X}, {p.Y, rows[3].Y}, {p.Z, rows[3].Z}} {
				m[i][j] = new(big.Rat).Sub(new(big.Rat).SetFloat64(pair[0]), new(big.Rat).SetFloat64(pair[1]))
			}
		}
		sum, product := new(big.Rat), func(a, b *big.Rat) *big.Rat { return new(big.Rat).Mul(a, b) }
		for j := range 3 {
			sum.Add(sum, product(m[0][j], product(m[1][(j+1)%3], m[2][(j+2)%3])))
			sum.Sub(sum, product(m[0][j], product(m[1][(j+2)%3], m[2][(j+1)%3])))
		}
		return sum.Sign()
	}
	eachWorld(t, 80, func(t *testing.T, w *world) {
		a, b, c := w.point(), w.point(), w.point().Scale(oneOf(w, 1, 1, 1, 1e9, 1e-180))
		d := geom.Segment{A: geom.Segment{A: a, B: b}.At(w.Float64()), B: c}.At(oneOf(w, 0, 0.5, w.Float64()))
		if got, want := orient3D(a, b, c, d), sign(a, b, c, d); got != want {
			t.Errorf("orient3D%v = %d, want %d", []geom.Vec3{a, b, c, d}, got, want)
		}
		if got, want := orient2D(a, b, d), sign(v3(a.X, a.Y, 1), v3(b.X, b.Y, 1), v3(d.X, d.Y, 1), geom.Vec3{}); got != want {
			t.Errorf("orient2D%v = %d, want %d", []geom.Vec3{a, b, d}, got, want)
		}
	})
}

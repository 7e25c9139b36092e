package graze

import (
	"flag"
	"math"
	"math/rand/v2"
	"reflect"
	"testing"

	"github.com/graze/graze/camera"
	"github.com/graze/graze/curve"
	"github.com/graze/graze/geom"
	"github.com/graze/graze/internal/bvh"
	"github.com/graze/graze/internal/testenv"
	"github.com/graze/graze/internal/workload"
)

var effort = flag.Int("effort", 1, "multiplies the number of random scenes")

func v3(x, y, z float64) geom.Vec3 { return geom.Vec3{X: x, Y: y, Z: z} }

// A world generates random scenes and queries of one awkward sort.
type world struct {
	*rand.Rand
	name   string
	unit   float64
	offset geom.Vec3
	grid   bool // coordinates are few, so that ties, duplicates and exact hits abound
	flat   bool
	uneven bool        // with far outliers and dense clusters
	sites  []geom.Vec3 // offsets to roam between
}

var worlds = []world{
	{name: "plain", unit: 1},
	{name: "grid", unit: 1, grid: true},
	{name: "flat", unit: 100, flat: true},
	{name: "flat grid", unit: 1, flat: true, grid: true},
	{name: "survey", unit: 4, offset: v3(5e6, -4e5, 300)},
	{name: "survey grid", unit: 0.5, offset: v3(5e6, 5e6, 5e6), grid: true},
	{name: "tiny", unit: 1e-135},
	{name: "vast", unit: 1e135},
	{name: "uneven", unit: 1, uneven: true},
	{name: "sites", unit: 1, sites: []geom.Vec3{{}, {X: 5e6}, {Y: -3e5, Z: 1e4}}},
}

// eachWorld runs a test on the given number of seeds of each world.
func eachWorld(t *testing.T, seeds int, test func(*testing.T, *world)) {
	if testenv.Race || testing.Short() {
		seeds = max(seeds/4, 1)
	}
	for i, w := range worlds {
		t.Run(w.name, func(t *testing.T) {
			for seed := 0; seed < seeds**effort && !t.Failed(); seed++ {
				w.Rand = rand.New(rand.NewPCG(uint64(seed), uint64(i)))
				test(t, &w)
			}
		})
	}
}

func (w *world) chance(p float64) bool { return w.Float64() < p }

func oneOf[T any](w *world, choices ...T) T { return choices[w.IntN(len(choices))] }

// snap takes a point near the unit cube to the world.
func (w *world) snap(p geom.Vec3) geom.Vec3 {
	if w.grid {
		p = v3(math.Round(p.X*8)/8, math.Round(p.Y*8)/8, math.Round(p.Z*8)/8)
	}
	if w.flat {
		p.Z = 0.5
	}
	return p.Scale(w.unit).Add(w.offset)
}

func (w *world) point() geom.Vec3 { return w.snap(workload.InCube(w.Rand)) }

// around returns a point in or near the scene, also off a flat one's plane.
func (w *world) around() geom.Vec3 {
	loose := *w
	loose.flat = w.flat && w.chance(0.3)
	return loose.snap(workload.InCube(w.Rand).Add(workload.Direction(w.Rand).Scale(oneOf(w, 0, 0, 0.5, 3))))
}

func (w *world) direction() geom.Vec3 {
	if w.chance(0.3) {
		return oneOf(w, v3(1, 0, 0), v3(0, -1, 0), v3(0, 0, 1), v3(0, 0, -1), v3(1, 1, 0))
	}
	return workload.Direction(w.Rand)
}

// roam moves what is generated next to any of the world's sites.
func (w *world) roam() {
	if w.sites != nil {
		w.offset = oneOf(w, w.sites...)
	}
}

func (w *world) line(vertices int) []geom.Vec3 {
	w.roam()
	p, step := workload.InCube(w.Rand), oneOf(w, 0.005, 0.03, 0.03, 0.1, 0.6)
	if w.uneven && w.chance(0.3) {
		p, step = v3(0.3, 0.3, 0.3), 1e-8
	}
	line := make([]geom.Vec3, vertices)
	for i := range line {
		if !w.chance(0.1) {
			p = p.Add(workload.Direction(w.Rand).Scale(step))
			p = p.Max(v3(-0.5, -0.5, -0.5)).Min(v3(1.5, 1.5, 1.5))
		}
		line[i] = w.snap(p)
	}
	if w.uneven && vertices > 0 && w.chance(0.05) {
		line[w.IntN(vertices)] = w.direction().Scale(oneOf(w, 1e4, 1e9, 1e19, 1e30, 1e100))
	}
	if vertices > 3 && w.chance(0.2) {
		line[vertices-1] = line[0]
	}
	return line
}

func (w *world) geometry() *Geometry {
	switch w.IntN(9) {
	case 8:
		return Paths([]curve.Path{w.path(), w.path()})
	case 0:
		return Points(w.line(oneOf(w, 1, 20, 300)))
	case 1:
		vertices, indices := w.line(oneOf(w, 3, 12, 90)), []int{}
		for i := 2; i < len(vertices); i++ {
			indices = append(indices, i-2, i-1, i)
		}
		return Mesh(vertices, indices)
	}
	lines, total := make([][]geom.Vec3, oneOf(w, 1, 1, 1, 5, 70)), 0
	for i := range lines {
		lines[i] = w.line(oneOf(w, 0, 1, 2, 2, 5, 16, 17, 300/len(lines)))
		total += len(lines[i])
	}
	if !w.chance(0.15) {
		return Polylines(lines)
	}
	radii := make([]float64, total)
	for i := range radii {
		radii[i] = w.Float64() * 0.02 * w.unit
	}
	return Polylines(lines).WithRadii(radii)
}

// transform turns, shears, mirrors or flattens about the middle of the scene.
func (w *world) transform() geom.Mat4 {
	scale := func() float64 { return oneOf(w, 1, 1, 1, -1, 0.5, 1.5, 0) }
	m := geom.Scaling(v3(scale(), scale(), scale()))
	m[4] = oneOf(w, 0, 0, 0.5)
	if !w.grid {
		m = geom.Rotation(w.direction(), w.Float64()*7).Mul(m)
	}
	return geom.Translation(w.point()).Mul(m).Mul(geom.Translation(w.snap(v3(0.5, 0.5, 0.5)).Scale(-1)))
}

// shape returns a shape whose parent, if it has one, is among ids.
func (w *world) shape(ids []ID) Shape {
	shape := Shape{
		Geometry: w.geometry(), Width: oneOf(w, 0, 0, 2, 15.0), Radius: oneOf(w, 0, 0, 0, 0.004, 0.0625) * w.unit,
		Layers: oneOf[uint64](w, 0, 1, 2, 6, 1<<33), Hidden: w.chance(0.05), Tag: w.IntN(100),
	}
	if w.chance(0.4) {
		shape.Transform = w.transform()
	}
	if len(ids) > 0 && w.chance(0.2) {
		shape.Parent = oneOf(w, ids...)
	}
	return shape
}

func (w *world) scene(t testing.TB) *Scene {
	s, ids := new(Scene), []ID{}
	for range oneOf(w, 1, 3, 12, 25) {
		shape := w.shape(ids)
		if len(ids) > 0 && w.chance(0.15) {
			twin, _ := s.Shape(oneOf(w, ids...))
			shape.Geometry = twin.Geometry
		}
		ids = append(ids, mustAdd(t, s, shape))
	}
	return s
}

func mustAdd(t testing.TB, s *Scene, shape Shape) ID {
	t.Helper()
	id, err := s.Add(shape)
	if err != nil {
		t.Fatal(err)
	}
	return id
}

func (w *world) filter() (f Filter) {
	if w.chance(0.5) {
		return f
	}
	f.Layers, f.Kinds = oneOf[uint64](w, 0, 0, 1, 2, 1<<33), oneOf(w, 0, 0, KindLine, KindPoint|KindTriangle)
	for range oneOf(w, 0, 1, 1, 2, 10) {
		f.Planes = append(f.Planes, geom.Plane{Point: w.point(), Normal: w.direction().Scale(oneOf(w, 1, 1e-9, 40))})
		if len(f.Planes) > 2 {
			f.Planes[len(f.Planes)-3].Point = w.offset.Sub(f.Planes[len(f.Planes)-3].Normal.Unit().Scale(w.unit))
		}
	}
	if w.chance(0.4) {
		f.Accept = func(e Element) bool { return (e.Line+e.Segment/2+e.Tag.(int))%3 != 0 }
	}
	return f
}

// camera looks from outside or inside the scene, often along an axis, with near
// and far planes that often cut it.
func (w *world) camera(t testing.TB) *camera.Camera {
	target, back := w.point(), w.direction().Unit()
	eye := target.Add(back.Scale(oneOf(w, 0.125, 0.5, 2, 2, 30) * w.unit))
	near, far := oneOf(w, 1e-6, 0.01, 0.125, 0.5)*w.unit, oneOf(w, 2, 50, 1e4)*w.unit
	config := camera.Config{
		View:       camera.LookAt(eye, target, oneOf(w, v3(0, 1, 0), v3(0, 0, 1))),
		Projection: camera.Perspective(oneOf(w, 0.05, 0.8, 0.8, 2.5), oneOf(w, 4.0/3, 4.0/3, 3), near, far),
		Viewport:   camera.Viewport{X: oneOf(w, 0, 100.0), Width: 512, Height: 384},
		Scale:      oneOf(w, 0, 0, 2.0), YDown: w.chance(0.1),
	}
	if w.chance(0.3) {
		config.Projection = camera.Orthographic(-w.unit, w.unit, -0.75*w.unit, 0.75*w.unit, oneOf(w, near, -far), far)
	} else if w.chance(0.2) {
		config.Projection[8] = 0.3 // off-axis
	}
	if w.chance(0.1) {
		config.View = geom.Scaling(v3(-0.5, 0.5, 0.5)).Mul(config.View)
	}
	cam, err := camera.New(config)
	if err != nil {
		t.Fatal(err)
	}
	return cam
}

// target returns a point on or near something in the scene.
func (w *world) target(s *Scene) geom.Vec3 {
	hit, ok := linear(s).Nearest(w.point(), NearestOptions{})
	if !ok || w.chance(0.2) {
		return w.point()
	}
	return hit.Point
}

func (w *world) cursor(s *Scene, cam *camera.Camera) camera.Pixel {
	rows := rowsOf(cam)
	if at, _, ok := cam.Project(w.target(s)); ok && rows.Contains(at.X, at.Y) {
		jitter := oneOf(w, 0, 1, 6.0)
		return camera.Pixel{X: at.X + w.NormFloat64()*jitter, Y: at.Y + w.NormFloat64()*jitter}
	}
	return camera.Pixel{X: lerp(rows.Left, rows.Right, w.Float64()), Y: lerp(rows.Top, rows.Bottom, w.Float64())}
}

// linear returns the same scene, answering by linear scan.
func linear(s *Scene) *Scene {
	reference := &Scene{shapes: s.shapes, trees: s.trees, linear: true}
	return reference
}

// agree holds a query, on every path, to its answer on the reference scene.
func agree[R any](t *testing.T, s, reference *Scene, what string, query func(*Scene) R) R {
	t.Helper()
	want := query(reference)
	for _, path := range bvh.Paths() {
		restore := bvh.Force(path)
		got := query(s)
		restore()
		if !reflect.DeepEqual(got, want) {
			t.Fatalf("%s on path %s:\n got %+v\nwant %+v", what, path, got, want)
		}
	}
	return want
}

// listOf turns a query's single result into a list of none or one.
func listOf[R any](result R, ok bool) []R {
	if !ok {
		return nil
	}
	return []R{result}
}

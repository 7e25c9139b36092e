package camera_test

import (
	"math"
	"math/big"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/graze/graze/camera"
	"github.com/graze/graze/geom"
	"github.com/graze/graze/internal/lens"
)

var (
	screen = camera.Viewport{Width: 800, Height: 600}
	survey = vec(588592.984, 5422386.839, 2811.024)
)

func vec(x, y, z float64) geom.Vec3 { return geom.Vec3{X: x, Y: y, Z: z} }

func randomVec(r *rand.Rand) geom.Vec3 { return vec(r.NormFloat64(), r.NormFloat64(), r.NormFloat64()) }

func must(t *testing.T) func(*camera.Camera, error) *camera.Camera {
	return func(c *camera.Camera, err error) *camera.Camera {
		t.Helper()
		if err != nil {
			t.Fatal(err)
		}
		return c
	}
}

func checkNear(t *testing.T, what string, got, want, tolerance float64) {
	t.Helper()
	if got != want && !(math.Abs(got-want) <= tolerance) {
		t.Fatalf("%s = %g, want %g ± %.2g (off by %.2g)", what, got, want, tolerance, got-want)
	}
}

func checkError(t *testing.T, err error, want string) {
	t.Helper()
	if err == nil || !strings.Contains(err.Error(), want) {
		t.Errorf("error %v, want one with %q", err, want)
	}
}

func pixelGap(a, b camera.Pixel) float64 { return math.Hypot(a.X-b.X, a.Y-b.Y) }

// pipeline projects a point as a GPU would, but without rounding.
func pipeline(c camera.Config, p geom.Vec3) (pixel camera.Pixel, visible bool) {
	v := [4]*big.Rat{}
	for i, x := range [4]float64{p.X, p.Y, p.Z, 1} {
		v[i] = new(big.Rat).SetFloat64(x)
	}
	for _, m := range []geom.Mat4{c.View, c.Projection} {
		next := [4]*big.Rat{{}, {}, {}, {}}
		for i, element := range m {
			term := new(big.Rat).SetFloat64(element)
			next[i%4].Add(next[i%4], term.Mul(term, v[i/4]))
		}
		v = next
	}
	x, _ := new(big.Rat).Quo(v[0], v[3]).Float64()
	y, _ := new(big.Rat).Quo(v[1], v[3]).Float64()
	if !c.YDown {
		y = -y
	}
	least := new(big.Rat)
	if c.Depth == camera.GL {
		least.Neg(v[3])
	}
	port := c.Viewport
	pixel = camera.Pixel{X: (port.X + (x+1)/2*port.Width) / c.Scale, Y: (port.Y + (y+1)/2*port.Height) / c.Scale}
	return pixel, v[2].Cmp(least) >= 0 && v[2].Cmp(v[3]) <= 0
}

// randomConfig mixes every option. Its planes are at depths 1 and far, unless the near one is oblique.
func randomConfig(r *rand.Rand) (c camera.Config, far float64, oblique bool) {
	maybe := func() bool { return r.IntN(3) == 0 }
	c = camera.Config{Viewport: camera.Viewport{X: 30, Y: 70, Width: 900, Height: 500}, Depth: camera.Depth(r.IntN(3)), YDown: maybe(), Scale: 1 + r.Float64()}
	eye := randomVec(r)
	if maybe() {
		eye = eye.Add(survey)
	}
	c.View = camera.LookAt(eye, eye.Add(randomVec(r)), randomVec(r))
	far = []float64{50, 1e8, math.Inf(1)}[r.IntN(3)]
	c.Projection = camera.Perspective(0.3+r.Float64(), 1.8, 1, far)
	if maybe() {
		far = 50
		c.Projection = camera.Orthographic(-3, 5, -2, 1, 1, far)
	} else if maybe() {
		c.Projection[8], c.Projection[9] = 0.3, -1.2 // off-axis
	}
	oblique = far == 50 && maybe()
	if oblique {
		c.Projection[2] = 0.002
	}
	c.Projection = [...]geom.Mat4{
		camera.GL:        geom.Identity(),
		camera.ZeroToOne: {0: 1, 5: 1, 10: 0.5, 14: 0.5, 15: 1},
		camera.Reversed:  {0: 1, 5: 1, 10: -0.5, 14: 0.5, 15: 1},
	}[c.Depth].Mul(c.Projection)
	if maybe() { // left-handed
		mirror := geom.Scaling(vec(1, 1, -1))
		c.View, c.Projection = mirror.Mul(c.View), c.Projection.Mul(mirror)
	}
	switch {
	case maybe():
		c.View = c.View.Mul(geom.Scaling(vec(-2, 0.5, 3)))
	case maybe() && c.Projection[15] == 0:
		c.View, c.Projection = geom.Identity(), c.Projection.Mul(c.View)
	}
	return c, far, oblique
}

func TestCameraMatchesExactPipeline(t *testing.T) {
	r := rand.New(rand.NewPCG(1, 2))
	for range 1000 {
		config, far, oblique := randomConfig(r)
		cam := must(t)(camera.New(config))
		if cam.Config() != config {
			t.Fatalf("Config = %v, want %v", cam.Config(), config)
		}
		cursor, depth := camera.Pixel{X: 900 * r.Float64(), Y: 500 * r.Float64()}, math.Pow(10, 10*r.Float64()*r.Float64()-0.5)
		p := cam.Unproject(cursor, depth)
		rounding := 4e-15*cam.Eye().Len() + 1e-13*(1+depth)

		pixel, gotDepth, ok := cam.Project(p)
		want, visible := pipeline(config, p)
		if ok != visible {
			t.Fatalf("%v at depth %g: ok = %t", config, depth, ok)
		}
		// Only the distance from the eye may cost digits, not that from the world's origin.
		checkNear(t, "pixel error", pixelGap(pixel, want), 0, 1e-11*(1+depth/cam.PixelSize(depth)/1000))
		checkNear(t, "depth", gotDepth, depth, rounding)
		checkNear(t, "round trip", cam.Unproject(pixel, gotDepth).Sub(p).Len(), 0, rounding)

		ray := cam.Ray(cursor)
		checkNear(t, "length of the direction", ray.Direction.Len(), 1, 1e-15)
		checkNear(t, "point off the ray", geom.PointLine(p, geom.Line(ray)).Distance, 0, rounding)
		_, before := pipeline(config, ray.At(-1e-5))
		_, after := pipeline(config, ray.At(1e-5))
		if before || !after {
			t.Fatalf("%v: the ray does not enter at the near plane", config)
		}

		rows := (*lens.Lens)(cam).Rows()
		if ok && (gotDepth < rows.MinDepth || gotDepth > rows.MaxDepth) {
			t.Fatalf("depth %g is visible outside %g to %g", gotDepth, rows.MinDepth, rows.MaxDepth)
		}
		if rows.Perspective && rows.W != rows.Depth || !rows.Perspective && rows.W != (lens.Row{D: 1}) {
			t.Fatalf("W = %v, Depth = %v", rows.W, rows.Depth)
		}
		if !oblique {
			checkNear(t, "MinDepth", rows.MinDepth, 1, 1e-8)
			checkNear(t, "1/MaxDepth", 1/rows.MaxDepth, 1/far, 1e-7/far)
			nearPoint, farPoint, bounded := cam.NearFar(cursor)
			if nearPoint != ray.Origin || bounded == math.IsInf(far, 1) {
				t.Fatalf("NearFar = %v, %t with far at %g", nearPoint, bounded, far)
			}
			if _, farDepth, _ := cam.Project(farPoint); bounded {
				checkNear(t, "depth of the far point", farDepth, far, 1e-7*far)
			}
		}
	}
}

func TestWholeOrthographicMatrix(t *testing.T) {
	view, projection := camera.LookAt(vec(3, 4, 5), vec(1, 1, 1), vec(0, 0, 1)), camera.Orthographic(-4, 4, -3, 3, -2, 9)
	split := must(t)(camera.New(camera.Config{View: view, Projection: projection, Viewport: screen}))
	whole := must(t)(camera.New(camera.Config{View: geom.Identity(), Projection: projection.Mul(view), Viewport: screen}))
	a, b := split.Ray(camera.Pixel{X: 10, Y: 20}), whole.Ray(camera.Pixel{X: 10, Y: 20})
	checkNear(t, "gap between the rays", a.Origin.Sub(b.Origin).Len()+a.Direction.Sub(b.Direction).Len(), 0, 1e-14)
	_, depth, _ := whole.Project(geom.Vec3{})
	checkNear(t, "depth of the origin", depth, 0, 0)
}

func TestPlainCamera(t *testing.T) {
	config := camera.Config{
		View:       camera.LookAt(vec(0, 0, 5), geom.Vec3{}, vec(0, 1, 0)),
		Projection: camera.Perspective(math.Pi/2, 4.0/3, 1, 9),
		Viewport:   screen, Scale: 2,
	}
	cam := must(t)(camera.New(config))
	pixel, depth, _ := cam.Project(vec(1, 2, 0))
	checkNear(t, "pixel error", pixelGap(pixel, camera.Pixel{X: 230, Y: 90}), 0, 1e-12)
	checkNear(t, "depth", depth, 5, 0)
	checkNear(t, "PixelSize", cam.PixelSize(5), 1.0/30, 1e-16)
	if cam.Eye() != vec(0, 0, 5) || cam.Forward() != vec(0, 0, -1) {
		t.Errorf("Eye = %v, Forward = %v", cam.Eye(), cam.Forward())
	}
	// Swapping near and far in the matrix leaves the same volume.
	config.Projection = geom.Scaling(vec(1, 1, -1)).Mul(config.Projection)
	swapped := must(t)(camera.New(config))
	checkNear(t, "start of a ray", swapped.Ray(pixel).Origin.Z, 4, 0)
	for z, want := range map[float64]bool{6: false, 5: false, 4.001: false, 4: true, -4: true, -4.001: false} {
		if _, _, ok := cam.Project(vec(0, 0, z)); ok != want {
			t.Errorf("z = %g: ok = %t", z, ok)
		}
	}
	if allocations := testing.AllocsPerRun(10, func() { cam.NearFar(pixel); cam.Project(vec(1, 2, 0)) }); allocations != 0 {
		t.Errorf("%g allocations", allocations)
	}
}

func TestBadConfigs(t *testing.T) {
	for _, c := range []struct {
		want  string
		spoil func(*camera.Config)
	}{
		{"view matrix is zero", func(c *camera.Config) { c.View = geom.Mat4{} }},
		{"view matrix is singular", func(c *camera.Config) { c.View = camera.LookAt(survey, survey, vec(0, 0, 1)) }},
		{"column-major", func(c *camera.Config) { c.View = geom.RowMajor(geom.Translation(survey)) }},
		{"element 7 of the view matrix is NaN", func(c *camera.Config) { c.View[7] = math.NaN() }},
		{"element 0 of the projection matrix is +Inf", func(c *camera.Config) { c.Projection[0] = math.Inf(1) }},
		{"projection matrix is singular", func(c *camera.Config) { c.Projection = camera.Perspective(1, 1, 0, 10) }},
		{"shows nothing", func(c *camera.Config) { c.Projection = geom.Mat4{0: 1, 5: 1, 10: 1, 15: -1} }},
		{"overflow", func(c *camera.Config) { c.Projection[0] = 1e308 }},
		{"viewport is empty", func(c *camera.Config) { c.Viewport.Height = 0 }},
		{"not finite", func(c *camera.Config) { c.Viewport.X = math.NaN() }},
		{"scale is -1", func(c *camera.Config) { c.Scale = -1 }},
		{"depth convention 3", func(c *camera.Config) { c.Depth = 3 }},
	} {
		config := camera.Config{View: geom.Identity(), Projection: camera.Perspective(1, 1, 1, 10), Viewport: screen}
		c.spoil(&config)
		_, err := camera.New(config)
		checkError(t, err, c.want)
	}
}

func TestZeroCameraSeesNothing(t *testing.T) {
	for _, cam := range []*camera.Camera{nil, {}} {
		if _, _, ok := cam.Project(geom.Vec3{}); ok || (*lens.Lens)(cam).Rows().Contains(0, 0) {
			t.Error("it sees the origin")
		}
		if ray := cam.Ray(camera.Pixel{}); ray != (geom.Ray{}) || cam.Config() != (camera.Config{}) {
			t.Errorf("Ray = %v, Config = %v", ray, cam.Config())
		}
	}
}

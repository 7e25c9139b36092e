package geom_test

import (
	"math"
	"testing"

	"github.com/graze/graze/geom"
	"github.com/graze/graze/internal/exact"
)

func TestImpactByHand(t *testing.T) {
	floor := geom.Triangle{A: vec(-8, -8, 0), B: vec(8, -8, 0), C: vec(0, 8, 0)}
	rail := geom.Triangle{A: vec(4, -8, 2), B: vec(4, 8, 2), C: vec(4, 8, 2)}
	shelf := geom.Triangle{A: vec(4, -8, 2), B: vec(4, 8, 2), C: vec(9, 0, 2)}
	pole := geom.Triangle{A: vec(4, 0, 0), B: vec(4, 0, 9), C: vec(4, 0, 9)}
	upright := func(x, z, radius float64) geom.Capsule {
		return geom.Capsule{A: vec(x, 0, z), B: vec(x, 0, z+2), Radius: radius}
	}
	up, down, east, west := vec(0, 0, 1), vec(0, 0, -1), vec(1, 0, 0), vec(-1, 0, 0)
	for name, c := range map[string]struct {
		body     geom.Capsule
		velocity geom.Vec3
		target   geom.Triangle
		want     geom.Impact // an impact if it has a normal
	}{
		"falls":                {upright(0, 5, 1), down.Scale(2), floor, geom.Impact{T: 2, Normal: up}},
		"rises from below":     {upright(0, -5, 1), up, floor, geom.Impact{T: 2, Normal: down}},
		"rests":                {upright(0, 1, 1), down, floor, geom.Impact{Normal: up}},
		"slides":               {upright(0, 1, 1), east, floor, geom.Impact{}},
		"slides on":            {upright(-20, 1, 1), east, floor, geom.Impact{}},
		"jumps":                {upright(0, 1, 1), up, floor, geom.Impact{}},
		"stands still":         {upright(0, 0.75, 1), geom.Vec3{}, floor, geom.Impact{Depth: 0.25}},
		"sinks":                {upright(0, 0.75, 1), down, floor, geom.Impact{Normal: up, Depth: 0.25}},
		"wades":                {upright(0, 0.75, 1), east, floor, geom.Impact{Depth: 0.25}},
		"pierced, sinks":       {upright(0, -0.5, 1), down, floor, geom.Impact{Normal: up, Depth: 1.5}},
		"pierced, leaves":      {upright(0, -0.5, 1), up, floor, geom.Impact{Depth: 1.5}},
		"pierced by the head":  {upright(0, -1.5, 1), up, floor, geom.Impact{Normal: down, Depth: 1.5}},
		"a waist-high rail":    {upright(0, 1, 0.5), east, rail, geom.Impact{T: 3.5, Normal: west}},
		"ducks the rail":       {upright(0, -0.5, 0.5), east, rail, geom.Impact{}},
		"along the rail":       {upright(3.5, 1, 0.5), vec(0, 1, 0), rail, geom.Impact{}},
		"a parallel pole":      {upright(0, 1, 0.5), east, pole, geom.Impact{T: 3.5, Normal: west}},
		"down on the pole":     {upright(4, 12, 0.5), down, pole, geom.Impact{T: 2.5, Normal: up}},
		"a bare segment falls": {upright(0, 5, 0), down, floor, geom.Impact{T: 5, Normal: up}},
		"and rests":            {upright(0, 0, 0), down, floor, geom.Impact{Normal: up}},
		"and slides on":        {upright(-20, 0, 0), east, floor, geom.Impact{}},
		"and meets a rail":     {upright(0, 1, 0), east, rail, geom.Impact{T: 4, Normal: west}},
		"and leans on a shelf": {upright(4, 1, 0), east, shelf, geom.Impact{Normal: west}},
		"and leaves it":        {upright(4, 1, 0), west, shelf, geom.Impact{}},
	} {
		got, ok := geom.SweepTriangle(c.body, c.velocity, c.target)
		checkEqual(t, name, got, c.want)
		checkEqual(t, name+": ok", ok, c.want.Normal != geom.Vec3{})
		if c.target.B == c.target.C {
			got, _ = geom.TimeOfImpact(c.body, c.velocity.Scale(0.25), geom.Capsule{A: c.target.A, B: c.target.B}, c.velocity.Scale(-0.75))
			checkEqual(t, name+", both moving", got, c.want)
		}
	}
}

// The reference is exact: until time t, the axis sweeps two triangles. They are
// rounded, so the test works relative to the capsule.
func TestImpactAgreesWithExactDistances(t *testing.T) {
	impacts, misses := 0, 0
	forEachCase(t, func(s source, p [5]geom.Vec3) {
		size := tolerance(p[:]...) * 1e14
		radius := size * []float64{0, 0.01, 0.1, 0.1, s.small()}[s.IntN(5)]
		body, tri := geom.Capsule{A: p[0], B: p[1], Radius: radius}, geom.Triangle{A: p[2], B: p[3], C: p[4]}
		velocity := segment(p[2], p[3]).At(s.Float64()).Sub(segment(p[0], p[1]).At(s.Float64())).Add(s.vec().Scale(size * s.small()))
		if s.IntN(4) == 0 {
			velocity = p[s.IntN(5)].Sub(p[s.IntN(5)])
		}
		got, ok := geom.SweepTriangle(body, velocity, tri)
		if s.IntN(2) == 0 {
			tri.C, body.Radius = tri.B, radius/2
			got, ok = geom.TimeOfImpact(body, velocity, geom.Capsule{A: tri.A, B: tri.B, Radius: radius / 2}, geom.Vec3{})
		}

		slack := 8*tolerance(p[:]...) + p[0].Len()*0x1p-47
		axis, target := p[1].Sub(p[0]), exact.Triangle(geom.Triangle{A: tri.A.Sub(p[0]), B: tri.B.Sub(p[0]), C: tri.C.Sub(p[0])})
		at := func(move geom.Vec3) float64 {
			return exact.Distance(exact.Segment(segment(move, axis.Add(move))), target)
		}
		least := func(move geom.Vec3) float64 {
			far := axis.Add(move)
			return min(exact.Distance(exact.Triangle(geom.Triangle{B: axis, C: far}), target), exact.Distance(exact.Triangle(geom.Triangle{B: move, C: far}), target))
		}
		start, past := at(geom.Vec3{}), velocity.Unit().Scale(4*size)
		if start > slack {
			checkNear(t, "depth", got.Depth, max(radius-start, 0), slack)
		}
		if !ok {
			misses++
			if nearest := least(past); nearest < min(start, radius)-slack {
				t.Errorf("no impact, but radius %g goes from distance %g to %g", radius, start, nearest)
			}
			return
		}
		impacts++
		checkNear(t, "the normal's length", got.Normal.Len(), 1, 1e-14)
		if got.Normal.Dot(velocity.Unit()) >= 0 {
			t.Errorf("the normal %v does not oppose the velocity %v", got.Normal, velocity)
		}
		// Backing off along the normal gains distance as fast as it can be gained.
		move := velocity.Scale(got.T)
		if start > slack && radius > 1e-3*size {
			checkNear(t, "the distance after backing off", at(move.Add(got.Normal.Scale(got.Depth+radius))), 2*radius, 1e3*slack+radius*slack/start)
		}
		if got.T > 0 {
			checkNear(t, "the distance at the impact", at(move), radius, slack)
			checkNear(t, "the least distance before it", least(move), radius, slack)
		} else if start > radius+slack {
			t.Errorf("an impact at once, from %g away", start-radius)
		}
	})
	if min(impacts, misses) < *caseCount/5 {
		t.Errorf("%d impacts and %d misses: the test has lost its teeth", impacts, misses)
	}
}

func TestSlidingAlongALongRail(t *testing.T) {
	for seed := range *caseCount {
		s := newSource(seed)
		along := s.vec().Scale(math.Pow(10, 4*s.Float64()))
		rail := geom.Capsule{A: along.Scale(-1), B: along, Radius: 0.01}
		body := geom.Capsule{A: s.vec(), Radius: 0.02}
		body.B = body.A.Add(s.vec().Scale(0.1))
		push := body.A.Scale(-1)
		for range 2 { // from afar, then from the contact
			impact, ok := geom.TimeOfImpact(body, push, rail, geom.Vec3{})
			if !ok || impact.Depth > 0 || math.Abs(impact.Normal.Dot(along.Unit())) > 1e-6 {
				break // not on the rail's side
			}
			body.A, body.B = body.A.Add(push.Scale(impact.T)), body.B.Add(push.Scale(impact.T))
			slide := along.Sub(impact.Normal.Scale(impact.Normal.Dot(along)))
			if again, stuck := geom.TimeOfImpact(body, slide, rail, geom.Vec3{}); stuck {
				t.Fatalf("seed %d: after %+v, sliding gives %+v", seed, impact, again)
			}
		}
	}
}

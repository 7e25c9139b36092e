package main

import (
	"fmt"
	"math"
	"slices"

	"github.com/graze/graze"
	"github.com/graze/graze/internal/bvh"
	"github.com/graze/graze/internal/workload"
)

// The peers, by the names of their harnesses. graze is its own peer on two cores.
const (
	embree    = "embree"
	cgal      = "cgal"
	osg       = "openscenegraph"
	nanoflann = "nanoflann"
	fcl       = "fcl"
	itself    = "graze"
)

var peerTitles = map[string]string{embree: "Embree", cgal: "CGAL", osg: "OpenSceneGraph", nanoflann: "nanoflann", fcl: "FCL", itself: "graze on one core"}

// fatRadius is what the pick radius measures at the middle of the cube.
const fatRadius = 0.00963

// A question returns graze's answer to query i as one number, or +Inf for a
// miss. Slack is added to the query's radius, and is 0 when it is timed.
type question func(i int, slack float64) float64

// A contest is one query against one peer.
type contest struct {
	query, peer string
	width       float64
	// task tells the harness what to answer.
	task string
	// settings are the peer's candidates. The first is used without trials.
	settings []string
	// queries is how many there are, if not one for each of the scene's points.
	queries int
	ours    func(*scene, *graze.Scene) question
	// theirs is the question that the peer answers, if it is not ours.
	theirs    func(*scene, *graze.Scene) question
	precision precision
	note      string
	// build says that the peer's build for this task is the one to race.
	build bool
}

var (
	embreeUserSettings = []string{
		"quality=medium device=object_accel_max_leaf_size=4",
		"quality=medium device=object_accel_min_leaf_size=4,object_accel_max_leaf_size=7",
		"quality=medium",
		"quality=high",
		"quality=low flags=dynamic",
		"quality=medium flags=compact",
	}
	embreeCurveSettings = []string{
		"quality=medium device=frequency_level=simd512",
		"quality=medium device=max_isa=avx2",
		"quality=medium",
		"quality=medium ends=joined",
		"quality=high",
		"quality=low flags=dynamic",
		"quality=medium flags=compact",
	}
	embreeMeshSettings = []string{
		"quality=medium", "quality=high", "quality=medium device=frequency_level=simd512", "quality=low flags=dynamic", "quality=medium flags=compact",
	}
	nanoflannSettings = []string{"real=float leaf=10", "real=float leaf=20", "real=float leaf=40", "real=double leaf=10", "real=double leaf=20"}
	osgSettings       = []string{"leaf=2", "leaf=1", "leaf=4", "leaf=8"}
)

func contests(s *scene) []contest {
	inFloat32 := precision{tolerance: 5e-7}
	switch {
	case s.lines != nil:
		return lineContests(s)
	case s.indices == nil:
		return []contest{{query: "nearest", peer: nanoflann, task: "task=nearest", settings: nanoflannSettings, ours: nearest, precision: inFloat32, build: true}}
	}
	// A ray at a shallow angle turns the rounding of a triangle into much more of distance.
	rays := precision{tolerance: 2e-4, slack: 2e-6, cause: "float32, on rays that graze a mesh's outline"}
	return append([]contest{
		{query: "nearest", peer: embree, task: "task=nearest", settings: embreeMeshSettings, ours: nearest, precision: precision{tolerance: 2e-6}},
		{query: "cast", peer: embree, task: "task=cast", settings: embreeMeshSettings, ours: castThin(&s.scattered), precision: rays, build: true},
		{query: "cast-aimed", peer: embree, task: "task=cast rays=aimed", settings: embreeMeshSettings, ours: castThin(&s.aimed), precision: rays},
	}, poseContests(s)...)
}

func lineContests(s *scene) []contest {
	const listsAll = "OpenSceneGraph lists every segment in a square round the cursor"
	// Embree's quadratic takes the squared radius from terms as large as a
	// segment's squared length, so a long thin tube has a rough surface.
	longest := s.longestSegment()
	rays := func(radius float64) precision {
		slack := min(2e-6+0x1p-24*longest*longest/radius, radius)
		return precision{tolerance: 1e-5, slack: slack, cause: "float32, on rays that graze a tube and on long thin tubes"}
	}
	pixels := precision{tolerance: 1e-6, slack: 1e-3, cause: "lines at the rim of the radius, in float32"}
	castTask := func(radius float64) string { return fmt.Sprint("task=cast radius=", radius) }
	picking := func(query string, width float64, ours func(*scene, *graze.Scene) question) contest {
		task := fmt.Sprintf("task=%s radius=%v width=%v", query, workload.PickRadius, width)
		return contest{query: query, peer: osg, width: width, task: task, settings: osgSettings, ours: ours, precision: pixels, note: listsAll}
	}
	casting := func(query, which string, at *looks) contest {
		return contest{
			query: query, peer: embree, task: castTask(workload.CastRadius) + which, settings: embreeCurveSettings,
			precision: rays(workload.CastRadius), ours: cast(at, workload.CastRadius), build: at == &s.scattered,
		}
	}
	pickingFront := func(query, which string, at *looks) contest {
		return contest{
			query: query, peer: embree, task: castTask(fatRadius) + which, settings: embreeCurveSettings, precision: rays(fatRadius),
			ours: pick(at, graze.RankFront), theirs: cast(at, fatRadius),
			note: "Embree has no pick: it casts a ray at fat capsules, and is checked against graze's Cast",
		}
	}
	return []contest{
		{query: "nearest", peer: embree, task: "task=nearest", settings: embreeUserSettings, ours: nearest, precision: precision{tolerance: 5e-7}},
		casting("cast", "", &s.scattered),
		casting("cast-aimed", " rays=aimed", &s.aimed),
		pickingFront("pick-front", "", &s.scattered),
		pickingFront("pick-front-aimed", " rays=aimed", &s.aimed),
		{query: "nearest", peer: cgal, task: "task=nearest", settings: []string{"hint=kd-tree"}, ours: nearest, precision: precision{tolerance: 1e-12}},
		picking("pick-nearest", 0, pick(&s.scattered, graze.RankNearest)),
		picking("pick-nearest", 2, pick(&s.scattered, graze.RankNearest)),
		picking("pick-all", 0, pickAll),
	}
}

func orMiss(answer float64, found bool) float64 {
	if !found {
		return math.Inf(1)
	}
	return answer
}

func nearest(s *scene, index *graze.Scene) question {
	return func(i int, _ float64) float64 {
		hit, found := index.Nearest(s.points[i], graze.NearestOptions{})
		return orMiss(hit.Distance, found)
	}
}

func cast(at *looks, radius float64) func(*scene, *graze.Scene) question {
	return func(_ *scene, index *graze.Scene) question {
		return func(i int, slack float64) float64 {
			hit, found := index.Cast(at.rays[i], graze.CastOptions{Radius: radius + slack})
			return orMiss(hit.Distance, found)
		}
	}
}

// castThin has no radius to take the slack from, so it moves the ray by that much.
func castThin(at *looks) func(*scene, *graze.Scene) question {
	return func(_ *scene, index *graze.Scene) question {
		return func(i int, slack float64) float64 {
			ray := at.rays[i]
			ray.Origin.X, ray.Origin.Y = ray.Origin.X+slack, ray.Origin.Y+slack
			hit, found := index.Cast(ray, graze.CastOptions{})
			return orMiss(hit.Distance, found)
		}
	}
}

func pick(at *looks, rank graze.Rank) func(*scene, *graze.Scene) question {
	return func(s *scene, index *graze.Scene) question {
		return func(i int, slack float64) float64 {
			hit, found := index.Pick(s.camera, at.cursors[i], graze.PickOptions{Radius: workload.PickRadius + slack, Rank: rank})
			return orMiss(hit.Gap, found)
		}
	}
}

func pickAll(s *scene, index *graze.Scene) question {
	var hits []graze.PickHit
	return func(i int, slack float64) float64 {
		hits = index.PickAll(hits[:0], s.camera, s.scattered.cursors[i], graze.PickOptions{Radius: workload.PickRadius + slack})
		return float64(len(hits))
	}
}

// targets holds the ratios that a vector path should reach against Embree or
// nanoflann: for nearest, cast, pick-front and build.
var targets = map[string][4]float64{
	"stroke.trk":                     {3, 1.3, 1.1, 1},
	"dipy_hardi_superiorfrontal.trk": {3, 1.3, 1.1, 1},
	"prusa_benchy.gcode":             {3, 1, 1.1, 1},
	"route.json":                     {3, 1, 2.5, 1},
	"strokes-1m":                     {2.3, 1.5, 1, 5},
	"strokes-10k":                    {2.3, 0.9, 1, 5},
	"bench_counter_cad.STL":          {3, 0.7, 0, 1},
	"bench_horse_scan.ply":           {3, 0.7, 0, 1},
	"triangles-1m":                   {3, 0.7, 0, 1},
	"bench_autzen_cloud.las":         {1},
	"points-1m":                      {1},
}

// fclTargets holds the ratios that every mesh should reach against FCL.
var fclTargets = map[string]float64{"capsule-nearest": 5, "capsule-closest": 5, "mesh-turned": 2, "mesh-raised": 2, "mesh-nudged": 2}

// target returns the ratio that a row should reach, or 0 if it has none.
func target(r row) float64 {
	if r.Peer == fcl && r.Path != bvh.Portable {
		return fclTargets[r.Query]
	}
	column := slices.Index([]string{"nearest", "cast", "pick-front", "build"}, r.Query)
	if column < 0 || r.Path == bvh.Portable || r.Peer != embree && r.Peer != nanoflann {
		return 0
	}
	return targets[r.Scene][column]
}

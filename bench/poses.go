package main

import (
	"context"
	"fmt"
	"log"
	"math"
	"math/rand/v2"

	"github.com/graze/graze"
	"github.com/graze/graze/geom"
	"github.com/graze/graze/internal/workload"
)

// The capsule lies along Z, with its middle at the origin.
const capsuleLength, capsuleRadius = 0.1, 0.01

var capsuleAxis = geom.Segment{A: geom.Vec3{Z: -capsuleLength / 2}, B: geom.Vec3{Z: capsuleLength / 2}}

// The poses place something beside a mesh. Some of each series touch it.
var (
	// capsulePoses are anywhere in the unit cube.
	capsulePoses = poses(2000, func(r *rand.Rand) geom.Mat4 { return geom.Translation(workload.InCube(r)).Mul(anyTurn(r)) })
	// turnedPoses turn a copy about the cube's middle, and move it by half to all of the cube's side.
	turnedPoses = poses(200, func(r *rand.Rand) geom.Mat4 {
		middle, move := geom.Vec3{X: 0.5, Y: 0.5, Z: 0.5}, workload.Direction(r).Scale((1+r.Float64())/2)
		return geom.Translation(middle.Add(move)).Mul(anyTurn(r)).Mul(geom.Translation(middle.Scale(-1)))
	})
	// nudgedPoses lift a copy by 0.001 to 0.01, so that all of it is close. A closed mesh crosses it.
	nudgedPoses = poses(8, func(r *rand.Rand) geom.Mat4 { return geom.Translation(geom.Vec3{Z: 0.001 * math.Pow(10, r.Float64())}) })
)

// raisedPoses lift a copy clear of a mesh, by its height and 0.001 to 0.1.
func raisedPoses(s *scene) []geom.Mat4 {
	box := geom.EmptyBox()
	for _, vertex := range s.vertices {
		box = box.Extend(vertex)
	}
	return poses(8, func(r *rand.Rand) geom.Mat4 {
		return geom.Translation(geom.Vec3{Z: box.Size().Z + 0.001*math.Pow(100, r.Float64())})
	})
}

func poses(count int, next func(*rand.Rand) geom.Mat4) []geom.Mat4 {
	r, all := rand.New(rand.NewPCG(14, 14)), make([]geom.Mat4, count)
	for i := range all {
		all[i] = next(r)
	}
	return all
}

func anyTurn(r *rand.Rand) geom.Mat4 {
	return geom.Rotation(workload.Direction(r), 2*math.Pi*r.Float64())
}

// Splitting at a volume's centre is left out: one series of mesh poses can take it minutes.
var (
	fclMeshSettings    = []string{"volume=rss split=mean", "volume=rss split=median", "volume=obbrss split=mean", "volume=kios split=mean"}
	fclCapsuleSettings = []string{
		"volume=rss split=mean solver=indep", "volume=rss split=mean solver=libccd", "volume=rss split=median solver=indep",
		"volume=obbrss split=mean solver=indep", "volume=kios split=mean solver=indep",
	}
)

// poseContests are those of a mesh against FCL.
func poseContests(s *scene) []contest {
	capsule := func(query string, ours func(*scene, *graze.Scene) question) contest {
		return contest{
			query: query, peer: fcl, task: fmt.Sprintf("task=capsule radius=%v length=%v", capsuleRadius, capsuleLength),
			settings: fclCapsuleSettings, queries: len(capsulePoses), ours: ours, precision: precision{tolerance: 1e-4},
		}
	}
	mesh := func(name string, poses []geom.Mat4) contest {
		ours := func(s *scene, index *graze.Scene) question {
			return closest(index, graze.Shape{Geometry: graze.Mesh(s.vertices, s.indices)}, poses)
		}
		return contest{
			query: "mesh-" + name, peer: fcl, task: "task=mesh poses=" + name,
			settings: fclMeshSettings, queries: len(poses), ours: ours, precision: precision{tolerance: 1e-12},
			note: "where meshes cross, FCL stops at any contact, and graze finds the first in the order of ties",
		}
	}
	return []contest{
		capsule("capsule-nearest", capsuleNearest), capsule("capsule-closest", capsuleClosest),
		mesh("turned", turnedPoses), mesh("raised", raisedPoses(s)), mesh("nudged", nudgedPoses),
	}
}

func capsuleNearest(_ *scene, index *graze.Scene) question {
	return func(i int, _ float64) float64 {
		pose := &capsulePoses[i]
		hit, found := index.NearestToSegment(geom.Segment{A: pose.Point(capsuleAxis.A), B: pose.Point(capsuleAxis.B)}, graze.NearestOptions{})
		return orMiss(max(hit.Distance-capsuleRadius, 0), found)
	}
}

func capsuleClosest(_ *scene, index *graze.Scene) question {
	return closest(index, graze.Shape{Geometry: graze.Polyline([]geom.Vec3{capsuleAxis.A, capsuleAxis.B}), Radius: capsuleRadius}, capsulePoses)
}

// closest moves a shape to a pose, in a scene of its own, and measures the gap to it.
func closest(index *graze.Scene, moving graze.Shape, poses []geom.Mat4) question {
	check := func(err error) {
		if err != nil {
			log.Fatal("bench: ", err)
		}
	}
	var other graze.Scene
	id, err := other.Add(moving)
	check(err)
	return func(i int, _ float64) float64 {
		check(other.SetTransform(id, poses[i]))
		pair, found, err := index.ClosestTo(context.Background(), &other, graze.ClosestOptions{})
		check(err)
		return orMiss(max(pair.Distance, 0), found)
	}
}

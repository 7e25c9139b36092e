// Package sample generates the built-in scene: three ribbons of fibres wound
// round a knotted core, in a wire frame.
package sample

import (
	"fmt"
	"math"

	"github.com/graze/graze/format/model"
	"github.com/graze/graze/geom"
)

const (
	coreRadius   = 0.62
	ribbonRadius = 0.95
	ribbonFibres = 9
	// ribbonSpan is the part of a turn round the core that one ribbon covers.
	ribbonSpan = 0.21
	// twists is how often a fibre circles the core. A whole number closes it.
	twists        = 3
	fibreSegments = 800
)

// Model returns a new copy of the scene, the same on every call. Y is up, and
// the line "axis" runs through the middle of its box. Sources number the lines
// from 1.
func Model() *model.Model {
	var s scene
	s.ribbons()
	s.frame()
	s.probes()
	must(s.Mesh(core()))
	return s.Model()
}

type scene struct {
	model.Builder
	lines int64
}

func (s *scene) line(name, layer string, points ...geom.Vec3) {
	s.lines++
	must(s.Line(name, layer, model.Number(s.lines), points...))
}

func must(err error) {
	if err != nil {
		panic(err) // the scene is made of constants
	}
}

func (s *scene) ribbons() {
	layers := []string{"ribbon A", "ribbon B", "ribbon C"}
	for r, layer := range layers {
		for f := range ribbonFibres {
			phase := float64(r)/float64(len(layers)) + ribbonSpan*float64(f)/(ribbonFibres-1)
			fibre := make([]geom.Vec3, fibreSegments, fibreSegments+1)
			for i := range fibre {
				along := float64(i) / fibreSegments
				fibre[i] = onKnot(along, phase+twists*along, ribbonRadius)
			}
			s.line(fmt.Sprintf("fibre %c%d", 'A'+r, f+1), layer, append(fibre, fibre[0])...)
		}
	}
}

// The frame's half sizes. It is symmetric about the origin, and holds all the rest.
const frameWidth, frameHeight, frameDepth = 7.5, 7.5, 4.5

// tilt turns the knot from lying on the floor to nearly facing the default view.
var tilt = geom.Rotation(geom.Vec3{Y: 1}, 0.35).Mul(geom.Rotation(geom.Vec3{X: 1}, 1.3)).Mul(geom.Rotation(geom.Vec3{Y: 1}, math.Pi/2))

func (s *scene) frame() {
	const w, h, d = frameWidth, frameHeight, frameDepth
	floor := []geom.Vec3{{X: -w, Y: -h, Z: -d}, {X: w, Y: -h, Z: -d}, {X: w, Y: -h, Z: d}, {X: -w, Y: -h, Z: d}}
	s.line("floor", "frame", append(floor, floor[0])...)
	s.line("arch", "frame", floor[0], geom.Vec3{X: -w, Y: h, Z: -d}, geom.Vec3{X: w, Y: h, Z: -d}, floor[1])
	axis := tilt.Direction(geom.Vec3{Y: d})
	s.line("axis", "frame", axis.Scale(-1), axis)
	for i, corner := range floor {
		s.line(fmt.Sprintf("marker %d", i+1), "markers", geom.Vec3{X: corner.X * 0.85, Y: -h, Z: corner.Z * 0.75})
	}
}

// probes adds wires that each stop just short of a fibre, for a clash run to find.
func (s *scene) probes() {
	const clearance = 0.02
	for i := range 3 {
		// A ribbon's first fibre is on the outside of each of the knot's three lobes.
		along := float64(i) / 3
		tip := onKnot(along, 0, ribbonRadius+clearance)
		elbow := onKnot(along, 0, ribbonRadius+0.4)
		anchor := geom.Vec3{X: elbow.X, Y: -frameHeight, Z: elbow.Z}
		if elbow.Y > 0 {
			anchor.Y, anchor.Z = frameHeight-0.1, -frameDepth
		}
		s.line(fmt.Sprintf("probe %d", i+1), "probes", anchor, elbow, tip)
	}
}

// core returns the tube that the fibres wind round.
func core() model.Mesh {
	const rings, sides = 400, 40
	mesh := model.Mesh{Name: "core", Layer: "core"}
	at := func(ring, side uint32) uint32 { return ring%rings*sides + side%sides }
	for i := range uint32(rings) {
		for j := range uint32(sides) {
			mesh.Vertices = append(mesh.Vertices, onKnot(float64(i)/rings, float64(j)/sides, coreRadius))
			mesh.Triangles = append(mesh.Triangles,
				[3]uint32{at(i, j), at(i+1, j+1), at(i+1, j)},
				[3]uint32{at(i, j), at(i, j+1), at(i+1, j+1)})
		}
	}
	return mesh
}

// onKnot returns a point at a distance from a trefoil knot that lies on a torus
// about the axis. Along and around are in turns; around is 0 on the side that
// faces away from the torus.
func onKnot(along, around, distance float64) geom.Vec3 {
	const major, minor = 4.2, 1.8
	sinU, cosU := math.Sincos(2 * 2 * math.Pi * along)
	sinV, cosV := math.Sincos(3 * 2 * math.Pi * along)
	outward, up := geom.Vec3{X: cosU, Z: sinU}, geom.Vec3{Y: 1}
	normal := outward.Scale(cosV).Add(up.Scale(sinV))
	tangent := outward.Cross(up).Scale(2 * (major + minor*cosV)).Add(up.Scale(cosV).Sub(outward.Scale(sinV)).Scale(3 * minor))
	sin, cos := math.Sincos(2 * math.Pi * around)
	offset := normal.Scale(cos).Add(tangent.Unit().Cross(normal).Scale(sin))
	return tilt.Point(outward.Scale(major).Add(normal.Scale(minor)).Add(offset.Scale(distance)))
}

package workload

import (
	"math"
	"math/rand/v2"

	"github.com/graze/graze/geom"
)

// BumpySphere returns a mesh of about so many triangles that nearly fills the unit cube.
func BumpySphere(triangles int) (vertices []geom.Vec3, indices []uint32) {
	rings := int(math.Sqrt(float64(triangles) / 4))
	around := 2 * rings
	for ring := range rings + 1 {
		for step := range around {
			polar, azimuth := math.Pi*float64(ring)/float64(rings), 2*math.Pi*float64(step)/float64(around)
			radius := 0.45 + 0.03*math.Sin(12*polar)*math.Sin(9*azimuth)
			outward := geom.Vec3{X: math.Sin(polar) * math.Cos(azimuth), Y: math.Cos(polar), Z: math.Sin(polar) * math.Sin(azimuth)}
			vertices = append(vertices, outward.Scale(radius).Add(geom.Vec3{X: 0.5, Y: 0.5, Z: 0.5}))
			if ring < rings {
				a, b, down := uint32(ring*around+step), uint32(ring*around+(step+1)%around), uint32(around)
				indices = append(indices, a, b, a+down, b, b+down, a+down)
			}
		}
	}
	return vertices, indices
}

// Cloud returns points uniform in the unit cube.
func Cloud(count int) []geom.Vec3 {
	r := rand.New(rand.NewPCG(7, 7))
	points := make([]geom.Vec3, count)
	for i := range points {
		points[i] = InCube(r)
	}
	return points
}

package edit

import (
	"math"

	"github.com/graze/graze"
	"github.com/graze/graze/camera"
	"github.com/graze/graze/geom"
)

// A Surface is ground that lines lie on or above, such as the Earth under a map.
// The host supplies it. All its points are in the world.
type Surface interface {
	// Height returns how far a point is above the ground, and the unit vector
	// along which it would rise. The ground should be smooth, and flat or convex.
	Height(p geom.Vec3) (height float64, up geom.Vec3)
	// Between returns the vertices, perhaps none, that a line from a to b needs
	// between them to follow the ground. They become derived vertices.
	Between(a, b geom.Vec3) []geom.Vec3
}

// atHeight returns the point above or below p that has a height.
func atHeight(s Surface, p geom.Vec3, height float64) geom.Vec3 {
	now, up := s.Height(p)
	return p.Sub(up.Scale(now - height))
}

// underPixel returns the first point at a height that a pixel shows. It reports
// false past the horizon, and where the ground is seen within 2° of edge-on.
func underPixel(s Surface, cam *camera.Camera, at camera.Pixel, height float64) (geom.Vec3, bool) {
	// Newton's method: from outside convex ground, no step passes the first meeting.
	ray, t, last := cam.Ray(at), 0.0, math.Inf(1)
	for range 32 {
		now, up := s.Height(ray.At(t))
		sine := up.Dot(ray.Direction)
		if !(sine <= -leastSine) {
			return geom.Vec3{}, false
		}
		miss := now - height
		if miss == 0 || !(math.Abs(miss) < last) {
			break
		}
		t, last = t-miss/sine, math.Abs(miss)
	}
	point := atHeight(s, ray.At(t), height)
	return point, ahead(cam, t) && point.IsFinite()
}

// overGround is the constraint that keeps a point at its height.
type overGround struct{ Surface }

func (g overGround) follow(cam *camera.Camera, from geom.Vec3, at camera.Pixel) (geom.Vec3, bool) {
	height, _ := g.Height(from)
	return underPixel(g, cam, at, height)
}

func (g overGround) nearest(from, p geom.Vec3) geom.Vec3 {
	height, _ := g.Height(from)
	return atHeight(g, p, height)
}

// subdivision returns how straight links are derived under a transform, or nil
// if they are single segments.
func (c *Controller) subdivision(world geom.Mat4) subdivision {
	s := c.Options.Surface
	if s == nil {
		return nil
	}
	return func(a, b geom.Vec3) (local []geom.Vec3) {
		for _, p := range s.Between(world.Point(a), world.Point(b)) {
			local = append(local, localPoint(world, a, p))
		}
		return local
	}
}

// onGround returns where a place on a line really is. A segment cuts under curved
// ground, so the place takes its height from the segment's ends.
func (c *Controller) onGround(hit graze.Hit) geom.Vec3 {
	s := c.Options.Surface
	if s == nil || hit.Kind != graze.KindLine || hit.T == 0 || hit.T == 1 {
		return hit.Point
	}
	shape, _ := c.doc.scene.Shape(hit.Shape)
	world, _ := c.doc.scene.World(hit.Shape)
	ends := shape.Geometry.AppendLine(nil, hit.Line)[hit.Segment:]
	a, _ := s.Height(world.Point(ends[0]))
	b, _ := s.Height(world.Point(ends[1]))
	return atHeight(s, hit.Point, valueAt([]float64{a, b}, hit.T))
}

// keepingHeights returns a path that has been transformed from another, with each
// authored vertex put back at its old height. The vertex at fixed stays there.
func (c *Controller) keepingHeights(p, old *path, world geom.Mat4, fixed geom.Vec3) (path, error) {
	change := reshaping{moved: map[int]geom.Vec3{}}
	for i, v := range p.Vertices {
		if p.Derived(i) {
			continue
		}
		if point := world.Point(v); point != fixed {
			v = localPoint(world, v, overGround{c.Options.Surface}.nearest(world.Point(old.Vertices[i]), point))
		}
		change.moved[i] = v
	}
	return p.reshaped(change, c.subdivision(world))
}

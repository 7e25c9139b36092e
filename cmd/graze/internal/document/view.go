package document

import (
	"math"
	"slices"

	"github.com/graze/graze"
	"github.com/graze/graze/camera"
	"github.com/graze/graze/geom"
)

// The defaults of picking and drawing, in pixels.
const (
	ImageWidth  = 1920
	ImageHeight = 1080
	PickRadius  = 5
	LineWidth   = 2
)

// flatness is the ratio of thickness to breadth up to which a scene is a drawing.
const flatness = 1e-3

// Viewport returns the default viewport.
func Viewport() camera.Viewport { return camera.Viewport{Width: ImageWidth, Height: ImageHeight} }

// Rank returns the default rank: front if there is G-code, whose lines form walls.
func (d *Document) Rank() graze.Rank {
	if slices.ContainsFunc(d.Files, func(f File) bool { return f.Model.Format == "gcode" }) {
		return graze.RankFront
	}
	return graze.RankNearest
}

// Up returns the axis that is up by the custom of the first file's format. It is
// Y for a model that was built and not read, and Z for any map.
func (d *Document) Up() geom.Vec3 {
	if len(d.Files) > 0 && !d.IsMap() && slices.Contains([]string{"obj", "ply", "gltf", ""}, d.Files[0].Model.Format) {
		return geom.Vec3{Y: 1}
	}
	return geom.Vec3{Z: 1}
}

// IsMap reports whether any file was converted from degrees.
func (d *Document) IsMap() bool {
	return slices.ContainsFunc(d.Files, File.FromDegrees)
}

// Orbit returns the default view, fitted to the scene whatever a filter leaves
// of it: face on for maps and flat drawings, else from above one corner.
func (d *Document) Orbit(viewport camera.Viewport) camera.Orbit {
	orbit, bounds := camera.Orbit{Up: d.Up()}, d.Scene.Bounds()
	// Radii are left out, so that a drawing in tubes is still flat.
	stats := Summarize(d.Files)
	size := stats.Max.Sub(stats.Min)
	thin, subject := flatness*max(size.X, size.Y, size.Z), Subject(d.vertices)
	switch {
	case d.IsMap() || size.Z <= thin:
		orbit.Eye = geom.Vec3{Z: 1}
	case size.Y <= thin && orbit.Up.Y == 1:
		orbit.Eye = geom.Vec3{Y: 1}
	default:
		normal, flat := subject.PlaneNormal(bounds.Center())
		if !flat {
			break
		}
		// Its outside is the side away from the origin or, near that, the side of the usual eye.
		orbit.Eye = normal.Scale(math.Copysign(1, normal.Dot(orbit.Fit(bounds, viewport).Eye)))
	}
	return subject.Fit(orbit, viewport)
}

// vertices yields every vertex of the files, with its radius.
func (d *Document) vertices(yield func(geom.Vec3, float64) bool) {
	for _, file := range d.Files {
		for i, p := range file.Model.Vertices {
			radius := d.Style.Tube
			if file.Model.Radii != nil {
				radius += file.Model.Radii[i]
			}
			if !yield(p, radius) {
				return
			}
		}
		for _, mesh := range file.Model.Meshes {
			for _, p := range mesh.Vertices {
				if !yield(p, 0) {
					return
				}
			}
		}
	}
}

// Camera returns the camera of the default view.
func (d *Document) Camera(viewport camera.Viewport) (*camera.Camera, error) {
	return d.Orbit(viewport).Camera(viewport, d.Scene.Bounds())
}

package document

import (
	"github.com/graze/graze/edit"
	"github.com/graze/graze/format/model"
	"github.com/graze/graze/geom"
)

// Frame returns the frame that the files in degrees share, or nil if there are none.
func (d *Draft) Frame() *model.Frame {
	for _, file := range d.Files {
		if file.FromDegrees() {
			return file.Model.Frame
		}
	}
	return nil
}

// Ground returns the surface that edits keep to: the Earth under a map, and otherwise nil.
func (d *Draft) Ground() edit.Surface {
	if !d.IsMap() {
		return nil
	}
	return earth{d.Frame()}
}

// An earth is the ellipsoid, in a frame's metres.
type earth struct{ frame *model.Frame }

func (e earth) Height(p geom.Vec3) (height float64, up geom.Vec3) {
	const rise = 1e6 // metres; a long way, for a direction with all its digits
	degrees := e.frame.ToDegrees(p)
	return degrees.Z, e.frame.ToMetres(degrees.Add(geom.Vec3{Z: rise})).Sub(p).Unit()
}

// Between subdivides as reading does, so that a saved line opens as it was shown.
func (e earth) Between(a, b geom.Vec3) []geom.Vec3 {
	var segment model.Builder
	if segment.Line("", "", model.Source{}, e.frame.ToDegrees(a), e.frame.ToDegrees(b)) != nil {
		return nil
	}
	m, err := e.frame.Convert(segment.Model())
	if err != nil { // the ends are nowhere near the Earth
		return nil
	}
	return m.Vertices[1 : len(m.Vertices)-1]
}

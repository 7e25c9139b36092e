package codec

import (
	"fmt"
	"math"

	"github.com/graze/graze/format/model"
	"github.com/graze/graze/geom"
)

// Streamlines helps to write the formats whose lines have only their number for a
// source, and whose coordinates are float32 millimetres.
type Streamlines struct {
	// Format is the name for messages.
	Format string

	moved float64
}

// Round returns a point as it is stored, or an error if it is too large.
func (s *Streamlines) Round(p geom.Vec3) ([3]float32, error) {
	if !(max(math.Abs(p.X), math.Abs(p.Y), math.Abs(p.Z)) <= math.MaxFloat32) {
		return [3]float32{}, fmt.Errorf("the point (%v, %v, %v) is beyond %s's 32-bit numbers", p.X, p.Y, p.Z, s.Format)
	}
	return [3]float32{float32(p.X), float32(p.Y), float32(p.Z)}, nil
}

// Moved notes that a point will be read back as another.
func (s *Streamlines) Moved(from, to geom.Vec3) {
	d := to.Sub(from)
	s.moved = max(s.moved, math.Abs(d.X), math.Abs(d.Y), math.Abs(d.Z))
}

// Report says what was taken of m, and what did not fit.
func (s *Streamlines) Report(out *Output, m *model.Model) {
	renumbered := 0
	for line := range m.Lines() {
		source := m.Source(line, 0)
		if source != model.Number(int64(line)) && source != (model.Source{}) || !OneSource(m, line) {
			renumbered++
		}
	}
	out.Took(Sources)
	out.Lose("sources of lines", renumbered)
	if m.Unit == model.Millimetre {
		out.Took(Unit)
	}
	if s.moved > 0 {
		out.Note(fmt.Sprintf("coordinates rounded to 32 bits, by up to %.2g", s.moved))
	}
}

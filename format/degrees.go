package format

import (
	"math"

	"github.com/graze/graze/format/internal/codec"
	"github.com/graze/graze/format/internal/scan"
	"github.com/graze/graze/format/model"
	"github.com/graze/graze/geom"
)

// toMetres converts a model that has just been read, if it is in degrees. One
// that turns out not to be is left as it is, with a warning.
func toMetres(in *codec.Input, m *model.Model, expansion *budget) (*model.Model, error) {
	if m.CRS != "" {
		m.Geographic = codec.IsGeographic(m.CRS)
	}
	const unconverted = "the coordinates are left as they are: "
	switch {
	case in.Raw:
		return m, nil
	case in.Degrees && (m.CRS == "" || m.Geographic), in.Geographic && m.CRS == "":
	case m.Geographic && m.CRS == "":
		m.Warnings = append(m.Warnings, "the file says that its coordinates are degrees; ReadOptions.Degrees converts them to metres")
		return m, nil
	case m.Geographic:
		m.Warnings = append(m.Warnings, unconverted+"the file declares the system "+scan.Quote(m.CRS)+", whose degrees ReadOptions.Degrees converts to metres")
		return m, nil
	case in.Degrees, in.Geographic && !codec.IsProjected(m.CRS):
		m.Warnings = append(m.Warnings, unconverted+"the file declares the system "+scan.Quote(m.CRS))
		return m, nil
	default:
		return m, nil
	}
	frame := in.Frame
	if frame == nil {
		frame = new(model.Frame)
	}
	// An added vertex is held twice: in degrees and in metres.
	converted, err := codec.ConvertWithin(frame, m, expansion.left()/2)
	if err != nil {
		m.Warnings = append(m.Warnings, unconverted+err.Error())
		return m, nil
	}
	return converted, in.Context.Err()
}

// scaleHeights converts Z to the unit of X and Y, or to metres if they are degrees.
func scaleHeights(in *codec.Input, m *model.Model) {
	if in.Raw || in.HeightScale == 0 || in.HeightScale == 1 {
		return
	}
	scale := func(vertices []geom.Vec3) {
		for i := range vertices {
			vertices[i].Z = min(max(vertices[i].Z*in.HeightScale, -math.MaxFloat64), math.MaxFloat64)
		}
	}
	scale(m.Vertices)
	for _, mesh := range m.Meshes {
		scale(mesh.Vertices)
	}
}

// checkHeights warns of a file in which some lines have heights and others none.
func checkHeights(m *model.Model) {
	for line := 0; line < m.Lines() && m.HasZ; line++ {
		vertex, end := m.Span(line)
		for vertex < end && m.Marks(vertex)&model.NoHeight != 0 {
			vertex++
		}
		if vertex == end {
			m.Warnings = append(m.Warnings, "some lines or points have no height while others do; they lie at height 0")
			return
		}
	}
}

package format

import (
	"github.com/graze/graze/format/internal/codec"
	"github.com/graze/graze/format/internal/scan"
	"github.com/graze/graze/format/model"
)

// toMetres converts a model that has just been read, if it is in degrees. One
// that turns out not to be is left as it is, with a warning.
func toMetres(in *codec.Input, m *model.Model) (*model.Model, error) {
	if in.Raw || !in.Geographic && !in.Degrees {
		return m, nil
	}
	const unconverted = "the coordinates are left as they are: "
	if m.CRS != "" {
		m.Warnings = append(m.Warnings, unconverted+"the file declares the system "+scan.Quote(m.CRS))
		return m, nil
	}
	frame := in.Frame
	if frame == nil {
		frame = new(model.Frame)
	}
	converted, err := frame.Convert(m)
	if err != nil {
		m.Warnings = append(m.Warnings, unconverted+err.Error())
		return m, nil
	}
	return converted, in.Context.Err()
}

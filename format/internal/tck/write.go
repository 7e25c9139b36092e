package tck

import (
	"encoding/binary"
	"fmt"
	"math"
	"strings"

	"github.com/graze/graze/format/internal/codec"
	"github.com/graze/graze/format/internal/scan"
	"github.com/graze/graze/format/model"
	"github.com/graze/graze/geom"
)

// write uses Float32LE, the one type that all the field's programs read, unless the file had Float64.
func write(out *codec.Output, m *model.Model) error {
	t, datatype := scan.Float32, "Float32LE"
	if codec.Metadata(m, doublesField) == model.Bool(true) {
		t, datatype = scan.Float64, "Float64LE"
	}
	text := fmt.Sprintf("%s\ncount: %010d\ndatatype: %s\n%s", signature, m.Lines(), datatype, out.TookMetadata(m, headerField))
	const room = 32 // for the last two lines
	offset := (len(text) + room + 7) &^ 7
	text += fmt.Sprintf("file: . %d\nEND\n", offset)
	out.Text(text + strings.Repeat("\x00", offset-len(text)))

	rows := codec.Rows{Output: out, Order: binary.LittleEndian}
	mark := func(x float64) { rows.Vector(t, geom.Vec3{X: x, Y: x, Z: x}) }
	s := codec.Streamlines{Format: "TCK"}
	for line := 0; line < m.Lines() && out.Err() == nil; line++ {
		for _, p := range m.Line(line) {
			if t == scan.Float32 {
				stored, err := s.Round(p)
				if err != nil {
					return fmt.Errorf("line %d: %w", line, err)
				}
				s.Moved(p, geom.FromArray(stored))
			}
			rows.Vector(t, p)
		}
		mark(math.NaN())
	}
	mark(math.Inf(1))
	s.Report(out, m)
	return nil
}

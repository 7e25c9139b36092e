package codec

import (
	"math"
	"strconv"
	"strings"
	"unicode"

	"github.com/graze/graze/geom"
)

// Float writes the shortest decimal that reads back as x.
func (out *Output) Float(x float64) {
	style := byte('f')
	if size := math.Abs(x); size != 0 && (size < 1e-6 || size >= 1e21) {
		style = 'e'
	}
	_, _ = out.Write(strconv.AppendFloat(out.AvailableBuffer(), x, style, -1, 64))
}

// Int writes a number in decimal.
func (out *Output) Int(n int) {
	_, _ = out.Write(strconv.AppendInt(out.AvailableBuffer(), int64(n), 10))
}

// Text writes text as it is.
func (out *Output) Text(text string) { _, _ = out.WriteString(text) }

// Point writes three coordinates with a separator between them.
func (out *Output) Point(p geom.Vec3, separator string) {
	out.Float(p.X)
	out.Text(separator)
	out.Float(p.Y)
	out.Text(separator)
	out.Float(p.Z)
}

// Err returns the error that has stuck, so that a long write can stop early.
func (out *Output) Err() error {
	_, err := out.Write(nil)
	return err
}

// OneLine returns a name with spaces in place of its control characters.
func OneLine(name string) string {
	return strings.Map(func(r rune) rune {
		if unicode.IsControl(r) {
			return ' '
		}
		return r
	}, name)
}

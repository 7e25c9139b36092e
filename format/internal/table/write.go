package table

import (
	"strings"

	"github.com/graze/graze/format/internal/codec"
	"github.com/graze/graze/format/internal/tabular"
	"github.com/graze/graze/format/model"
)

// ownHeader starts the header that is written. A table that has it is read back
// with no options: grouped by line, with its names, layers and sources.
var ownHeader = []string{"x", "y", "z", "line", "name", "layer", "source"}

const ownLine = 3

// write gives each vertex a row, with the source of the segment that ends there.
func write(out *codec.Output, m *model.Model) error {
	if out.Extension == ".xyz" {
		writeXYZ(out, m)
		return nil
	}
	out.Took(codec.Names | codec.Layers | codec.Sources | codec.Radii)
	between := ","
	if out.Extension == ".tsv" {
		between = "\t"
	}
	out.Text(strings.Join(ownHeader, between))
	if m.Radii != nil {
		out.Text(between + "radius")
	}
	out.Text("\n")
	renamed := 0
	cell := func(text string) string {
		plain := codec.OneLine(text)
		if plain != text {
			renamed++
		}
		return tabular.Quote(tabular.Defuse(plain))
	}
	for line := range m.Lines() {
		labels := between + cell(m.Name(line)) + between + cell(m.Layer(line)) + between
		start, end := m.Span(line)
		for i := start; i < end && out.Err() == nil; i++ {
			out.Point(m.Vertices[i], between)
			out.Text(between)
			out.Int(line)
			out.Text(labels)
			source := m.Source(line, max(i-start-1, 0))
			if _, numbered := source.Int(); numbered {
				out.Text(source.String())
			} else {
				out.Text(cell(source.String()))
			}
			if m.Radii != nil {
				out.Text(between)
				out.Float(m.Radii[i])
			}
			out.Text("\n")
		}
	}
	out.Lose("control characters of names", renamed)
	return nil
}

// writeXYZ writes bare points, which is all that programs expect of that extension.
func writeXYZ(out *codec.Output, m *model.Model) {
	for i := 0; i < len(m.Vertices) && out.Err() == nil; i++ {
		out.Point(m.Vertices[i], " ")
		out.Text("\n")
	}
	out.Lose("segments between the points", len(m.Vertices)-m.Lines())
}

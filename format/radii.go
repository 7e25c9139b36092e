package format

import (
	"fmt"
	"slices"
	"strings"

	"github.com/graze/graze/format/internal/codec"
	"github.com/graze/graze/format/internal/scan"
	"github.com/graze/graze/format/model"
)

// takeRadii fills m.Radii from the column with a name, unless the reader has.
// A name in another letter case will do, and a vertex with no value gets 0.
func takeRadii(m *model.Model, name string) error {
	columns := m.Columns()
	if n := slices.IndexFunc(columns, func(c *model.Column) bool { return c.Scope != model.PerRecord }); n > 0 {
		columns = slices.Concat(columns[n:], columns[:n]) // the finer of two with one name wins
	}
	i := slices.IndexFunc(columns, func(c *model.Column) bool { return c.Name == name })
	if i < 0 {
		i = slices.IndexFunc(columns, func(c *model.Column) bool { return strings.EqualFold(c.Name, name) })
	}
	if i < 0 {
		if m.Radii == nil {
			m.Warnings = append(m.Warnings, fmt.Sprintf("there is no field %s to take radii from", scan.Quote(name)))
		}
		return nil
	}
	m.RadiusField = columns[i].Name
	if m.Radii != nil {
		return nil
	}
	m.Radii = make([]float64, len(m.Vertices))
	for line := range m.Lines() {
		start, end := m.Span(line)
		for vertex := range end - start {
			segment := max(vertex-1, 0)
			radius, err := codec.Radius(m.Value(columns[i], line, segment, float64(vertex-segment)))
			if err != nil {
				return fmt.Errorf("the field %s, at source %s: %w", scan.Quote(name), scan.Quote(m.Source(line, segment).String()), err)
			}
			m.Radii[start+vertex] = radius
		}
	}
	return nil
}

package document

import (
	"slices"

	"github.com/graze/graze"
	"github.com/graze/graze/format/model"
)

// Findings returns a model, in the files' own coordinates, with a line from A to
// B for each pair. Its attributes are the distance and, after "a_" and "b_",
// where each end is in its file and the attributes there.
func (d *Document) Findings(pairs []graze.Pair) (*model.Model, error) {
	var b model.Builder
	for _, pair := range pairs {
		b.BeginRecord(model.Value{})
		b.Attribute("distance", model.Float(pair.Distance))
		addPlace(&b, "a_", d.Locate(pair.A))
		addPlace(&b, "b_", d.Locate(pair.B))
		if err := b.Line("", "", model.Source{}, pair.A.Point, pair.B.Point); err != nil {
			return nil, err
		}
	}
	return finish(&b, d.Files), nil
}

func addPlace(b *model.Builder, prefix string, p Place) {
	own := []model.Field{
		{Name: "file", Value: model.Text(p.File)},
		{Name: "kind", Value: model.Text(p.Kind.String())},
		{Name: "line", Value: model.Int(int64(p.Line))},
		{Name: "name", Value: model.Text(p.Name)},
		{Name: "layer", Value: model.Text(p.Layer)},
		{Name: "along", Value: model.Float(p.Along)},
		{Name: "source", Value: p.SourceValue()},
	}
	for _, f := range own {
		if f.Value.String() != "" {
			b.Attribute(prefix+f.Name, f.Value)
		}
	}
	for _, f := range p.Attributes() {
		same := slices.IndexFunc(own, func(o model.Field) bool { return o.Name == f.Name })
		switch {
		case same < 0:
			b.Attribute(prefix+f.Name, f.Value)
		case own[same].Value.String() != f.Value.String():
			b.Attribute(prefix+"attribute_"+f.Name, f.Value)
		}
	}
}

package model_test

import (
	"maps"
	"testing"

	"github.com/graze/graze/format/model"
	"github.com/graze/graze/geom"
)

func TestInUnitConvertsTheColumnsOfRadii(t *testing.T) {
	b := model.Builder{Unit: model.Millimetre}
	b.Attribute("Radius", model.Int(500))
	b.Attribute("count", model.Int(7))
	if err := b.Line("", "", model.Source{}, geom.Vec3{X: 1000}); err != nil {
		t.Fatal(err)
	}
	b.Set(b.Column("bore", model.PerVertex), model.Float(250))
	m := b.Model()
	m.RadiusField = "bore"

	converted, err := m.InUnit(model.Metre)
	if err != nil {
		t.Fatal(err)
	}
	want := map[string]model.Value{"Radius": model.Float(0.5), "count": model.Int(7)}
	if got := maps.Collect(converted.Attributes(0)); !maps.Equal(got, want) {
		t.Errorf("the attributes are %v, want %v", got, want)
	}
	if got := converted.Columns()[2].At(0); got != model.Float(0.25) || converted.RadiusField != "bore" {
		t.Errorf("the field of radii is %q and holds %v, want bore and 0.25", converted.RadiusField, got)
	}
	if m.Columns()[0].At(0) != model.Int(500) || m.Columns()[2].At(0) != model.Float(250) {
		t.Error("the original has changed")
	}
}

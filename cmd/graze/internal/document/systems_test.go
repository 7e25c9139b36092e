package document

import (
	"testing"

	"github.com/graze/graze/format/model"
	"github.com/graze/graze/geom"
)

func TestUnifyUnits(t *testing.T) {
	file := func(unit model.Unit) File {
		b := model.Builder{Unit: unit}
		must(0, b.Line("", "", model.Source{}, geom.Vec3{X: 2}))
		return File{"f", b.Model()}
	}
	converted := file(model.Metre)
	converted.Model.Frame = new(model.Frame)
	for _, c := range []struct {
		files []File
		want  []float64
	}{
		{[]File{file(0), file(model.Millimetre), file(model.Inch), file(model.Millimetre)}, []float64{2, 2, 50.8, 2}},
		{[]File{file(model.Millimetre), converted}, []float64{0.002, 2}},
	} {
		notes := must(UnifyUnits(c.files))
		for i, f := range c.files {
			if x := f.Model.Vertices[0].X; x != c.want[i] || len(notes) != 1 {
				t.Errorf("file %d is at %v, want %v; the notes are %q", i, x, c.want[i], notes)
			}
		}
	}
}

func TestCheckSystems(t *testing.T) {
	degrees := &model.Model{Frame: new(model.Frame), Geographic: true}
	for _, c := range []struct {
		a, b  *model.Model
		agree bool
	}{
		{&model.Model{CRS: "EPSG:32632"}, &model.Model{CRS: "urn:ogc:def:crs:EPSG::32632"}, true},
		{&model.Model{CRS: "urn:ogc:def:crs:EPSG:6.6:32632"}, &model.Model{CRS: "http://www.opengis.net/def/crs/EPSG/0/32632"}, true},
		{&model.Model{CRS: "EPSG:32632"}, &model.Model{CRS: "EPSG:32633"}, false},
		{&model.Model{CRS: "EPSG:32632"}, &model.Model{}, true},
		{&model.Model{CRS: "EPSG:32632"}, degrees, false},
		{&model.Model{CRS: "EPSG:32632"}, &model.Model{Geographic: true}, false},
		{degrees, degrees, true},
	} {
		err := CheckSystems([]File{{"a", c.a}, {"none", new(model.Model)}, {"b", c.b}})
		if (err == nil) != c.agree {
			t.Errorf("%q and %q: %v", c.a.CRS, c.b.CRS, err)
		}
	}
}

func TestSystemsGoByTheirNames(t *testing.T) {
	const feet, metres = `PROJCS["Oregon Lambert",GEOGCS["NAD83"],UNIT["foot",0.3048]]`, `PROJCS["Oregon Lambert",UNIT["metre",1]]`
	for other, want := range map[string]string{
		"EPSG:32632": "a is in Oregon Lambert and b in EPSG:32632, so they do not line up",
		metres:       "a and b define Oregon Lambert differently, so they may not line up",
	} {
		err := CheckSystems([]File{{"a", &model.Model{CRS: feet}}, {"b", &model.Model{CRS: other}}})
		if err == nil || err.Error() != want {
			t.Errorf("got %v, want %s", err, want)
		}
	}
}

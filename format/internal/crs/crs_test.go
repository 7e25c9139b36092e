package crs

import (
	"strings"
	"testing"

	"github.com/graze/graze/format/model"
)

func TestFromText(t *testing.T) {
	const (
		degrees = `GEOGCS["GCS_WGS_1984",DATUM["D_WGS_1984"],PRIMEM["Greenwich",0.0],UNIT["Degree",0.0174532925199433]]`
		inFeet  = `PROJCS["WGS_1984_UTM_Zone_32N",` + degrees + `,UNIT["Foot_US",0.3048006096012192]]`
		yards   = `PROJCS["a [b]",` + degrees + `,UNIT["Yard",0.9144]]`
	)
	for text, want := range map[string]System{
		"":                                      {},
		"\ufeff" + degrees + "\r\n":             {Name: "EPSG:4326"},
		inFeet:                                  {Name: inFeet, Unit: model.SurveyFoot},
		yards:                                   {Name: yards, Unit: 0.9144},
		"Projection UTM\nZone 10":               {Name: "Projection UTM Zone 10"},
		`LOCAL_CS["site",UNIT["x",0.30480061]]`: {Unit: model.SurveyFoot},
		`PROJCS["WGS_1984_UTM_Zone_7S",` + degrees + `,UNIT["Meter",1.0]]`:                                    {Name: "EPSG:32707", Unit: model.Metre},
		degrees + `,VERTCS["NAVD_1988",UNIT["US survey foot",1.0]]`:                                           {Name: "EPSG:4326", HeightUnit: model.SurveyFoot, Vertical: "NAVD_1988"},
		`PROJCRS["a",BASEGEOGCRS["b",ID["EPSG",4277]],AXIS["E",east,LENGTHUNIT["metre",1]],ID["EPSG",27700]]`: {Name: "EPSG:27700", Unit: model.Metre},
		strings.Repeat("A[", 300): {Name: strings.Repeat("A[", 300)},
	} {
		if got := FromText([]byte(text)); got != want {
			t.Errorf("%s: got %+v, want %+v", text, got, want)
		}
	}
}

// Package crs finds the name and the units of a coordinate reference system in
// the ways that GIS files give one: well-known text and GeoTIFF keys.
package crs

import (
	"math"
	"strconv"

	"github.com/graze/graze/format/internal/codec"
	"github.com/graze/graze/format/model"
)

// A System is a coordinate reference system. The zero System is none.
type System struct {
	// Name is that of the horizontal part: "EPSG:27700" if its code is known, else its description.
	Name string
	// Unit is that of X and Y, and HeightUnit that of Z. Each is 0 if it is unknown or an angle.
	Unit, HeightUnit model.Unit
	// Vertical names what heights are measured from, if the file says.
	Vertical string
}

const (
	wgs84       = 4326
	wgs84Height = 4979 // with heights above the ellipsoid
)

func epsgName(code int) string { return "EPSG:" + strconv.Itoa(code) }

// Declare gives the system to what is being read.
func (s System) Declare(in *codec.Input, b *model.Builder) {
	b.Unit = s.Unit
	if code := codec.EPSG(s.Name); code == wgs84 || code == wgs84Height {
		in.Geographic = true
	} else {
		in.OtherCRS = s.Name
	}
	if s.Vertical != "" {
		b.Ignore("vertical datums", 1)
	}
	wanted := s.Unit
	if codec.IsGeographic(s.Name) {
		b.Unit, wanted = 0, model.Metre
	}
	if s.HeightUnit != 0 && wanted != 0 {
		in.HeightScale = float64(s.HeightUnit / wanted)
	}
}

// unitOf returns the unit of so many metres, which files round in many ways; or 0 if it can be none.
func unitOf(metres float64) model.Unit {
	for _, usual := range []model.Unit{model.Metre, model.Foot, model.SurveyFoot} {
		if math.Abs(metres/float64(usual)-1) < 1e-7 { // the two feet differ by 2e-6
			return usual
		}
	}
	if !(metres >= 1e-9 && metres <= 1e9) {
		return 0
	}
	return model.Unit(metres)
}

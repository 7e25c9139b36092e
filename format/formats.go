package format

import (
	"github.com/graze/graze/format/internal/codec"
	"github.com/graze/graze/format/internal/dxf"
	"github.com/graze/graze/format/internal/gcode"
	"github.com/graze/graze/format/internal/geojson"
	"github.com/graze/graze/format/internal/gltf"
	"github.com/graze/graze/format/internal/gpx"
	"github.com/graze/graze/format/internal/kml"
	"github.com/graze/graze/format/internal/las"
	"github.com/graze/graze/format/internal/obj"
	"github.com/graze/graze/format/internal/ply"
	"github.com/graze/graze/format/internal/shp"
	"github.com/graze/graze/format/internal/stl"
	"github.com/graze/graze/format/internal/swc"
	"github.com/graze/graze/format/internal/table"
	"github.com/graze/graze/format/internal/tck"
	"github.com/graze/graze/format/internal/trk"
	"github.com/graze/graze/format/internal/vtk"
	"github.com/graze/graze/format/internal/wkt"
)

// formats is in the order of detection: signatures first, loose text last.
var formats = []*codec.Format{
	// With a signature.
	trk.Format,
	tck.Format,
	ply.Format,
	las.Format,
	shp.Format,
	gpx.Format,
	kml.Format,
	vtk.Format,
	vtk.XMLFormat,
	dxf.Format,
	gltf.Format,

	// Known by their records.
	stl.Format,
	geojson.Format,
	wkt.Format,
	gcode.Format,
	obj.Format,
	swc.Format,
	table.Format,
}

package geojson

import (
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"strings"

	"github.com/graze/graze/format/internal/codec"
	"github.com/graze/graze/format/internal/limit"
	"github.com/graze/graze/format/internal/scan"
	"github.com/graze/graze/format/model"
	"github.com/graze/graze/geom"
)

// An object is a feature or a geometry. Members come in any order, so they are
// collected before they are interpreted.
type object struct {
	Type        string          `json:"type"`
	ID          json.RawMessage `json:"id"`
	CRS         json.RawMessage `json:"crs"`
	Properties  json.RawMessage `json:"properties"`
	Coordinates json.RawMessage `json:"coordinates"`
	Geometry    *object         `json:"geometry"`
	Geometries  []*object       `json:"geometries"`
	Features    []*object       `json:"features"`
}

// member returns where the value of a key belongs.
func (o *object) member(key string) any {
	switch strings.ToLower(key) {
	case "type":
		return &o.Type
	case "id":
		return &o.ID
	case "crs":
		return &o.CRS
	case "properties":
		return &o.Properties
	case "coordinates":
		return &o.Coordinates
	case "geometry":
		return &o.Geometry
	case "geometries":
		return &o.Geometries
	}
	return new(json.RawMessage)
}

type reader struct {
	stream
	in *codec.Input
	b  *model.Builder

	count  int64 // of the features so far
	labels labels
	points []geom.Vec3 // scratch
}

func read(in *codec.Input, b *model.Builder) error {
	r := reader{stream: newStream(in), in: in, b: b}
	in.Geographic = true
	for {
		token, err := r.Token()
		switch {
		case errors.Is(err, io.EOF):
			return nil
		case err != nil:
			err = r.explain(err)
		case token == json.Delim('{'):
			err = r.outermost()
		case token == json.Delim('['):
			err = r.each(r.feature)
		default:
			err = scan.AtOffset(r.InputOffset(), errors.New("GeoJSON is an object, not a single value"))
		}
		if err != nil {
			return err
		}
	}
}

// outermost reads the rest of an object, and its features one by one, so that
// a large collection is never in memory as text.
func (r *reader) outermost() error {
	start := r.InputOffset() - 1
	var o object
	err := r.each(func() error {
		token, err := r.token()
		if err != nil {
			return err
		}
		if key, _ := token.(string); !strings.EqualFold(key, "features") {
			return r.decode(o.member(key))
		}
		o.Type = "FeatureCollection"
		token, err = r.token()
		if err != nil || token == nil {
			return err
		}
		if token != json.Delim('[') {
			return scan.AtOffset(r.InputOffset(), errors.New(`"features" is not an array`))
		}
		return r.each(r.feature)
	})
	if err != nil {
		return err
	}
	return scan.AtOffset(start, r.record(&o, 0))
}

func (r *reader) feature() error {
	start := r.InputOffset()
	var o *object
	if err := r.decode(&o); err != nil {
		return err
	}
	return scan.AtOffset(start, r.record(o, 0))
}

// record adds a collection of features, a feature, or a geometry that stands for one.
func (r *reader) record(o *object, depth int) (err error) {
	if depth > limit.Depth {
		return limit.ErrDepth
	}
	if o == nil {
		o = &object{Type: "Feature"}
	}
	r.noteCRS(o)
	if strings.EqualFold(o.Type, "FeatureCollection") {
		for _, feature := range o.Features {
			if err := r.record(feature, depth+1); err != nil {
				return err
			}
		}
		return nil
	}
	geometry := o
	if strings.EqualFold(o.Type, "Feature") || o.Geometry != nil {
		geometry = o.Geometry
	}
	r.labels, err = labelsOf(o, r.count, r.in.TubeField)
	if err == nil {
		err = r.geometry(geometry, depth)
	}
	if err != nil {
		return fmt.Errorf("feature %d: %w", r.count, err)
	}
	r.count++
	return nil
}

func (r *reader) noteCRS(o *object) {
	if name := crsName(o.CRS); name == localCRS {
		r.in.Geographic = false
	} else if name != "" {
		r.in.OtherCRS = name
	}
}

func (r *reader) geometry(o *object, depth int) error {
	if depth > limit.Depth {
		return limit.ErrDepth
	}
	if o == nil {
		r.b.Skip("null geometries", 1)
		return nil
	}
	r.noteCRS(o)
	kind := strings.ToLower(o.Type)
	if shape, ok := shapes[kind]; ok {
		return r.coordinates(o, shape)
	}
	switch kind {
	case "geometrycollection":
		if len(o.Geometries) == 0 {
			r.b.Skip(empty, 1)
		}
		for _, member := range o.Geometries {
			if err := r.geometry(member, depth+1); err != nil {
				return err
			}
		}
		return nil
	case "":
		return errors.New(`the object has no "type", so it is not GeoJSON`)
	case "topology":
		return errors.New("this is TopoJSON; convert it to GeoJSON first")
	}
	return fmt.Errorf("%s is not a GeoJSON geometry", scan.Quote(o.Type))
}

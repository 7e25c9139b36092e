// Package geojson reads and writes GeoJSON (RFC 7946). It also reads sequences
// (RFC 8142, or one text per line) and the crs member of the 2008 version.
package geojson

import (
	"cmp"
	"fmt"
	"regexp"
	"strings"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"

	"github.com/graze/graze/format/internal/codec"
	"github.com/graze/graze/format/model"
)

// Format is GeoJSON.
var Format = &codec.Format{
	Name:       "geojson",
	Extensions: []string{".geojson", ".json", ".geojsonl", ".geojsons", ".jsonl", ".ndjson"},
	Sniff:      sniff,
	Read:       read,
	Write:      write,
}

var (
	startPattern = regexp.MustCompile(`^[\s\x1e\[]*\{\s*"`)
	typePattern  = regexp.MustCompile(`"type"\s*:\s*"(Feature|FeatureCollection|GeometryCollection|(Multi)?(Point|LineString|Polygon))"`)
	// degreesPattern matches the spellings of WGS 84 in degrees, as a code, a URN or a URL.
	degreesPattern = regexp.MustCompile(`(?i)(CRS:?84h?|^WGS ?84|EPSG\b.*\b(4326|4979))$`)
)

func sniff(head []byte) codec.Match {
	switch {
	case !startPattern.Match(head):
		return codec.No
	case typePattern.Match(head):
		return codec.Sure
	}
	return codec.Maybe
}

// localCRS is the name under which GDAL knows a plane with no place on Earth.
const localCRS = `LOCAL_CS["unknown"]`

// crsName returns the system that a crs member names, or "" for WGS 84 in degrees.
func crsName(member model.Value) string {
	var crs struct {
		Type       string
		Properties struct {
			Name, Href, URN string
			Code            any
		}
	}
	name := member.String()
	if member.Kind() == model.KindJSON && json.Unmarshal([]byte(name), &crs, lenient, json.MatchCaseInsensitiveNames(true)) == nil {
		p := crs.Properties
		name = cmp.Or(p.Name, p.Href, p.URN, name)
		if p.Code != nil {
			name = fmt.Sprint(crs.Type, ":", p.Code)
		}
	}
	if degreesPattern.MatchString(strings.TrimSpace(name)) {
		return ""
	}
	return name
}

// lenient admits what people's files have, and other readers take.
var lenient = json.JoinOptions(jsontext.AllowDuplicateNames(true), jsontext.AllowInvalidUTF8(true))

// The names under which a model keeps what only GeoJSON can hold. A foreign
// member, which is one that RFC 7946 does not define, has its own name added.
const (
	ofCollection = "geojson.collection."
	ofFeature    = "geojson.feature."
	ofGeometry   = "geojson.geometry."
	// crsHint is the crs member, or null. Every model that comes from GeoJSON has it.
	crsHint = "geojson" + codec.Hint + "crs"
	// propertiesHint marks a feature whose properties are null.
	propertiesHint = "geojson" + codec.Hint + "properties"
)

const (
	// segmentSources is the property that holds a source for each segment.
	segmentSources = "segment_sources"
	// radiusProperty holds radii, unless they have a name of their own.
	radiusProperty = "radius"
	// measureColumn holds the fourth number of a position.
	measureColumn = "m"
)

// labels returns the name, the layer and the source that a feature gives its lines.
func labels(id model.Value, properties []model.Field) (name, layer string, source model.Source) {
	text := func(key string) string { return label(property(properties, key)) }
	name = text("name")
	if name == "" {
		name = text("title")
	}
	if label(id) == "" {
		id = property(properties, "id")
	}
	return name, text("layer"), sourceOf(id)
}

// property returns the value with a key, or else with that key in another case.
func property(properties []model.Field, key string) (v model.Value) {
	for _, p := range properties {
		if p.Name == key {
			return p.Value
		}
		if len(p.Name) == len(key) && strings.EqualFold(p.Name, key) {
			v = p.Value
		}
	}
	return v
}

// label returns a text or a number as text, and "" for all else.
func label(v model.Value) string {
	text := v.String()
	if v.Kind() == model.KindBool || v.Kind() == model.KindJSON && (text[0] == '[' || text[0] == '{') {
		return ""
	}
	return text
}

func sourceOf(id model.Value) model.Source {
	if n, ok := id.Int(); ok {
		return model.Number(n)
	}
	return model.ParseSource(label(id))
}

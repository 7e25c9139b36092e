package geojson

import (
	"cmp"
	"encoding/json"
	"fmt"
	"strings"

	"github.com/graze/graze/format/internal/scan"
	"github.com/graze/graze/format/model"
)

// labels are what a feature gives to each of its lines.
type labels struct {
	name, layer string
	source      model.Source
	sources     []model.Source // none, or one per segment
	radii       []float64      // none, one, or one per position
}

// segmentSources is the property that holds a source for each segment.
const segmentSources = "segment_sources"

func labelsOf(feature *object, index int64, radiusField string) (labels, error) {
	var p properties
	_ = json.Unmarshal(feature.Properties, &p) // none, null, or the [] that PHP writes for {}
	l := labels{
		name:   cmp.Or(text(p.get("name")), text(p.get("title"))),
		layer:  text(p.get("layer")),
		source: model.Number(index),
	}
	if id := cmp.Or(text(feature.ID), text(p.get("id"))); id != "" {
		l.source = model.ParseSource(id)
	}
	for _, source := range elements(p[segmentSources]) {
		l.sources = append(l.sources, model.ParseSource(text(source)))
	}
	if radiusField == "" {
		return l, nil
	}
	for _, value := range elements(p.get(radiusField)) {
		radius, err := scan.Float([]byte(cmp.Or(strings.TrimSpace(text(value)), string(value))))
		if err != nil {
			return l, fmt.Errorf("the property %s: %w", scan.Quote(radiusField), err)
		}
		l.radii = append(l.radii, radius)
	}
	return l, nil
}

type properties map[string]json.RawMessage

// get returns the property with that key, or else with that key in another case.
func (p properties) get(key string) json.RawMessage {
	if value, ok := p[key]; ok {
		return value
	}
	found := ""
	for other := range p {
		if other > found && strings.EqualFold(other, key) {
			found = other
		}
	}
	if found == "" {
		return nil
	}
	return p[found]
}

// elements returns the elements of an array, a single value as one, and null as none.
func elements(value json.RawMessage) (list []json.RawMessage) {
	if value != nil && json.Unmarshal(value, &list) != nil {
		return []json.RawMessage{value}
	}
	return list
}

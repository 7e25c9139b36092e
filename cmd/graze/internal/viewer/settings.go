package viewer

import (
	"encoding/json"
	"errors"
	"fmt"
	"slices"

	"github.com/graze/graze"
	"github.com/graze/graze/cmd/graze/internal/document"
	"github.com/graze/graze/edit"
	"github.com/graze/graze/format/model"
	"github.com/graze/graze/geom"
)

// The settings are the page's controls. They live here so that a reload keeps them.
type settings struct {
	Tool string `json:"tool"`
	// Plane is what drags and drawings keep to: "view", or a key of planes or axes.
	Plane   string  `json:"plane"`
	Snap    bool    `json:"snap"`
	Window  bool    `json:"window"`
	Brush   float64 `json:"brush"`
	Partial bool    `json:"partial"`

	Radius float64 `json:"radius"`
	Rank   string  `json:"rank"`
	XRay   bool    `json:"xray"`

	Colour       string `json:"colour"`
	Relief       bool   `json:"relief"`
	Orthographic bool   `json:"orthographic"`

	HiddenLayers []int `json:"hiddenLayers"`
	// Section is "off" or a key of axes, and SectionAt a fraction of the files' box.
	Section     string  `json:"section"`
	SectionAt   float64 `json:"sectionAt"`
	SectionFlip bool    `json:"sectionFlip"`
	// Clip applies the planes of the command line.
	Clip       bool   `json:"clip"`
	SourceFrom string `json:"sourceFrom"`
	SourceTo   string `json:"sourceTo"`
}

const toolMeasure = "measure"

var (
	tools = map[string]edit.Tool{
		"select": edit.ToolSelect, "box": edit.ToolBox, "lasso": edit.ToolLasso,
		"vertex": edit.ToolVertex, "move": edit.ToolMove,
		"stroke": edit.ToolStroke, "polyline": edit.ToolPolyline,
		"erase": edit.ToolErase, toolMeasure: edit.ToolSelect,
	}
	ranks  = map[string]graze.Rank{"nearest": graze.RankNearest, "front": graze.RankFront}
	axes   = map[string]geom.Vec3{"x": {X: 1}, "y": {Y: 1}, "z": {Z: 1}}
	planes = map[string]edit.Plane{
		"xy": {U: axes["x"], V: axes["y"]}, "xz": {U: axes["x"], V: axes["z"]}, "yz": {U: axes["y"], V: axes["z"]},
	}
)

// manyLines is how many lines of one layer are easier to read by direction than by line.
const manyLines = 200

func defaultSettings(doc *document.Document, layers []string, c document.Criteria) settings {
	s := settings{
		Tool: "select", Plane: "view", Snap: true, Brush: 12, Partial: true,
		Radius: document.PickRadius, Rank: "nearest", Colour: "layer", Relief: true,
		HiddenLayers: []int{}, Section: "off", SectionAt: 0.5, Clip: true,
		SourceFrom: c.Sources.From.String(), SourceTo: c.Sources.To.String(),
	}
	if doc.Rank() == graze.RankFront {
		s.Rank = "front"
	}
	if len(layers) == 1 {
		s.Colour = "line"
		if first := doc.Files[0].Model; first.Lines() > manyLines && (first.Format == "trk" || first.Format == "tck") {
			s.Colour = "direction" // the custom of tractography
		}
	}
	for i, layer := range layers {
		if len(c.Layers) > 0 && !slices.Contains(c.Layers, layer) {
			s.HiddenLayers = append(s.HiddenLayers, i)
		}
	}
	return s
}

// with returns the settings after a JSON object of changes.
func (s settings) with(changes json.RawMessage, layers int) (settings, error) {
	s.HiddenLayers = slices.Clone(s.HiddenLayers) // decoding writes into it
	if err := json.Unmarshal(changes, &s); err != nil {
		return s, fmt.Errorf("bad settings: %w", err)
	}
	_, isTool := tools[s.Tool]
	_, isRank := ranks[s.Rank]
	sources := s.sources()
	switch {
	case !isTool || !isRank:
		return s, fmt.Errorf("there is no tool %q or no rank %q", s.Tool, s.Rank)
	case s.Radius < 0 || s.Brush < 0 || s.SectionAt < 0 || s.SectionAt > 1:
		return s, errors.New("a radius or the section is out of range")
	case slices.ContainsFunc(s.HiddenLayers, func(i int) bool { return i < 0 || i >= layers }):
		return s, errors.New("there is no such layer")
	case s.SourceTo != "" && sources.From.Compare(sources.To) > 0:
		return s, fmt.Errorf("record %s comes after %s", s.SourceFrom, s.SourceTo)
	}
	return s, nil
}

func (s settings) sources() document.SourceRange {
	return document.SourceRange{From: model.ParseSource(s.SourceFrom), To: model.ParseSource(s.SourceTo)}
}

func (s settings) tool() edit.Tool {
	if s.Tool == "erase" && s.Partial {
		return edit.ToolErasePart
	}
	return tools[s.Tool]
}

func (s settings) constraint() edit.Constraint {
	if plane, ok := planes[s.Plane]; ok {
		return plane
	}
	if axis, ok := axes[s.Plane]; ok {
		return edit.Axis{Direction: axis}
	}
	return nil
}

// section returns the section plane through a box, if there is one. It keeps the lower side unless flipped.
func (s settings) section(box geom.Box) (geom.Plane, bool) {
	normal, ok := axes[s.Section]
	if !s.SectionFlip {
		normal = normal.Scale(-1)
	}
	return geom.Plane{Point: geom.Segment{A: box.Min, B: box.Max}.At(s.SectionAt), Normal: normal}, ok
}

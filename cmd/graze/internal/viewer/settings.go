package viewer

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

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
	Plane       string  `json:"plane"`
	Snap        bool    `json:"snap"`
	SnapMeshes  bool    `json:"snapMeshes"`
	Window      bool    `json:"window"`
	VisibleOnly bool    `json:"visibleOnly"`
	Brush       float64 `json:"brush"`
	Partial     bool    `json:"partial"`

	Radius float64 `json:"radius"`
	Rank   string  `json:"rank"`
	XRay   bool    `json:"xray"`

	// Colour is one of colourings, or attributePrefix and a name.
	Colour       string `json:"colour"`
	Relief       bool   `json:"relief"`
	Orthographic bool   `json:"orthographic"`

	HiddenLayers []int `json:"hiddenLayers"`
	HiddenFiles  []int `json:"hiddenFiles"`
	// Section is "off" or a key of axes. It keeps what lies between two typed numbers, either of which may be left out.
	Section     string `json:"section"`
	SectionFrom string `json:"sectionFrom"`
	SectionTo   string `json:"sectionTo"`
	// Clip applies the planes of the command line.
	Clip       bool   `json:"clip"`
	SourceFrom string `json:"sourceFrom"`
	SourceTo   string `json:"sourceTo"`
	Where      string `json:"where"`
	// Levels is a key of levelTests, for the print level Level.
	Levels string `json:"levels"`
	Level  int    `json:"level"`
}

const (
	toolMeasure     = "measure"
	rankToolpath    = "toolpath"
	attributePrefix = "attribute:"
)

var (
	tools = map[string]edit.Tool{
		"select": edit.ToolSelect, "box": edit.ToolBox, "lasso": edit.ToolLasso,
		"vertex": edit.ToolVertex, "insert-vertex": edit.ToolInsertVertex, "delete-vertex": edit.ToolDeleteVertex,
		"move": edit.ToolMove, "rotate": edit.ToolRotate, "scale": edit.ToolScale,
		"stroke": edit.ToolStroke, "polyline": edit.ToolPolyline,
		"erase": edit.ToolErase, toolMeasure: edit.ToolSelect,
	}
	ranks      = map[string]graze.Rank{"nearest": graze.RankNearest, "front": graze.RankFront, rankToolpath: graze.RankFront}
	colourings = []string{"layer", "file", "line", "direction"}
	levelTests = map[string]string{"all": "", "one": "level == %d", "upTo": "level <= %d"}
	axes       = map[string]geom.Vec3{"x": {X: 1}, "y": {Y: 1}, "z": {Z: 1}}
	planes     = map[string]edit.Plane{
		"xy": {U: axes["x"], V: axes["y"]}, "xz": {U: axes["x"], V: axes["z"]}, "yz": {U: axes["y"], V: axes["z"]},
	}
)

// manyLines is how many lines of one layer are easier to read by direction than by line.
const manyLines = 200

func defaultSettings(doc *document.Document, layers []string, o Options) settings {
	c := o.Criteria
	s := settings{
		Tool: "select", Plane: "view", Snap: true, Brush: 12, Partial: true,
		Radius: document.PickRadius, Rank: "nearest", Colour: "layer", Relief: true,
		HiddenLayers: []int{}, HiddenFiles: []int{}, Section: "off", Levels: "all", Clip: true,
		SourceFrom: c.Sources.From.String(), SourceTo: c.Sources.To.String(),
	}
	if doc.Rank() == graze.RankFront {
		s.Rank = rankToolpath
	}
	if len(layers) == 1 {
		s.Colour = "line"
		if first := doc.Files[0].Model; first.Lines() > manyLines && (first.Format == "trk" || first.Format == "tck") {
			s.Colour = "direction" // the custom of tractography
		}
	}
	if len(doc.Files) > 1 && len(layers) <= len(doc.Files) {
		s.Colour = "file"
	}
	if o.ColorBy != "" {
		s.Colour = attributePrefix + o.ColorBy
	}
	if c.Where != nil {
		s.Where = c.Where.String()
	}
	for i, layer := range layers {
		if len(c.Layers) > 0 && !slices.Contains(c.Layers, layer) {
			s.HiddenLayers = append(s.HiddenLayers, i)
		}
	}
	return s
}

// changeSettings takes up a JSON object of changes.
func (w *workspace) changeSettings(changes json.RawMessage) error {
	old, s := w.settings, w.settings
	s.HiddenLayers, s.HiddenFiles = slices.Clone(s.HiddenLayers), slices.Clone(s.HiddenFiles) // decoding writes into them
	if err := json.Unmarshal(changes, &s); err != nil {
		return fmt.Errorf("bad settings: %w", err)
	}
	if s.Section != old.Section && s.SectionFrom == old.SectionFrom && s.SectionTo == old.SectionTo {
		s.SectionFrom, s.SectionTo = "", w.middle(axes[s.Section])
	}
	if s.Level != old.Level && s.Levels == "all" && w.contents.Levels > 0 {
		s.Levels = "one"
	}
	s.Level = max(min(s.Level, w.contents.Levels-1), 0)
	if err := s.check(len(w.doc.Layers), len(w.doc.Files)); err != nil {
		return err
	}
	w.pointer.stale = true
	return w.configure(s, false)
}

// middle returns the middle of the scene along an axis, to a thousandth of its size or better.
func (w *workspace) middle(axis geom.Vec3) string {
	at, size := w.box.Center().Dot(axis), w.box.Size().Dot(axis)
	if size == 0 {
		return exact(at)
	}
	return strconv.FormatFloat(at, 'f', max(3-int(math.Floor(math.Log10(size))), 0), 64)
}

func (s settings) check(layers, files int) error {
	_, isTool := tools[s.Tool]
	_, isRank := ranks[s.Rank]
	_, isLevels := levelTests[s.Levels]
	_, isAttribute := s.attribute()
	outside := func(n int) func(int) bool { return func(i int) bool { return i < 0 || i >= n } }
	switch {
	case !isTool || !isRank || !isLevels || !isAttribute && !slices.Contains(colourings, s.Colour):
		return errors.New("there is no such tool, rank, colour or choice of levels")
	case s.Radius < 0 || s.Brush < 0:
		return errors.New("a radius cannot be negative")
	case slices.ContainsFunc(s.HiddenLayers, outside(layers)) || slices.ContainsFunc(s.HiddenFiles, outside(files)):
		return errors.New("there is no such layer or file")
	}
	for _, text := range []string{s.SectionFrom, s.SectionTo} {
		if _, err := parseNumber(cmp.Or(text, "0")); err != nil {
			return fmt.Errorf("the section: %w", err)
		}
	}
	return nil
}

// attribute returns the name of the attribute that colours show, if they show one.
func (s settings) attribute() (string, bool) { return strings.CutPrefix(s.Colour, attributePrefix) }

// condition returns the typed condition together with that of the print levels.
func (s settings) condition() string {
	test := levelTests[s.Levels]
	if test == "" {
		return s.Where
	}
	test = fmt.Sprintf(test, s.Level)
	if s.Where == "" {
		return test
	}
	return "(" + s.Where + ") && " + test
}

// shownLayers returns the names of those that are not hidden, or nil if none is hidden.
func (s settings) shownLayers(layers []string) (names []string) {
	if len(s.HiddenLayers) == 0 {
		return nil
	}
	hidden := make([]bool, len(layers))
	for _, i := range s.HiddenLayers {
		hidden[i] = true
	}
	for i, name := range layers {
		if !hidden[i] {
			names = append(names, name)
		}
	}
	return names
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

// section returns the planes of the section: none, one or two.
func (s settings) section() (planes []geom.Plane) {
	axis, on := axes[s.Section]
	for i, text := range []string{s.SectionFrom, s.SectionTo} {
		if at, err := parseNumber(text); on && err == nil {
			planes = append(planes, geom.Plane{Point: axis.Scale(at), Normal: axis.Scale(float64(1 - 2*i))})
		}
	}
	return planes
}

// emptyRange says which range, if any, runs backwards. That is no error, as it does while it is being typed.
func (s settings) emptyRange() string {
	if sources := s.sources(); s.SourceTo != "" && sources.From.Compare(sources.To) > 0 {
		return fmt.Sprintf("Nothing is shown: %s comes after %s.", s.SourceFrom, s.SourceTo)
	}
	if planes := s.section(); len(planes) == 2 && planes[0].Distance(planes[1].Point) < 0 {
		return fmt.Sprintf("Nothing is shown: %s is more than %s.", s.SectionFrom, s.SectionTo)
	}
	return ""
}

package crs

import (
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/graze/graze/format/internal/codec"
	"github.com/graze/graze/format/internal/limit"
	"github.com/graze/graze/format/internal/scan"
	"github.com/graze/graze/format/model"
)

// MaxText bounds the description of a system, in bytes.
const MaxText = codec.HeadBytes

// FromText returns the system that well-known text describes, in version 1 or 2
// or in Esri's dialect. Any other text is only a name.
func FromText(description []byte) System {
	text, _, _ := strings.Cut(scan.Text(description), "\x00")
	text = strings.Join(strings.Fields(strings.TrimPrefix(text, "\ufeff")), " ")
	root := parse(text)
	var s System
	if vertical := root.find("VERT_CS", "VERTCS", "VERTCRS"); vertical != nil {
		s.Vertical, s.HeightUnit = vertical.value(0), vertical.unit()
	}
	horizontal := root.find("PROJCS", "PROJCRS", "GEOGCS", "GEOGCRS", "GEOCCS", "GEODCRS", "LOCAL_CS", "ENGCRS")
	if horizontal == nil {
		if s.Vertical == "" {
			s.Name = text
		}
		return s
	}
	if !strings.HasPrefix(horizontal.keyword, "GEOG") {
		s.Unit = horizontal.unit()
	}
	switch code := horizontal.code(s.Unit); {
	case code != 0:
		s.Name = epsgName(code)
	case horizontal.keyword != "LOCAL_CS" && horizontal.keyword != "ENGCRS": // those are tied to no place
		s.Name = horizontal.text
	}
	return s
}

// A node is KEYWORD[value, ..., NODE[...], ...].
type node struct {
	keyword, text string
	values        []string
	children      []*node
}

var tokenPattern = regexp.MustCompile(`"(?:[^"]|"")*"|\w+ ?[\[(]|[\])]|[^\s,"\[\]()]+`)

// parse returns a node without a keyword, which holds those of the text.
func parse(text string) *node {
	open, starts := []*node{{}}, []int{0}
	for _, span := range tokenPattern.FindAllStringIndex(text, -1) {
		token, last := text[span[0]:span[1]], len(open)-1
		switch end := token[len(token)-1]; {
		case (end == '[' || end == '(') && last < limit.Depth:
			child := &node{keyword: strings.ToUpper(strings.TrimRight(token, " [(")), text: text[span[0]:]}
			open[last].children = append(open[last].children, child)
			open, starts = append(open, child), append(starts, span[0])
		case (end == ']' || end == ')') && last > 0:
			open[last].text = text[starts[last]:span[1]]
			open, starts = open[:last], starts[:last]
		default:
			open[last].values = append(open[last].values, strings.Trim(token, `"`))
		}
	}
	return open[0]
}

func (n *node) value(i int) string {
	if n == nil || i >= len(n.values) {
		return ""
	}
	return n.values[i]
}

// child returns the first node directly in n that has one of the keywords, or nil.
func (n *node) child(keywords ...string) *node {
	if n == nil {
		return nil
	}
	i := slices.IndexFunc(n.children, func(c *node) bool { return slices.Contains(keywords, c.keyword) })
	if i < 0 {
		return nil
	}
	return n.children[i]
}

// find is child at any depth.
func (n *node) find(keywords ...string) *node {
	found := n.child(keywords...)
	for i := 0; found == nil && i < len(n.children); i++ {
		found = n.children[i].find(keywords...)
	}
	return found
}

var surveyFootPattern = regexp.MustCompile(`(?i)^(US.survey.f|foot.US)`)

// unit returns a system's unit of length, or 0.
func (n *node) unit() model.Unit {
	unit := n.child("UNIT", "LENGTHUNIT")
	if unit == nil {
		unit = n.child("AXIS").child("UNIT", "LENGTHUNIT")
	}
	// The name comes first, since libLAS gives every vertical unit the size 1.
	if surveyFootPattern.MatchString(unit.value(0)) {
		return model.SurveyFoot
	}
	if named := codec.UnitNamed(unit.value(0)); named != 0 {
		return named
	}
	metres, _ := strconv.ParseFloat(unit.value(1), 64) // what is no number is no unit
	return unitOf(metres)
}

// Esri's text has no codes. These are the commonest systems by their names
// there, so that a shapefile can be compared with a file that gives a code.
var (
	esriGeographic = map[string]int{"GCS_WGS_1984": wgs84, "WGS 84": wgs84, "WGS84": wgs84, "GCS_North_American_1983": 4269, "GCS_ETRS_1989": 4258}
	esriMetric     = map[string]int{"WGS_1984_Web_Mercator_Auxiliary_Sphere": 3857, "British_National_Grid": 27700}

	utmPattern = regexp.MustCompile(`^(\w+)_UTM_Zone_(\d\d?)([NS])$`)
	utmZones   = map[string]struct{ base, first, last int }{
		"WGS_1984 N": {32600, 1, 60}, "WGS_1984 S": {32700, 1, 60}, "NAD_1983 N": {26900, 1, 23}, "ETRS_1989 N": {25800, 28, 37},
	}
)

// code returns a system's EPSG code, or 0.
func (n *node) code(unit model.Unit) int {
	if id := n.child("AUTHORITY", "ID"); id != nil {
		return codec.EPSG(id.value(0) + ":" + id.value(1))
	}
	name := n.value(0)
	if codec.IsGeographic(n.text) {
		return esriGeographic[name]
	}
	if unit != model.Metre {
		return 0
	}
	if utm := utmPattern.FindStringSubmatch(name); utm != nil {
		zones := utmZones[utm[1]+" "+utm[3]]
		zone, _ := strconv.Atoi(utm[2]) // it is digits
		if zones.first <= zone && zone <= zones.last {
			return zones.base + zone
		}
	}
	return esriMetric[name]
}

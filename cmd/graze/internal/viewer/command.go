package viewer

import (
	"encoding/json"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/graze/graze/cmd/graze/internal/document"
)

// A commandLine is the words of a command for a POSIX shell.
type commandLine []string

var plainWord = regexp.MustCompile(`^[\w./,:+-]+$`)

func quoted(word string) string {
	if plainWord.MatchString(word) {
		return word
	}
	return "'" + strings.ReplaceAll(word, "'", `'\''`) + "'"
}

// flag adds a flag, unless its value is empty.
func (c *commandLine) flag(name, value string) {
	if value != "" {
		*c = append(*c, "--"+name, quoted(value))
	}
}

// flagIf adds a flag and any value, if a condition holds.
func (c *commandLine) flagIf(holds bool, name string, value ...string) {
	if holds {
		*c = append(append(*c, "--"+name), value...)
	}
}

func joined(numbers ...float64) string {
	texts := make([]string, len(numbers))
	for i, x := range numbers {
		texts[i] = exact(x)
	}
	return strings.Join(texts, ",")
}

// pickCommand returns the "graze pick" that makes the hover's query of the files as they were read.
func (w *workspace) pickCommand() string {
	c, s, pick := commandLine{"graze", "pick"}, w.settings, w.controller.Options.Pick
	for i, path := range w.paths {
		if path != "" && !slices.Contains(s.HiddenFiles, i) {
			c = append(c, quoted(path))
		}
	}
	c.flag("at", joined(w.pointer.at.X, w.pointer.at.Y))
	c.flag("radius", exact(pick.Radius))
	c.flag("rank", pick.Rank.String())
	c.flagIf(pick.XRay, "xray")
	c.flagIf(w.doc.Style.Width != document.LineWidth, "width", exact(w.doc.Style.Width))
	c.flagIf(w.doc.Style.Tube != 0, "tube", exact(w.doc.Style.Tube))
	w.addReadingFlags(&c)
	for _, layer := range s.shownLayers(w.doc.Layers) {
		c.flagIf(layer != document.DrawnLayer, "layer", quoted(layer))
	}
	c.flagIf(!s.sources().All(), "source", quoted(s.SourceFrom+":"+s.SourceTo))
	c.flag("where", s.condition())
	for _, plane := range pick.Filter.Planes {
		p, n := plane.Point, plane.Normal
		c.flag("clip", joined(p.X, p.Y, p.Z)+":"+joined(n.X, n.Y, n.Z))
	}
	config, _ := json.Marshal(w.cam.Config()) // a camera's numbers are finite
	c.flag("camera", string(config))
	return strings.Join(c, " ")
}

func (w *workspace) addReadingFlags(c *commandLine) {
	o := w.read
	for _, columns := range o.Columns {
		c.flag("columns", strings.Join(columns, ","))
	}
	c.flag("group", o.Group)
	c.flag("tube-field", o.TubeField)
	c.flag("decimal", o.Decimal)
	c.flag("encoding", o.Encoding)
	c.flag("dialect", o.Dialect)
	c.flag("input-format", o.Format)
	c.flagIf(o.Points, "points")
	c.flagIf(o.Raw, "raw")
	c.flagIf(o.Degrees, "degrees")
	c.flagIf(o.MaxExpansion > 0, "max-expansion", strconv.Itoa(o.MaxExpansion))
}

// Package gpx reads the waypoints, routes and tracks of GPX 1.0 and 1.1.
package gpx

import (
	"fmt"
	"slices"
	"strings"

	"github.com/graze/graze/format/internal/codec"
	"github.com/graze/graze/format/internal/markup"
	"github.com/graze/graze/format/internal/scan"
	"github.com/graze/graze/format/model"
	"github.com/graze/graze/geom"
)

// Format is GPX.
var Format = &codec.Format{Name: "gpx", Extensions: []string{".gpx"}, Sniff: sniff, Read: read}

func sniff(head []byte) codec.Match { return codec.SureIf(markup.RootName(head) == "gpx") }

type reader struct {
	*markup.Reader
	b *model.Builder

	records, vertices int // so far, with the vertices that wait in lines

	// Of the current waypoint, route or track. Its name may follow its points, so they wait.
	attributes markup.Fields
	lines      []codec.Positions
	values     markup.Fields // of the current point of a route or track
}

func read(in *codec.Input, b *model.Builder) error {
	r := reader{Reader: markup.NewReader(in.Context, in.Reader, in.Encoding != ""), b: b}
	in.Geographic = true
	err := r.Document(func(root markup.Element) error {
		if root.Name.Local != "gpx" {
			return fmt.Errorf(`the outermost element is %s, not "gpx"`, scan.Quote(root.Name.Local))
		}
		return r.Children(r.record)
	})
	b.Ignore("values whose name is repeated", r.attributes.Surplus+r.values.Surplus)
	return err
}

// record reads one of the root's children.
func (r *reader) record(e markup.Element) error {
	r.attributes.Reset()
	r.lines = r.lines[:0]
	var layer string
	var err error
	switch e.Name.Local {
	case "wpt":
		r.startLine()
		layer, err = "waypoints", r.point(e, &r.attributes)
	case "rte":
		r.startLine()
		layer, err = "routes", r.Children(r.member)
	case "trk":
		layer, err = "tracks", r.Children(r.member)
	default:
		r.b.Ignore("GPX metadata", 1)
		return nil
	}
	if err != nil {
		return err
	}
	return r.addRecord(layer)
}

func (r *reader) startLine() { r.lines = append(r.lines, codec.Positions{}) }

func (r *reader) addRecord(layer string) error {
	b, number := r.b, int64(r.records)
	r.records++
	b.BeginRecord(model.Int(number))
	var name string
	for _, field := range r.attributes.List {
		b.Attribute(field.Name, field.Value)
		if field.Name == "name" {
			name = field.Value.String()
		}
	}
	if !slices.ContainsFunc(r.lines, func(l codec.Positions) bool { return len(l.Points) > 0 }) {
		b.Skip(codec.EmptyGeometries, 1)
	}
	for i := range r.lines {
		if err := r.lines[i].AddTo(b, name, layer, model.Number(number)); err != nil {
			return err
		}
	}
	return nil
}

// member reads a child of a route, a track or a track's segment.
func (r *reader) member(e markup.Element) error {
	switch e.Name.Local {
	case "trkseg":
		r.startLine()
		return r.Children(r.member)
	case "rtept", "trkpt":
		return r.vertex(e)
	}
	return r.field(e, &r.attributes)
}

// labels are the texts that a route or a track has, and each of its points too.
var labels = []string{"name", "cmt", "desc", "src", "type", "url", "urlname"}

func (r *reader) vertex(e markup.Element) error {
	if len(r.lines) == 0 {
		r.startLine()
	}
	r.values.Reset()
	if err := r.point(e, &r.values); err != nil {
		return err
	}
	for _, field := range r.values.List {
		name := field.Name
		if slices.Contains(labels, name) || r.attributes.Has(name) {
			name = "point_" + name
		}
		r.b.Column(name, model.PerVertex).Set(r.vertices-1, field.Value)
	}
	return nil
}

// point adds a position to the last line, and its other children to fields.
func (r *reader) point(e markup.Element, fields *markup.Fields) (err error) {
	var p geom.Vec3
	p.X, err = coordinate(e, "lon")
	if err != nil {
		return err
	}
	p.Y, err = coordinate(e, "lat")
	if err != nil {
		return err
	}
	hasHeight := false
	err = r.Children(func(child markup.Element) error {
		if child.Name.Local != "ele" {
			return r.field(child, fields)
		}
		text, err := r.Text()
		if err != nil || len(text) == 0 || string(text) == "NaN" { // as receivers write without a fix in height
			return err
		}
		hasHeight = true
		p.Z, err = scan.Float(text)
		return within("ele", err)
	})
	r.lines[len(r.lines)-1].Append(p, hasHeight)
	r.vertices++
	return err
}

func coordinate(e markup.Element, name string) (float64, error) {
	x, err := scan.Float(strings.TrimSpace(e.Attribute(name)))
	return x, within(name, err)
}

func within(name string, err error) error {
	if err == nil {
		return nil
	}
	return fmt.Errorf("in a point's %s, %w", name, err)
}

// field reads an element that is no geometry.
func (r *reader) field(e markup.Element, fields *markup.Fields) error {
	switch name := e.Name.Local; {
	case name == "time" || name == "sym" || name == "fix" || slices.Contains(labels, name):
		text, err := r.String()
		fields.Add(name, model.Text(text))
		return err
	case name == "link":
		fields.Add(name, model.Text(e.Attribute("href")))
		return r.Children(func(child markup.Element) error {
			text, err := r.String()
			fields.Add("link_"+child.Name.Local, model.Text(text))
			return err
		})
	case name == "extensions" || name == "RoutePointExtension":
		return r.Children(func(child markup.Element) error { return r.extension(child, fields) })
	}
	return r.Flatten(e, fields)
}

func (r *reader) extension(e markup.Element, fields *markup.Fields) error {
	switch e.Name.Local {
	case "RoutePointExtension":
		return r.field(e, fields)
	case "rpt": // Garmin's way along the roads, from one point of a route to the next
		r.b.Skip("Garmin's points between those of a route", 1)
		return nil
	}
	return r.Flatten(e, fields)
}

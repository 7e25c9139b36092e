// Package swc reads and writes neuron morphologies: trees of nodes, each with a parent.
package swc

import (
	"bytes"
	"fmt"
	"math"
	"strconv"
	"strings"

	"github.com/graze/graze/format/internal/codec"
	"github.com/graze/graze/format/internal/grow"
	"github.com/graze/graze/format/internal/indexed"
	"github.com/graze/graze/format/internal/limit"
	"github.com/graze/graze/format/internal/scan"
	"github.com/graze/graze/format/model"
	"github.com/graze/graze/geom"
)

// Format is SWC.
var Format = &codec.Format{Name: "swc", Extensions: []string{".swc", ".eswc"}, Sniff: sniff, Read: read, Write: write}

type node struct {
	id, kind, parentID int64
	position           geom.Vec3
	radius             float64
	line               int
	parent, child      int32 // indices; a root has the parent none, and child is the last one
	children           int32
}

const none = -1

// sniff tells SWC from a table of numbers by a root, and by parents that are nodes.
func sniff(head []byte) codec.Match {
	var nodes []node
	ids := map[int64]bool{}
	for line := range scan.Head(head) {
		if line[0] == '#' || len(nodes) == 0 && isTitle(line) {
			continue
		}
		line, _, _ = bytes.Cut(line, []byte("#"))
		n, _, err := parse(line)
		if err != nil {
			break
		}
		nodes, ids[n.id] = append(nodes, n), true
	}
	roots, linked := 0, 0
	for _, n := range nodes {
		if n.parentID == -1 {
			roots++
		} else if ids[n.parentID] && n.parentID != n.id {
			linked++
		}
	}
	if roots > 0 && linked > 0 && len(ids) == len(nodes) && 4*(roots+linked) > len(nodes) {
		return codec.Sure
	}
	return codec.No
}

// isBlank reports whether a trimmed line is empty, or an empty row of a spreadsheet.
func isBlank(line []byte) bool {
	return len(line) == 0 || (line[0] == ',' || line[0] == ';') && len(bytes.TrimLeft(line, ",; \t")) == 0
}

// isTitle reports whether a line before the first node is a title or a header with no "#".
func isTitle(line []byte) bool {
	first := line[0]
	return first != '-' && first != '+' && first-'0' >= 10
}

var columnNames = [...]string{"id", "type", "x", "y", "z", "radius", "parent"}

// parse reads "id type x y z radius parent". It also returns any columns that follow.
func parse(line []byte) (node, []byte, error) {
	if bytes.IndexByte(line, ',') >= 0 || bytes.IndexByte(line, ';') >= 0 {
		line = spaced(line)
	}
	var values [7]float64
	for i, name := range &columnNames {
		var field []byte
		field, line = scan.Field(line)
		if len(field) == 0 {
			return node{}, nil, fmt.Errorf("a node needs 7 numbers (id, type, x, y, z, radius, parent), and has %d", i)
		}
		v, err := scan.Float(field)
		switch {
		case err == nil && (i < 2 || i == 6) && (v != math.Trunc(v) || math.Abs(v) >= 1<<53):
			return node{}, nil, fmt.Errorf("the %s %s is not a whole number below 2^53", name, scan.Quote(field))
		case err != nil && i == 5:
			v = math.NaN() // tracing tools write NA; it matters only if radii are asked for
		case err != nil:
			return node{}, nil, fmt.Errorf("in %s, %w", name, err)
		}
		values[i] = v
	}
	return node{
		id: int64(values[0]), kind: int64(values[1]), parentID: int64(values[6]), radius: values[5],
		position: geom.Vec3{X: values[2], Y: values[3], Z: values[4]},
	}, line, nil
}

// spaced rewrites a row from a spreadsheet. A comma in the row's first field
// parts the fields; after any other separator it is a decimal mark.
func spaced(line []byte) []byte {
	comma := "."
	if i := bytes.IndexAny(line, ",; \t"); line[i] == ',' {
		comma = " "
	}
	return bytes.ReplaceAll(bytes.ReplaceAll(line, []byte(","), []byte(comma)), []byte(";"), []byte(" "))
}

func read(in *codec.Input, b *model.Builder) error {
	f := file{b: b}
	lines := scan.NewLines(in.Reader)
	for lines.Next() {
		if err := f.row(bytes.TrimSpace(lines.Bytes()), lines.Number); err != nil {
			return lines.Wrap(err)
		}
	}
	if err := lines.Err(); err != nil {
		return err
	}
	b.Warn(lines.CutWarning())
	if err := link(f.nodes); err != nil {
		return err
	}
	if err := refuseCycles(f.nodes); err != nil {
		return err
	}
	comments := scan.Text(f.comments)
	if comments != "" {
		b.Metadata(commentsField, model.Text(comments))
	}
	offset, warning := offsetIn(comments)
	b.Warn(warning)
	b.HasZ, b.Unit, f.offset = true, unitIn(comments), offset
	if strings.EqualFold(in.TubeField, "r") {
		in.TubeField = indexed.RadiusName
	}
	return f.addBranches()
}

// A file is what has been read.
type file struct {
	b        *model.Builder
	nodes    []node
	further  []*model.Column // those after the seventh, with a row for each node
	comments []byte
	offset   geom.Vec3
}

func (f *file) row(line []byte, number int) error {
	switch {
	case isBlank(line) || string(line) == banner:
		return nil
	case line[0] == '#':
		f.comments = append(append(f.comments, line...), '\n')
		return nil
	case len(f.nodes) == 0 && isTitle(line):
		f.b.Skip("title rows", 1)
		return nil
	case len(f.nodes) >= limit.Vertices:
		return limit.ErrVertices
	}
	line, _, isCommented := bytes.Cut(line, []byte("#"))
	if isCommented {
		f.b.Ignore("comments after a node", 1)
	}
	n, rest, err := parse(line)
	if err != nil {
		return err
	}
	f.addFurther(rest)
	n.line = number
	f.nodes = grow.Append(f.nodes, n)
	return nil
}

func (f *file) addFurther(text []byte) {
	const most = 64
	for i := 0; ; i++ {
		var field []byte
		field, text = scan.Field(text)
		switch {
		case len(field) == 0:
			return
		case i == most:
			f.b.Ignore("ends of very long rows", 1)
			return
		case i == len(f.further):
			f.further = append(f.further, &model.Column{Name: furtherName(i)})
		}
		v, err := codec.ParseValue(scan.Int64, field)
		if err != nil {
			v = model.Text(scan.Text(field))
		}
		f.further[i].Set(len(f.nodes), v)
	}
}

// furtherName names a column after the seventh by its number.
func furtherName(i int) string { return "column_" + strconv.Itoa(8+i) }

// link finds each node's parent, which may come after it.
func link(nodes []node) error {
	find, err := indexByID(nodes)
	if err != nil {
		return err
	}
	for i := range nodes {
		n := &nodes[i]
		parent, found := find(n.parentID)
		switch {
		case n.parentID < 0, n.parentID == 0 && (!found || n.id == 0):
			n.parent = none
		case !found:
			return scan.AtLine(n.line, fmt.Errorf("node %d has the parent %d, which is not in the file", n.id, n.parentID))
		default:
			n.parent, nodes[parent].child = parent, int32(i)
			nodes[parent].children++
		}
	}
	return nil
}

// indexByID needs no map in the usual case, where the ids count up.
func indexByID(nodes []node) (find func(id int64) (int32, bool), err error) {
	counted := 0
	for counted < len(nodes) && nodes[counted].id == nodes[0].id+int64(counted) {
		counted++
	}
	others := make(map[int64]int32, len(nodes)-counted)
	find = func(id int64) (int32, bool) {
		if i := id - nodes[0].id; i >= 0 && i < int64(counted) {
			return int32(i), true
		}
		i, found := others[id]
		return i, found
	}
	for i := counted; i < len(nodes); i++ {
		if other, found := find(nodes[i].id); found {
			return nil, scan.AtLine(nodes[i].line, fmt.Errorf("node %d was already given on line %d", nodes[i].id, nodes[other].line))
		}
		others[nodes[i].id] = int32(i)
	}
	return find, nil
}

// refuseCycles climbs from each node until it meets a root or an earlier climb.
func refuseCycles(nodes []node) error {
	climb := make([]int32, len(nodes)) // one more than the node whose climb passed here
	for i := range int32(len(nodes)) {
		at := i
		for at != none && climb[at] == 0 {
			climb[at], at = i+1, nodes[at].parent
		}
		if at != none && climb[at] == i+1 {
			return scan.AtLine(nodes[at].line, fmt.Errorf("node %d is its own ancestor", nodes[at].id))
		}
	}
	return nil
}

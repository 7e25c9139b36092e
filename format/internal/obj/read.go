// Package obj reads and writes Wavefront OBJ.
package obj

import (
	"bytes"
	"errors"
	"fmt"
	"sort"

	"github.com/graze/graze/format/internal/codec"
	"github.com/graze/graze/format/internal/grow"
	"github.com/graze/graze/format/internal/indexed"
	"github.com/graze/graze/format/internal/limit"
	"github.com/graze/graze/format/internal/scan"
	"github.com/graze/graze/format/model"
	"github.com/graze/graze/geom"
)

// Format is Wavefront OBJ.
var Format = &codec.Format{Name: "obj", Extensions: []string{".obj"}, Sniff: sniff, Read: read, Write: write}

// sniff looks for a vertex with nothing but comments and other statements before it.
func sniff(head []byte) codec.Match {
	for line := range scan.Head(head) {
		switch keyword, rest := scan.Field(line); string(keyword) {
		case "v":
			_, err := point(rest)
			return codec.SureIf(err == nil)
		case "o", "g", "vt", "vn":
		default:
			if line[0] != '#' && !ignored[string(keyword)] {
				return codec.No
			}
		}
	}
	return codec.No
}

// ignored holds the statements that only affect shading, or belong to a curve
// or surface that is counted by its own statement.
var ignored = map[string]bool{
	"vp": true, "s": true, "mg": true, "usemtl": true, "mtllib": true, "usemap": true, "maplib": true,
	"bevel": true, "c_interp": true, "d_interp": true, "lod": true, "shadow_obj": true, "trace_obj": true,
	"cstype": true, "bmat": true, "step": true, "parm": true, "trim": true, "hole": true, "scrv": true,
	"sp": true, "end": true, "con": true, "ctech": true, "stech": true, "curv2": true,
}

type reader struct {
	b   *model.Builder
	set indexed.Set

	line          int // where the current statement starts
	object, group string
	hasObjects    bool
	hasFreeForm   bool     // so vertices with no element are control points, not a cloud
	linear        bool     // the curve degree in force is 1
	indices       []uint32 // of the current statement
	vertexLines   []vertexRun
	// An index may point ahead, so the highest is checked at the end.
	highest     int64
	highestLine int
}

// A vertexRun is a stretch of vertices on consecutive lines.
type vertexRun struct{ first, line int }

func read(in *codec.Input, b *model.Builder) error {
	r := reader{b: b}
	lines := scan.NewLines(in.Reader)
	for lines.Next() {
		r.line = lines.Number
		text, err := joinContinued(lines)
		if err != nil {
			return err
		}
		if err := r.statement(scan.Field(text)); err != nil {
			return scan.AtLine(r.line, err)
		}
	}
	if err := lines.Err(); err != nil {
		return err
	}
	b.Warn(lines.CutWarning())
	if n := len(r.set.Vertices); r.highest > int64(n) {
		return scan.AtLine(r.highestLine, fmt.Errorf("vertex %d is used, and the file has only %d", r.highest, n))
	}
	if r.set.Empty() && !r.hasFreeForm {
		b.Warn("the file has vertices and no l, p or f statement, so it is read as points")
		r.set.Source = r.vertexLine
		return r.set.Cloud(in.Context, b)
	}
	return r.set.Build(in.Context, b)
}

// joinContinued returns the current line, with those that a final backslash joins to it.
func joinContinued(lines *scan.Lines) ([]byte, error) {
	text := lines.Bytes()
	if !continued(text) || bytes.IndexByte(text, '#') >= 0 {
		return text, nil
	}
	for text = bytes.Clone(text); continued(text); text = append(text, lines.Bytes()...) {
		text[bytes.LastIndexByte(text, '\\')] = ' '
		if len(text) > limit.LineBytes {
			return nil, lines.Wrap(limit.ErrLine)
		}
		if !lines.Next() {
			return nil, lines.Short("the statement does")
		}
		if len(bytes.TrimSpace(lines.Bytes())) == 0 {
			break
		}
	}
	return text, nil
}

func continued(text []byte) bool {
	end := len(text)
	for end > 0 && text[end-1] <= ' ' {
		end--
	}
	return end > 0 && text[end-1] == '\\'
}

func (r *reader) statement(keyword, rest []byte) error {
	switch string(keyword) {
	case "v":
		return r.vertex(rest)
	case "", "vt", "vn":
	case "l", "f", "fo", "p":
		return r.element(keyword[0], rest)
	case "o":
		r.object, r.hasObjects = scan.Text(bytes.TrimSpace(rest)), true
		r.set.Begin(r.object, r.group)
	case "g":
		r.group = scan.Text(bytes.TrimSpace(rest))
		if !r.hasObjects {
			r.object = r.group
		}
		r.set.Begin(r.object, r.group)
	case "deg":
		degree, _ := scan.Field(rest)
		r.linear = string(degree) == "1"
	case "curv":
		if r.linear { // CAD programs write polylines so, after the two ends of the parameter's range
			_, rest = scan.Field(rest)
			_, rest = scan.Field(rest)
			return r.element('l', rest)
		}
		r.hasFreeForm = true
		r.b.Skip("free-form curves", 1)
	case "surf":
		r.hasFreeForm = true
		r.b.Skip("free-form surfaces", 1)
	default:
		return r.other(keyword, rest)
	}
	return nil
}

func (r *reader) other(keyword, rest []byte) error {
	if keyword[0] == '#' || ignored[string(keyword)] {
		return nil
	}
	if first, _ := scan.Field(rest); len(r.set.Vertices) == 0 && (string(keyword) == "P" || string(keyword) == "L") {
		if _, err := scan.Float(first); err == nil {
			return errors.New("this is an MNI object file, which shares only its extension with Wavefront OBJ and is not supported")
		}
	}
	for i, c := range keyword {
		if letter := c|0x20 >= 'a' && c|0x20 <= 'z'; !letter && (i == 0 || c != '_' && c-'0' >= 10) {
			return fmt.Errorf("%s is not a Wavefront OBJ statement", scan.Quote(keyword))
		}
	}
	if lower := bytes.ToLower(keyword); !bytes.Equal(lower, keyword) {
		return r.statement(lower, rest)
	}
	r.b.Skip("unknown statements", 1)
	return nil
}

// point reads three coordinates. A weight or a colour may follow.
func point(text []byte) (geom.Vec3, error) {
	var xyz [3]float64
	for i := range xyz {
		var field []byte
		var err error
		field, text = scan.Field(text)
		if len(field) == 0 {
			return geom.Vec3{}, fmt.Errorf("a vertex needs 3 coordinates, and has %d", i)
		}
		xyz[i], err = scan.Float(field)
		if err != nil {
			return geom.Vec3{}, err
		}
	}
	return geom.Vec3{X: xyz[0], Y: xyz[1], Z: xyz[2]}, nil
}

func (r *reader) vertex(text []byte) error {
	p, err := point(uncommented(text))
	if err != nil {
		return err
	}
	index, runs := len(r.set.Vertices), len(r.vertexLines)
	if r.set.Empty() && (runs == 0 || r.line-index != r.vertexLines[runs-1].line-r.vertexLines[runs-1].first) {
		r.vertexLines = grow.Append(r.vertexLines, vertexRun{index, r.line})
	}
	return r.set.Vertex(p)
}

// vertexLine gives the points of a cloud their sources.
func (r *reader) vertexLine(vertex uint32, _ int64) model.Source {
	next := sort.Search(len(r.vertexLines), func(i int) bool { return r.vertexLines[i].first > int(vertex) })
	run := r.vertexLines[next-1]
	return model.Number(int64(run.line + int(vertex) - run.first))
}

func uncommented(text []byte) []byte {
	if i := bytes.IndexByte(text, '#'); i >= 0 {
		return text[:i]
	}
	return text
}

// element adds a line, a face or points.
func (r *reader) element(kind byte, text []byte) error {
	r.indices = r.indices[:0]
	for field, rest := scan.Field(uncommented(text)); len(field) > 0; field, rest = scan.Field(rest) {
		index, err := r.index(field)
		if err != nil {
			return err
		}
		r.indices = append(r.indices, index)
	}
	record := int64(r.line)
	switch n := len(r.indices); {
	case kind == 'f' && n >= 3:
		return r.set.Face(r.indices, record)
	case kind == 'f':
		return fmt.Errorf("a face needs 3 vertices, and has %d", n)
	case kind == 'l' && n >= 2:
		return r.set.Line(r.indices, record)
	case kind == 'l':
		return fmt.Errorf("a line needs 2 vertices, and has %d", n)
	case n == 0:
		return errors.New("a point needs a vertex")
	}
	for i := range r.indices {
		if err := r.set.Line(r.indices[i:i+1], record); err != nil {
			return err
		}
	}
	return nil
}

// index reads the first number of "v/vt/vn". It counts from 1, or back from the latest vertex.
func (r *reader) index(field []byte) (uint32, error) {
	for i, c := range field {
		if c == '/' {
			field = field[:i]
			break
		}
	}
	n, err := scan.Int(field)
	switch count := int64(len(r.set.Vertices)); {
	case err != nil:
		return 0, err
	case n == 0:
		return 0, errors.New("vertex 0 is used, and OBJ counts from 1")
	case n < -count:
		return 0, fmt.Errorf("vertex %d is used, and only %d come before it", n, count)
	case n < 0:
		return uint32(count + n), nil
	case n > r.highest:
		r.highest, r.highestLine = n, r.line
	}
	return uint32(n - 1), nil
}

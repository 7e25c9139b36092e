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
			_, _, err := point(rest)
			return codec.SureIf(err == nil)
		case "o", "g", "vt", "vn":
		default:
			_, isIgnored := ignored[string(keyword)]
			if line[0] != '#' && !isIgnored {
				return codec.No
			}
		}
	}
	return codec.No
}

// ignored gives the kind of each statement that only affects shading. Those with
// none belong to a curve or surface that is counted by its own statement.
var ignored = map[string]string{
	"usemtl": "materials", "mtllib": "materials", "usemap": "materials", "maplib": "materials", "s": "smoothing groups",
	"mg": display, "bevel": display, "c_interp": display, "d_interp": display, "lod": display, "shadow_obj": display, "trace_obj": display,
	"vp": "", "cstype": "", "bmat": "", "step": "", "parm": "", "trim": "", "hole": "", "scrv": "",
	"sp": "", "end": "", "con": "", "ctech": "", "stech": "", "curv2": "",
}

const display = "display settings"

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

	comments []byte
	extras   [len(extraNames)]model.Column // of the numbers that follow a vertex's coordinates
}

// extraNames are for a colour, and then for the weight that a vertex may have in its place.
var extraNames = [...]string{"red", "green", "blue", "weight"}

// The names of metadata.
const (
	commentsField = "obj.comments"
	cloudField    = "obj" + codec.Hint + "cloud"
)

const maxCommentBytes = 64 << 10

// A vertexRun is a stretch of vertices on consecutive lines.
type vertexRun struct{ first, line int }

func read(in *codec.Input, b *model.Builder) error {
	r := &reader{b: b}
	lines := scan.NewLines(in.Reader)
	for lines.Next() {
		r.line = lines.Number
		text, err := joinContinued(lines)
		if err != nil {
			return err
		}
		keyword, rest := scan.Field(text)
		if len(keyword) > 0 && keyword[0] == '#' {
			r.comment(bytes.TrimSpace(text))
		} else if err := r.statement(keyword, rest); err != nil {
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
	if len(r.comments) > 0 {
		comments := scan.Text(r.comments)
		b.Metadata(commentsField, model.Text(comments))
		b.Unit = codec.DeclaredUnit(comments)
	}
	for i := range r.extras {
		if r.extras[i].Count() > 0 {
			r.extras[i].Name = extraNames[i]
			r.set.VertexColumns = append(r.set.VertexColumns, &r.extras[i])
		}
	}
	if r.set.Empty() && !r.hasFreeForm {
		b.Warn("the file has vertices and no l, p or f statement, so it is read as points")
		b.Metadata(cloudField, model.Bool(true))
		r.set.Source = r.vertexLine
		return r.set.Cloud(in, b)
	}
	return r.set.Build(in, b)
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
	case "":
	case "vt":
		r.b.Ignore("texture coordinates", 1)
	case "vn":
		r.b.Ignore("normals", 1)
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
			r.b.Ignore("parameters of curves of degree 1", 1)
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

func (r *reader) comment(text []byte) {
	switch {
	case string(text) == banner:
	case len(r.comments)+len(text) > maxCommentBytes:
		r.b.Ignore("comments", 1)
	default:
		r.comments = append(append(r.comments, text...), '\n')
	}
}

func (r *reader) other(keyword, rest []byte) error {
	if kind, isIgnored := ignored[string(keyword)]; isIgnored {
		if kind != "" {
			r.b.Ignore(kind, 1)
		}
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
func point(text []byte) (p geom.Vec3, rest []byte, err error) {
	var xyz [3]float64
	for i := range xyz {
		var field []byte
		field, text = scan.Field(text)
		if len(field) == 0 {
			return p, nil, fmt.Errorf("a vertex needs 3 coordinates, and has %d", i)
		}
		xyz[i], err = scan.Float(field)
		if err != nil {
			return p, nil, err
		}
	}
	return geom.FromArray(xyz), text, nil
}

func (r *reader) vertex(text []byte) error {
	p, rest, err := point(uncommented(text))
	if err != nil {
		return err
	}
	if len(rest) > 0 {
		r.vertexExtras(rest)
	}
	index, runs := len(r.set.Vertices), len(r.vertexLines)
	if r.set.Empty() && (runs == 0 || r.line-index != r.vertexLines[runs-1].line-r.vertexLines[runs-1].first) {
		r.vertexLines = grow.Append(r.vertexLines, vertexRun{index, r.line})
	}
	return r.set.Vertex(p)
}

func (r *reader) vertexExtras(text []byte) {
	numbers := make([]float64, 0, len(extraNames))
	for field, rest := scan.Field(text); len(field) > 0; field, rest = scan.Field(rest) {
		x, err := scan.Float(field)
		if err != nil {
			r.b.Ignore(unknownExtras, 1)
			return
		}
		numbers = append(numbers, x)
	}
	columns := r.extras[:]
	if len(numbers) == 1 {
		columns = columns[3:]
	} else if len(numbers) != 0 && len(numbers) != 3 {
		r.b.Ignore(unknownExtras, 1)
		return
	}
	for i, x := range numbers {
		columns[i].Set(len(r.set.Vertices), model.Float(x))
	}
}

const unknownExtras = "values after a vertex that are no colour or weight"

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

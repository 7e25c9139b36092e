package stl

import (
	"bytes"
	"errors"
	"fmt"

	"github.com/graze/graze/format/internal/codec"
	"github.com/graze/graze/format/internal/scan"
	"github.com/graze/graze/format/model"
	"github.com/graze/graze/geom"
)

type textReader struct {
	values *scan.Values
	b      *model.Builder

	solid   solid
	open    bool  // the solid has not ended
	facets  int64 // in the file so far
	corners []geom.Vec3
}

// readText goes word by word, since programs differ in where they break lines.
func readText(in *codec.Input, b *model.Builder) error {
	r := textReader{values: scan.NewValues(scan.NewLines(in.Reader)), b: b}
	for {
		word, err := r.values.Word(`a solid, before "endsolid"`)
		if err != nil && !r.open {
			return r.values.Err()
		}
		if err == nil {
			err = r.statement(word)
		}
		if err != nil {
			return err
		}
	}
}

func (r *textReader) statement(keyword []byte) error {
	is := func(want string) bool { return len(keyword) == len(want) && bytes.EqualFold(keyword, []byte(want)) }
	switch {
	case is("solid"):
		err := r.endSolid()
		r.solid.Name, r.solid.Source, r.open = r.name(), model.Number(r.facets), true
		return err
	case !r.open:
		return r.values.Errorf(`a solid starts with "solid", not with %s`, scan.Quote(keyword))
	case is("vertex"):
		return r.vertex()
	case is("facet"), is("outer"), is("loop"), is("endfacet"):
		return nil
	case is("normal"):
		return r.values.Skip(3, scan.Float32, "a normal")
	case is("endloop"):
		return r.values.Wrap(r.endLoop())
	case is("color"):
		r.values.TakeRest()
		r.b.Ignore("colours", 1)
		return nil
	case is("endsolid"):
		r.name()
		return r.endSolid()
	}
	return r.values.Errorf("%s is not a word of STL", scan.Quote(keyword))
}

// name returns the rest of the line, or of a file on one line what comes before the first facet.
func (r *textReader) name() string {
	name := r.values.TakeRest()
	if i := bytes.Index(name, []byte("facet normal")); i >= 0 {
		r.values.Unread(name[i:])
		name = name[:i]
	}
	return scan.Text(bytes.TrimSpace(name))
}

func (r *textReader) vertex() (err error) {
	var xyz [3]float64
	for i := range xyz {
		xyz[i], err = r.values.Number(scan.Float32, "a vertex")
		if err != nil {
			return err
		}
	}
	r.corners = append(r.corners, geom.FromArray(xyz))
	return nil
}

func (r *textReader) endLoop() error {
	corners := r.corners
	if len(corners) != 3 {
		return fmt.Errorf("a facet needs 3 vertices, and has %d", len(corners))
	}
	r.corners, r.facets = corners[:0], r.facets+1
	return r.solid.add((*[3]geom.Vec3)(corners))
}

func (r *textReader) endSolid() error {
	if len(r.corners) > 0 {
		return r.values.Wrap(errors.New(`a facet has no "endloop"`))
	}
	r.open = false
	return r.values.Wrap(r.solid.finish(r.b))
}

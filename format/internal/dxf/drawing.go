package dxf

import (
	"context"
	"fmt"
	"math"

	"github.com/graze/graze/curve"
	"github.com/graze/graze/format/internal/codec"
	"github.com/graze/graze/format/internal/limit"
	"github.com/graze/graze/format/internal/scan"
	"github.com/graze/graze/format/model"
	"github.com/graze/graze/geom"
)

const (
	// arcTolerance is how far a chord may stray from an arc, as a fraction of its larger radius.
	arcTolerance = 1e-4
	// verticesPerRadian is what arcTolerance comes to: 1/√(8 · arcTolerance).
	verticesPerRadian = 36
)

// A drawing adds entities to a model, and expands their blocks.
type drawing struct {
	ctx    context.Context
	b      *model.Builder
	blocks map[string]*block // by name in upper case
	spend  func(vertices float64) error

	name    string // of the entity in model space that is being drawn
	source  model.Source
	path    curve.Path     // scratch
	skipped map[string]int // of that entity
	drawn   bool

	filters map[string]*filter // by the handle of an insert's extension dictionary
	clips   []clip             // of the inserts that are being expanded
}

func newDrawing(in *codec.Input, b *model.Builder) drawing {
	return drawing{ctx: in.Context, spend: in.Expand, b: b, blocks: map[string]*block{}, skipped: map[string]int{}, filters: map[string]*filter{}}
}

// add makes an entity of the ENTITIES section a record.
func (d *drawing) add(e *entity) error {
	b := d.b
	var id model.Value
	if e.handle != "" {
		id = model.Text(e.handle)
	}
	b.BeginRecord(id)
	d.drawn = false
	if e.onPaper {
		d.skipped["paper space entities"]++
	} else if err := d.place(e); err != nil {
		return err
	}
	if d.drawn {
		for _, attribute := range e.attributes {
			b.Attribute(attribute.Name, attribute.Value)
		}
	}
	codec.SetExtra(b, entityField, model.Text(e.groups))
	if len(d.skipped) > 0 || !d.drawn {
		codec.SkipInRecord(b, d.skipped)
		clear(d.skipped)
	}
	return nil
}

// place draws an entity of model space.
func (d *drawing) place(e *entity) error {
	d.name, d.source = e.kind, e.source
	if e.insert != nil {
		d.name = e.insert.name
	}
	size, _, err := d.measure(e, 0)
	if err != nil {
		return err
	}
	if err := d.spend(size); err != nil {
		return fmt.Errorf("with %s, %w", scan.Quote(d.name), err)
	}
	return d.draw(e, geom.Identity(), "0")
}

// measure returns about how much an entity becomes and how deep its blocks nest,
// without expanding them.
func (d *drawing) measure(e *entity, level int) (size float64, depth int, err error) {
	size = float64(1 + len(e.points) + len(e.triangles))
	if len(e.triangles) > 0 {
		size += limit.MeshCost
	}
	for _, a := range e.arcs {
		size += math.Abs(a.Sweep) * verticesPerRadian
	}
	if e.insert == nil || d.blocks[e.insert.key] == nil {
		return size, 0, nil
	}
	b := d.blocks[e.insert.key]
	if b.measuring {
		return 0, 0, fmt.Errorf("block %s contains itself", scan.Quote(e.insert.name))
	}
	if level+max(b.depth, 1) > limit.Depth {
		return 0, 0, limit.ErrDepth
	}
	if b.depth == 0 {
		b.measuring, b.size, b.depth = true, 1, 1
		for i := range b.entities {
			size, depth, err := d.measure(&b.entities[i], level+1)
			if err != nil {
				return 0, 0, err
			}
			b.size, b.depth = b.size+size, max(b.depth, depth+1)
		}
		b.measuring = false
	}
	return b.size * float64(e.insert.rows) * float64(e.insert.columns), b.depth, nil
}

// draw draws an entity under a transform. On layer 0, it takes its insert's layer.
func (d *drawing) draw(e *entity, m geom.Mat4, layer string) error {
	if e.layer != "0" {
		layer = e.layer
	}
	if e.skipped != "" {
		d.skipped[e.skipped]++
	}
	if e.labels > 0 {
		d.skipped["ATTRIB"] += e.labels
	}
	if e.warning != "" {
		d.b.Warn(e.warning)
	}
	switch {
	case e.insert != nil:
		return d.expand(e, m, layer)
	case len(e.triangles) > 0:
		vertices := make([]geom.Vec3, len(e.points))
		for i, p := range e.points {
			vertices[i] = m.Point(p)
		}
		if err := d.spendOnClips(4 * len(e.triangles)); err != nil {
			return err
		}
		triangles := d.clipTriangles(vertices, e.triangles)
		d.drawn = d.drawn || len(triangles) > 0
		return d.b.Mesh(model.Mesh{Name: d.name, Layer: layer, Source: d.source, Vertices: vertices, Triangles: triangles})
	case len(e.points) == 0:
		return nil
	}
	if err := d.flatten(e, m); err != nil {
		return err
	}
	if len(d.clips) > 0 {
		return d.addClipped(layer)
	}
	d.drawn = true
	return d.b.Path(d.name, layer, d.source, d.path)
}

// flatten puts an entity's line in d.path.
func (d *drawing) flatten(e *entity, m geom.Mat4) error {
	if e.spline != nil {
		d.path = curve.Path{Vertices: e.points, Pieces: e.spline}.Transformed(m)
		return nil
	}
	path, arcs := curve.Path{Vertices: d.path.Vertices[:0], Pieces: d.path.Pieces[:0]}, e.arcs
	for i, p := range e.points {
		if len(arcs) > 0 && arcs[0].end == i {
			placed := transformed(arcs[0].Arc, m)
			if err := path.Append(placed, max(arcTolerance*placed.SemiMajor(), math.SmallestNonzeroFloat64)); err != nil {
				return err
			}
			// The arc's own end gives way to the point, which its neighbour shares.
			path.Vertices, arcs = path.Vertices[:len(path.Vertices)-1], arcs[1:]
		}
		path.Vertices = append(path.Vertices, m.Point(p))
	}
	d.path = path
	return nil
}

func (d *drawing) expand(e *entity, m geom.Mat4, layer string) error {
	in, outer := e.insert, len(d.clips)
	defer func() { d.clips = d.clips[:outer] }()
	b := d.blocks[in.key]
	switch {
	case b == nil:
		d.skipped["inserts of missing blocks"]++
		d.b.Warn(fmt.Sprintf("block %s is inserted, but not defined", scan.Quote(in.name)))
		return nil
	case b.external && len(b.entities) == 0:
		d.skipped["external references"]++
		return nil
	}
	for i := range in.rows * in.columns {
		if err := d.ctx.Err(); err != nil {
			return err
		}
		placed := m.Mul(in.place(b, i/in.columns, i%in.columns))
		if f := d.filters[e.dictionary]; f != nil {
			d.clips = append(d.clips[:outer], f.placed(placed))
		}
		for j := range b.entities {
			if err := d.draw(&b.entities[j], placed, layer); err != nil {
				return err
			}
		}
	}
	return nil
}

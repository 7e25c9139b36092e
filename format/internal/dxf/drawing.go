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

	name   string // of the entity in model space that is being drawn
	source model.Source
	line   []geom.Vec3 // scratch
}

func newDrawing(in *codec.Input, b *model.Builder) drawing {
	return drawing{ctx: in.Context, spend: in.Expand, b: b, blocks: map[string]*block{}}
}

// add draws an entity of model space.
func (d *drawing) add(e *entity) error {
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
		d.b.Skip(e.skipped, 1)
	}
	if e.warning != "" {
		d.b.Warn(e.warning)
	}
	switch {
	case e.insert != nil:
		return d.expand(e.insert, m, layer)
	case len(e.triangles) > 0:
		vertices := make([]geom.Vec3, len(e.points))
		for i, p := range e.points {
			vertices[i] = m.Point(p)
		}
		return d.b.Mesh(model.Mesh{Name: d.name, Layer: layer, Source: d.source, Vertices: vertices, Triangles: e.triangles})
	}
	if err := d.flatten(e, m); err != nil {
		return err
	}
	return d.b.Line(d.name, layer, d.source, d.line...)
}

// flatten puts the vertices of an entity's line in d.line.
func (d *drawing) flatten(e *entity, m geom.Mat4) (err error) {
	d.line = d.line[:0]
	arcs := e.arcs
	for i, p := range e.points {
		if len(arcs) > 0 && arcs[0].end == i {
			// The arc's own ends give way to the points, which its neighbours share.
			placed, path := transformed(arcs[0].Arc, m), curve.Path{Vertices: d.line}
			err = path.Append(placed, max(arcTolerance*placed.SemiMajor(), math.SmallestNonzeroFloat64))
			if err != nil {
				return err
			}
			d.line, arcs = path.Vertices[:len(path.Vertices)-1], arcs[1:]
		}
		d.line = append(d.line, m.Point(p))
	}
	return nil
}

func (d *drawing) expand(in *insert, m geom.Mat4, layer string) error {
	b := d.blocks[in.key]
	switch {
	case b == nil:
		d.b.Skip("inserts of missing blocks", 1)
		d.b.Warn(fmt.Sprintf("block %s is inserted, but not defined", scan.Quote(in.name)))
		return nil
	case b.external && len(b.entities) == 0:
		d.b.Skip("external references", 1)
		return nil
	}
	for i := range in.rows * in.columns {
		if err := d.ctx.Err(); err != nil {
			return err
		}
		placed := m.Mul(in.place(b, i/in.columns, i%in.columns))
		for j := range b.entities {
			if err := d.draw(&b.entities[j], placed, layer); err != nil {
				return err
			}
		}
	}
	return nil
}

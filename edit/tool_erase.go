package edit

import (
	"maps"
	"slices"

	"github.com/graze/graze"
	"github.com/graze/graze/camera"
	"github.com/graze/graze/geom"
)

// eraseTool gathers what a brush sweeps over. The scene changes once, on release.
type eraseTool struct {
	partial bool
	began   *graze.Scene
	trail   []camera.Pixel
	brushed map[LineID]*brushed
	erasing [][]geom.Vec3
}

// brushed is a line that the brush has touched.
type brushed struct {
	path
	left []stretch // what the brush has not covered, in order
}

func (t *eraseTool) handle(c *Controller, e Event) (phase, error) {
	switch {
	case e.Kind == Press:
		t.began, t.brushed = c.doc.scene.Clone(), map[LineID]*brushed{}
	case c.phase == idle || e.Kind != Move && e.Kind != Release:
		return c.phase, nil
	}
	t.trail = append(t.trail, e.At)
	region := graze.BrushRegion(c.cam, t.trail[max(len(t.trail)-2, 0):], c.Options.Brush)
	for _, span := range t.began.Select(nil, region, c.selectOptions()) {
		t.brush(c, span)
	}
	if e.Kind == Release {
		return idle, t.erase(c)
	}
	return holding, nil
}

func (t *eraseTool) brush(c *Controller, span graze.Span) {
	partial := t.partial && span.Kind == graze.KindLine
	if partial && span.From == span.To { // a graze takes nothing off
		return
	}
	line := LineID{span.Shape, span.Line}
	b := t.brushed[line]
	first := b == nil
	if first {
		began := c.doc.versionIn(t.began, span.Shape)
		b = &brushed{path: began.path(span.Line)}
		b.left = []stretch{b.whole()}
		t.brushed[line] = b
	}
	var gone []stretch
	if partial {
		b.left, gone = subtract(b.left, stretch{span.From, span.To})
	} else if first {
		b.left, gone = nil, b.left
		if c.Options.KeepHidden {
			b.left = c.hiddenParts(line, &b.path)
		}
		for _, s := range b.left {
			gone, _ = subtract(gone, s)
		}
	}
	world, _ := t.began.World(span.Shape)
	for _, s := range gone {
		vertices := b.Cut(s.from, s.to).Vertices
		for i, v := range vertices {
			vertices[i] = world.Point(v)
		}
		t.erasing = append(t.erasing, vertices)
	}
}

func (t *eraseTool) erase(c *Controller) error {
	var rewrites []*rewrite
	for id, run := range byShape(slices.SortedFunc(maps.Keys(t.brushed), compareLines)) {
		if err := c.doc.unchangedSince(t.began, id); err != nil {
			return err
		}
		r := c.doc.rewrite(id)
		for _, l := range run {
			r.split(l.Line, &t.brushed[l].path, t.brushed[l].left)
		}
		rewrites = append(rewrites, r)
	}
	return c.perform(rewrites...)
}

func (t *eraseTool) show(c *Controller, u *Update) {
	u.Outline, u.Erasing = slices.Clip(t.trail), slices.Clip(t.erasing)
	if c.phase == idle && c.pointer.present {
		u.Outline, u.Hover = []camera.Pixel{c.pointer.at}, c.hovered()
	}
}

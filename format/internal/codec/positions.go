package codec

import (
	"github.com/graze/graze/format/internal/grow"
	"github.com/graze/graze/format/model"
	"github.com/graze/graze/geom"
)

// Positions is a line that is being read, in which any position may lack a height.
type Positions struct {
	Points    []geom.Vec3
	HasHeight []bool
}

// Append adds a position.
func (l *Positions) Append(p geom.Vec3, hasHeight bool) {
	l.Points, l.HasHeight = grow.Append(l.Points, p), grow.Append(l.HasHeight, hasHeight)
}

// Close makes the line a ring, if it is none.
func (l *Positions) Close() {
	if n := len(l.Points); n > 0 && l.Points[0] != l.Points[n-1] {
		l.Append(l.Points[0], l.HasHeight[0])
	}
}

// AddTo adds the positions to b as a line.
func (l *Positions) AddTo(b *model.Builder, name, layer string, source model.Source) error {
	FillHeights(b, l.Points, func(i int) bool { return l.HasHeight[i] })
	b.Begin(name, layer)
	for i, p := range l.Points {
		if err := b.Vertex(p, source); err != nil {
			return err
		}
		if l.HasHeight[i] {
			b.HasZ = true
		} else {
			b.Mark(model.NoHeight)
		}
	}
	return nil
}

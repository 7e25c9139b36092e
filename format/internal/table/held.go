package table

import (
	"context"

	"github.com/graze/graze/format/internal/grow"
	"github.com/graze/graze/format/internal/limit"
	"github.com/graze/graze/format/model"
	"github.com/graze/graze/geom"
)

type vertex struct {
	position geom.Vec3
	radius   float64
	source   model.Source
}

// held keeps the vertices of lines whose rows may be interleaved, until the table ends.
type held struct {
	byKey map[key]int
	lines []heldLine
	// Each line is a list threaded through these. They grow by blocks, which are never copied.
	blocks []*[blockSize]link
	count  uint32
}

const blockSize = 1024

type key struct {
	track int
	group string
}

type heldLine struct {
	name, layer string
	first, last uint32
}

type link struct {
	vertex
	next uint32
}

func (h *held) at(i uint32) *link { return &h.blocks[i/blockSize][i%blockSize] }

// add extends the line of a track and a group. It calls labels if that line is new.
func (h *held) add(track int, group []byte, v vertex, labels func() (name, layer string)) error {
	if h.count >= limit.Vertices {
		return limit.ErrVertices
	}
	if h.count%blockSize == 0 {
		h.blocks = append(h.blocks, new([blockSize]link))
	}
	h.at(h.count).vertex = v
	if i, found := h.byKey[key{track, string(group)}]; found {
		line := &h.lines[i]
		h.at(line.last).next, line.last = h.count, h.count
	} else {
		if h.byKey == nil {
			h.byKey = map[key]int{}
		}
		h.byKey[key{track, string(group)}] = len(h.lines)
		name, layer := labels()
		h.lines = grow.Append(h.lines, heldLine{name, layer, h.count, h.count})
	}
	h.count++
	return nil
}

// flush adds the lines, in the order of their first rows.
func (h *held) flush(ctx context.Context, emit func(vertex) error, b *model.Builder) error {
	for _, line := range h.lines {
		if err := ctx.Err(); err != nil {
			return err
		}
		b.Begin(line.name, line.layer)
		for i := line.first; ; i = h.at(i).next {
			if err := emit(h.at(i).vertex); err != nil {
				return err
			}
			if i == line.last {
				break
			}
		}
	}
	return nil
}

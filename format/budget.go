package format

import (
	"fmt"

	"github.com/graze/graze/format/internal/codec"
	"github.com/graze/graze/format/internal/limit"
)

// A budget counts what one read expands to.
type budget struct {
	in    *codec.Input
	file  *meter
	spent float64
}

// spend is [codec.Input.Expand].
func (b *budget) spend(vertices float64) error {
	total := b.spent + vertices
	most := b.limit()
	if !(total <= most) {
		return &OptionError{Option: "MaxExpansion", Err: fmt.Errorf("the file expands over the limit of %d vertices", int(most))}
	}
	b.spent = total
	return nil
}

// limit returns the budget. It grows as the file is read, so that a file which
// expands too much throughout is refused at the floor, however large it is.
func (b *budget) limit() float64 {
	if b.in.MaxExpansion > 0 {
		return float64(b.in.MaxExpansion)
	}
	size := b.in.SideBytes + b.file.done
	return float64(min(max(limit.ExpansionPerByte*size, limit.Expansion), limit.Vertices))
}

// left returns how many vertices may still be spent.
func (b *budget) left() int { return int(b.limit() - b.spent) }

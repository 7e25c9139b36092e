package model

import (
	"encoding/binary"
	"math/bits"
)

// packed is a list of numbers, each in as many bytes as the largest needs. It
// reads as 0 wherever nothing was set, and a list of zeros takes no memory.
type packed struct {
	data  []byte // with 8 bytes to spare, so that each number is one load
	width int
	n     int // one more than the last position that was given a number other than 0
}

func (p *packed) at(i int) uint64 {
	if i >= p.n {
		return 0
	}
	return binary.LittleEndian.Uint64(p.data[i*p.width:]) & (1<<(8*uint(p.width)) - 1)
}

func (p *packed) int(i int) int { return int(p.at(i)) }

func (p *packed) set(i int, x uint64) {
	if x == 0 && i >= p.n {
		return
	}
	width := max(p.width, (bits.Len64(x)+7)/8)
	if width > p.width || i*width+8 > len(p.data) {
		p.resize(max(2*i, p.n)+8, width)
	}
	cell := p.data[i*width:]
	if i < p.n {
		x |= binary.LittleEndian.Uint64(cell) &^ (1<<(8*uint(width)) - 1)
	}
	binary.LittleEndian.PutUint64(cell, x)
	p.n = max(p.n, i+1)
}

// repeat copies the number at i, after which none is set, to the next n positions.
func (p *packed) repeat(i, n int) {
	x := p.at(i)
	if x == 0 {
		return
	}
	p.set(i+n, x)
	cells := p.data[i*p.width : (i+n)*p.width]
	for done := p.width; done < len(cells); done *= 2 {
		copy(cells[done:], cells[:done])
	}
}

func (p *packed) resize(capacity, width int) {
	data := make([]byte, capacity*width+8)
	if width == p.width {
		copy(data, p.data)
	} else {
		for i := range p.n {
			binary.LittleEndian.PutUint64(data[i*width:], p.at(i))
		}
	}
	p.data, p.width = data, width
}

// trim gives up the room for growth, if that frees more than an eighth.
func (p *packed) trim() {
	if used := p.n*p.width + 8; len(p.data)-used > used/8 {
		p.resize(p.n, p.width)
	}
}

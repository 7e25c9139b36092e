package main

import (
	"fmt"
	"log"
	"math"
	"slices"
	"strings"
)

// A value is what one vector register holds. It is set once.
type value struct {
	uses     []int // the instructions yet to read it, in order
	register int   // or -1
	slot     int   // in the spill area, or -1
}

type label string

type instruction struct {
	label    label
	results  []*value
	operands []*value
	// tied says that the result overwrites the first operand.
	tied bool
	// spell takes the registers of the results and then of the operands.
	spell func(r []int) string
}

// A registerFile is what allocation needs of an instruction set.
type registerFile interface {
	registers() (count, bytes int)
	copyRegister(to, from int) string
	spill(to address, from int) string
	reload(to int, from address) string
}

// A program is the instructions of one function.
type program struct {
	instructions []instruction
	constants    *constantPool
	spills       address
	// epoch changes wherever an earlier load may have become stale.
	epoch int
}

func (p *program) mark(l label) {
	p.instructions = append(p.instructions, instruction{label: l})
	p.epoch++
}

// text appends an instruction that has no vectors.
func (p *program) text(format string, args ...any) {
	p.effect(func([]int) string { return fmt.Sprintf(format, args...) })
}

// effect appends an instruction that only reads vectors.
func (p *program) effect(spell func(r []int) string, operands ...*value) {
	p.instructions = append(p.instructions, instruction{operands: operands, spell: spell})
}

func (p *program) define(spell func(r []int) string, operands ...*value) *value {
	result := &value{register: -1, slot: -1}
	p.instructions = append(p.instructions, instruction{results: []*value{result}, operands: operands, spell: spell})
	return result
}

// update is define for an instruction that overwrites its first operand.
func (p *program) update(spell func(r []int) string, operands ...*value) *value {
	result := p.define(spell, operands...)
	p.instructions[len(p.instructions)-1].tied = true
	return result
}

// assemble drops what nothing reads, and gives the values registers. No value
// outlives a label, so one pass in order sees every path. When registers run
// out it spills the value whose next use is furthest away.
func (p *program) assemble(file registerFile) string {
	for i, in := range slices.Backward(p.instructions) {
		if len(in.results) > 0 && !slices.ContainsFunc(in.results, (*value).isLive) {
			p.instructions[i] = instruction{}
			continue
		}
		for _, v := range in.operands {
			v.uses = slices.Insert(v.uses, 0, i)
		}
	}
	count, bytes := file.registers()
	a := allocator{program: p, file: file, holders: make([]*value, count), slots: make([]*value, p.spills.size/bytes), bytes: bytes}
	for _, in := range p.instructions {
		switch {
		case in.label != "":
			if slices.ContainsFunc(a.holders, (*value).isLive) || slices.ContainsFunc(a.slots, (*value).isLive) {
				log.Fatalf("a vector outlives the label %s", in.label)
			}
			fmt.Fprintf(&a.out, "\n%s:\n", in.label)
		case in.spell != nil:
			a.allocate(&in)
		}
	}
	return a.out.String()
}

func (v *value) isLive() bool { return v != nil && len(v.uses) > 0 }

type allocator struct {
	*program
	file           registerFile
	holders, slots []*value
	bytes          int
	out            strings.Builder
}

func (a *allocator) emit(text string) { fmt.Fprintf(&a.out, "\t%s\n", text) }

func (a *allocator) allocate(in *instruction) {
	var read, written []int
	for _, v := range in.operands {
		if v.register >= 0 {
			read = append(read, v.register)
		}
	}
	for _, v := range in.operands {
		if v.register < 0 {
			a.assign(v, a.free(read))
			a.emit(a.file.reload(v.register, a.slotAddress(v)))
			read = append(read, v.register)
		}
	}
	read = read[:0]
	for _, v := range in.operands {
		read, v.uses = append(read, v.register), v.uses[1:]
	}
	for _, result := range in.results {
		var register int
		switch dying := slices.IndexFunc(in.operands, func(v *value) bool { return !v.isLive() }); {
		case in.tied && dying != 0:
			register = a.free(read)
			a.emit(a.file.copyRegister(register, read[0]))
			read[0] = register
		case dying >= 0:
			register = read[dying]
		default:
			register = a.free(slices.Concat(read, written))
		}
		a.assign(result, register)
		written = append(written, register)
	}
	a.emit(in.spell(append(written, read...)))
}

func (a *allocator) assign(v *value, register int) { v.register, a.holders[register] = register, v }

// free returns a register that holds nothing needed, other than the reserved.
func (a *allocator) free(reserved []int) int {
	best, furthest := 0, -1
	for register, v := range a.holders {
		next := math.MaxInt
		if v.isLive() {
			next = v.uses[0]
		}
		if next > furthest && !slices.Contains(reserved, register) {
			best, furthest = register, next
		}
	}
	if v := a.holders[best]; v.isLive() {
		if v.slot < 0 {
			v.slot = slices.IndexFunc(a.slots, func(v *value) bool { return !v.isLive() })
			if v.slot < 0 {
				log.Fatal("walk.spills is too small")
			}
			a.slots[v.slot] = v
			a.emit(a.file.spill(a.slotAddress(v), best))
		}
		v.register = -1
	}
	return best
}

func (a *allocator) slotAddress(v *value) address { return a.spills.plus(v.slot * a.bytes) }

// A constantPool is the literal data of one file.
type constantPool struct{ words []uint32 }

// offset returns where some words are. Their number must divide a cache line.
func (c *constantPool) offset(words ...uint32) int {
	for at := 0; ; at += len(words) {
		if at >= len(c.words) {
			c.words = slices.Concat(c.words, make([]uint32, at-len(c.words)), words)
		}
		if end := at + len(words); end <= len(c.words) && slices.Equal(c.words[at:end], words) {
			return 4 * at
		}
	}
}

func (c *constantPool) String() string {
	text := "\n"
	for i, word := range c.words {
		text += fmt.Sprintf("DATA literals<>+%d(SB)/4, $0x%08x\n", 4*i, word)
	}
	return text + fmt.Sprintf("GLOBL literals<>(SB), RODATA|NOPTR, $%d\n", (4*len(c.words)+31)/32*32)
}

// note returns a comment that names what an address holds.
func note(a address) string {
	if a.name == "" {
		return ""
	}
	return " // " + a.name
}

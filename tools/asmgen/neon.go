package main

import (
	"fmt"
	"math/bits"
	"strings"
)

// neon is arm64. A vector is a pair of registers, or one twice over if its lanes
// are all equal.
type neon struct {
	*program
	// blocks holds 16-byte loads, each of which serves four broadcasts.
	blocks map[block]*value
}

type block struct {
	base          scalar
	offset, epoch int
}

func newNEON(p *program) isa { return neon{p, map[block]*value{}} }

// These two follow the loop's own scalars.
const (
	pool    = t2 + 1 + iota // the address of the literals
	scratch                 // for indexed addresses
)

func (neon) operand(x operand) string {
	if s, ok := x.(scalar); ok {
		return fmt.Sprintf("R%d", s)
	}
	return fmt.Sprintf("$%d", x)
}

// memory returns the text of an address, and of the instruction that must come first, if any.
func (n neon) memory(a address) (before, text string) {
	if a.index != none {
		before = fmt.Sprintf("ADD R%d<<%d, R%d, R%d\n\t", a.index, bits.TrailingZeros(uint(a.scale)), a.base, scratch)
		a.base = scratch
	}
	return before, fmt.Sprintf("%d(R%d)", a.offset, a.base)
}

// access returns a load or a store, given a format in which @ stands for the address.
func (n neon) access(a address, format string, args ...any) string {
	before, text := n.memory(a)
	return before + strings.Replace(fmt.Sprintf(format, args...), "@", text, 1) + note(a)
}

func (neon) registers() (count, bytes int)     { return 32, 16 }
func (neon) copyRegister(to, from int) string  { return fmt.Sprintf("VMOV V%d.B16, V%d.B16", from, to) }
func (n neon) spill(to address, r int) string  { return n.access(to, "FMOVQ F%d, @", r) }
func (n neon) reload(r int, at address) string { return n.access(at, "FMOVQ @, F%d", r) }

func (n neon) enter(names []string, into ...scalar) {
	for i, name := range names {
		n.text("MOVD %s+%d(FP), R%d", name, 8*i, into[i])
	}
	n.text("MOVD $literals<>(SB), R%d", pool)
}

func (n neon) call(function string) { n.text("MOVD R%d, 8(RSP)\n\tBL ·%s(SB)", walk, function) }

// frame aligns the space to a cache line, beyond the link and call's argument.
func (n neon) frame(dst scalar) {
	n.text("ADD $%d, RSP, R%d", frameSlack-1, dst)
	n.compute(dst, dst, and, -cacheLine)
}

func (n neon) leave() { n.text("RET") }

func (n neon) jump(to label)         { n.text("B %s", to) }
func (n neon) prefetch(from address) { n.text("%s", n.access(from, "PRFM @, PLDL1KEEP")) }

func (n neon) jumpIf(a scalar, c condition, b operand, to label) {
	mask, _ := b.(int)
	switch {
	case b == 0 && c <= unequal:
		n.text("%s R%d, %s", [...]string{equal: "CBZ", unequal: "CBNZ"}[c], a, to)
	case c >= meets && bits.OnesCount(uint(mask)) == 1:
		n.text("%s $%d, R%d, %s", map[condition]string{meets: "TBNZ", misses: "TBZ"}[c], bits.TrailingZeros(uint(mask)), a, to)
	default:
		n.text("B%s %s", n.compare(a, c, b), to)
	}
}

// compare sets the flags, and returns the suffix that tests them.
func (n neon) compare(a scalar, c condition, b operand) string {
	if c >= meets {
		n.text("TST %s, R%d", n.operand(b), a)
	} else {
		n.text("CMP %s, R%d", n.operand(b), a)
	}
	return suffixes[c]
}

func (n neon) moveIf(dst, src, a scalar, c condition, b operand) {
	n.text("CSEL %s, R%d, R%d, R%[3]d", n.compare(a, c, b), src, dst)
	n.written(dst)
}

var arm64Moves = map[int]string{1: "MOVBU", 2: "MOVHU", 4: "MOVW", 8: "MOVD"}

// written forgets the loads that were relative to a scalar, or from anywhere for none.
func (n neon) written(s scalar) {
	for key := range n.blocks {
		if s == key.base || s == none && key.base == walk {
			delete(n.blocks, key)
		}
	}
}

func (n neon) loadScalar(dst scalar, from address) {
	n.text("%s", n.access(from, "%s @, R%d", arm64Moves[from.size], dst))
	n.written(dst)
}

func (n neon) storeScalar(to address, src scalar) {
	n.text("%s", n.access(to, "%s R%d, @", arm64Moves[to.size], src))
}

func (n neon) move(dst scalar, src operand) {
	n.text("MOVD %s, R%d", n.operand(src), dst)
	n.written(dst)
}

func (n neon) compute(dst, a scalar, op operator, b operand) {
	if _, variable := b.(scalar); op == multiply && !variable {
		n.move(scratch, b)
		b = scratch
	}
	mnemonics := [...]string{add: "ADD", subtract: "SUB", multiply: "MUL", and: "AND", or: "ORR", andNot: "BIC", shiftLeft: "LSL", shiftRight: "LSR"}
	n.text("%s %s, R%d, R%d", mnemonics[op], n.operand(b), a, dst)
	n.written(dst)
}

func (n neon) countBits(dst, src scalar) {
	n.firstLane(dst, vector{lo: n.op(countInBytes, n.op(fromScalar.from(src)))})
	n.compute(dst, dst, and, 0xFF)
}

func (n neon) highestBit(dst, src scalar) { n.text("CLZ R%d, R%d\n\tEOR $63, R%[2]d", src, dst) }
func (n neon) lowestBit(dst, src scalar)  { n.text("RBIT R%d, R%d\n\tCLZ R%[2]d, R%[2]d", src, dst) }

func (n neon) load(from address) vector {
	v := vector{lo: &value{register: -1, slot: -1}, hi: &value{register: -1, slot: -1}}
	n.instructions = append(n.instructions, instruction{results: []*value{v.lo, v.hi}, spell: func(r []int) string {
		return n.access(from, "FLDPQ @, (F%d, F%d)", r[0], r[1])
	}})
	return v
}

func (n neon) store(to address, v vector) {
	n.effect(func(r []int) string { return n.access(to, "FSTPQ (F%d, F%d), @", r[0], r[1]) }, v.lo, v.hi)
}

func (n neon) loadQuad(from address) *value {
	return n.define(func(r []int) string { return n.reload(r[0], from) })
}

func (n neon) broadcast(from address) vector {
	v := vector{lane: from.offset % 16 / 4}
	from = from.plus(-4 * v.lane)
	key := block{from.base, from.offset, n.epoch}
	if n.blocks[key] == nil || from.index != none {
		n.blocks[key] = n.loadQuad(from)
	}
	v.element = n.blocks[key]
	v.lo = n.op(duplicate.ofLane(v.lane), v.element)
	v.hi = v.lo
	return v
}

func (n neon) storeFirst(to address, v vector) {
	n.effect(func(r []int) string { return n.access(to, "FMOVS F%d, @", r[0]) }, v.lo)
	n.written(none)
}

func (n neon) literal(words ...uint32) vector {
	if len(words) > 1 {
		return n.load(address{base: pool, offset: n.constants.offset(words...)})
	}
	all := n.loadQuad(address{base: pool, offset: n.constants.offset(words[0], words[0], words[0], words[0])})
	return vector{lo: all, hi: all}
}

func (n neon) loadShorts(from address, signed bool) vector {
	shorts, lower, upper := n.loadQuad(from), zeroExtendLower, zeroExtendUpper
	if signed {
		lower, upper = signExtendLower, signExtendUpper
	}
	return vector{lo: n.op(toFloat, n.op(lower, shorts)), hi: n.op(toFloat, n.op(upper, shorts))}
}

func (n neon) loadVertices(from, scale, origin address) (coordinates [3]vector) {
	factor := n.op(duplicateDouble, n.loadQuad(scale))
	var less [3]*value
	for i := range less {
		less[i] = n.loadQuad(origin.plus(16 * i))
	}
	four := func(from address) (x, y, z *value) {
		// These hold xyzx, yzxy and zxyz. They are negated, to be put right below.
		var parts [3]*value
		for i := range parts {
			doubles := n.load(from.plus(32 * i))
			lower := n.op(mulSubDoubles, less[2*i%3], doubles.lo, factor)
			upper := n.op(mulSubDoubles, less[(2*i+1)%3], doubles.hi, factor)
			parts[i] = n.op(narrowUpper, n.op(narrowLower, lower), upper)
		}
		// Each of these begins with one point.
		p0, p1, p2, p3 := parts[0], n.op(extract(3), parts[0], parts[1]), n.op(extract(2), parts[1], parts[2]), n.op(extract(1), parts[2], parts[2])
		xy02, xy13 := n.op(zipLower, p0, p2), n.op(zipLower, p1, p3)
		z = n.op(zipLower, n.op(zipUpper, p0, p2), n.op(zipUpper, p1, p3))
		return n.op(negate, n.op(zipLower, xy02, xy13)), n.op(negate, n.op(zipUpper, xy02, xy13)), n.op(negate, z)
	}
	coordinates[0].lo, coordinates[1].lo, coordinates[2].lo = four(from)
	coordinates[0].hi, coordinates[1].hi, coordinates[2].hi = four(from.plus(96))
	return coordinates
}

func (n neon) loadTriple(terms ...term) vector {
	var xy, z *value
	for _, t := range terms {
		parts := []*value{n.loadQuad(t.triple), n.define(func(r []int) string { return n.access(t.triple.plus(16), "FMOVD @, F%d", r[0]) })}
		if t.factor != nil {
			factor := n.define(func(r []int) string { return n.access(*t.factor, "FMOVD @, F%d", r[0]) })
			parts[0], parts[1] = n.op(timesDouble, parts[0], factor), n.op(timesDouble, parts[1], factor)
		}
		if xy != nil {
			parts[0], parts[1] = n.op(addDoubles, parts[0], xy), n.op(addDoubles, parts[1], z)
		}
		xy, z = parts[0], parts[1]
	}
	four := n.op(narrowUpper, n.op(narrowLower, xy), z)
	return vector{lo: four, hi: four}
}

func (n neon) storeFour(to address, v vector) {
	n.effect(func(r []int) string { return n.spill(to, r[0]) }, v.lo)
	n.written(none)
}

func (n neon) spread(v vector, lane int) vector {
	all := n.op(duplicate.ofLane(lane), v.lo)
	return vector{lo: all, hi: all, element: v.lo, lane: lane}
}

func (n neon) fill(to address, src scalar) {
	two := n.op(fromDoubleScalar.from(src))
	n.compute(scratch+1, to.index, shiftLeft, bits.TrailingZeros(uint(to.scale)))
	n.compute(scratch+1, scratch+1, add, to.base)
	n.compute(scratch+1, scratch+1, add, to.offset)
	n.store(address{base: scratch + 1, name: to.name}, vector{lo: two, hi: two})
	n.store(address{base: scratch + 1, offset: 32}, vector{lo: two, hi: two})
}

// each applies an instruction to both halves, or once if they are the same.
func (n neon) each(e encoding, operands ...vector) (result vector) {
	var lower, upper []*value
	same := true
	for _, v := range operands {
		lower, upper, same = append(lower, v.lo), append(upper, v.hi), same && v.lo == v.hi
	}
	result.lo = n.op(e, lower...)
	result.hi = result.lo
	if !same {
		result.hi = n.op(e, upper...)
	}
	return result
}

func (n neon) apply(a vector, op operator, b vector) vector {
	switch op {
	case multiply:
		return n.product(times, timesElement, a, b)
	case atMost, below: // NEON has only the comparisons the other way
		a, b = b, a
	}
	return n.each(binaryOperators[op], a, b)
}

// product takes a broadcast factor straight from the register that it was loaded in.
func (n neon) product(plain, byElement encoding, a, b vector, sum ...vector) vector {
	if b.element == nil {
		a, b = b, a
	}
	if b.element != nil {
		plain, b = byElement.withElement(b.lane), vector{lo: b.element, hi: b.element}
	}
	return n.each(plain, append(sum, a, b)...)
}

func (n neon) mulAdd(a, b, c vector) vector { return n.product(addProduct, addElementProduct, a, b, c) }
func (n neon) mulSub(a, b, c vector) vector { return n.product(subProduct, subElementProduct, a, b, c) }
func (n neon) sqrt(v vector) vector         { return n.each(squareRoot, v) }
func (n neon) abs(v vector) vector          { return n.each(absolute, v) }

func (n neon) negative(v vector) vector { return n.each(belowZero, v) }

func (n neon) choose(mask, ifSet, otherwise vector) vector {
	return n.each(selectBits, mask, ifSet, otherwise)
}

func (neon) otherHalf(v vector) vector { return vector{lo: v.hi, hi: v.lo} }

func (n neon) following(v vector) vector {
	return vector{lo: n.op(extract(1), v.lo, v.hi), hi: n.op(extract(1), v.hi, v.hi)}
}

func (n neon) reduce(pairwise, across encoding, v vector) vector {
	all := n.op(duplicate.ofLane(0), n.op(across, n.op(pairwise, v.lo, v.hi)))
	return vector{lo: all, hi: all}
}

func (n neon) least(v vector) vector     { return n.reduce(binaryOperators[minimum], leastFloat, v) }
func (n neon) leastBits(v vector) vector { return n.reduce(lesserUnsigned, leastUnsigned, v) }

// descending is a bitonic network. The comments give the places in the order
// that the lanes of a and b stand for, after each stage.
func (n neon) descending(v vector) vector {
	compare := func(a, b *value) (*value, *value) { return n.op(greaterSigned, a, b), n.op(lesserSigned, a, b) }
	a, b := compare(v.lo, v.hi)                                 // 0246 1357
	a, b = compare(a, n.op(swapPairs, b))                       // 0145 3276
	a, b = compare(n.op(evenLanes, a, b), n.op(oddLanes, a, b)) // 0246 1357
	b = n.op(swapPairs, b)                                      //
	a, b = compare(a, n.op(extract(2), b, b))                   // 0231 7546
	a, b = compare(n.op(evenLanes, a, b), n.op(oddLanes, a, b)) // 0514 2736
	a, b = compare(n.op(zipLower, a, b), n.op(zipUpper, a, b))  // 0246 1357
	return vector{lo: n.op(zipLower, a, b), hi: n.op(zipUpper, a, b)}
}

func (n neon) firstLane(dst scalar, v vector) {
	n.effect(func(r []int) string { return fmt.Sprintf("VMOV V%d.S[0], R%d", r[0], dst) }, v.lo)
}

var laneBits = []uint32{1, 2, 4, 8, 16, 32, 64, 128}

func (n neon) signs(dst scalar, v vector) {
	v = n.apply(v, and, n.literal(laneBits...))
	n.firstLane(dst, vector{lo: n.op(sumOfLanes, n.op(binaryOperators[or], v.lo, v.hi))})
}

func (n neon) maskOf(src scalar) vector {
	all := n.op(fromScalar.from(src))
	return n.each(testBits, vector{lo: all, hi: all}, n.literal(laneBits...))
}

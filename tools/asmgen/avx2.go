package main

import (
	"fmt"
	"strconv"
	"strings"
)

// avx2 is amd64 with AVX2, FMA, BMI1 and BMI2. Every such processor has LZCNT.
type avx2 struct{ *program }

func newAVX2(p *program) isa { return avx2{p} }

var amd64Scalars = map[scalar]string{
	walk: "DI", node: "SI", child: "R8", height: "R9", set: "BX", lane: "CX", group: "R10", t0: "AX", t1: "DX", t2: "R11",
}

func (avx2) operand(x operand) string {
	switch x := x.(type) {
	case scalar:
		return amd64Scalars[x]
	case address:
		if x.index == none {
			return fmt.Sprintf("%d(%s)", x.offset, amd64Scalars[x.base])
		}
		return fmt.Sprintf("%d(%s)(%s*%d)", x.offset, amd64Scalars[x.base], amd64Scalars[x.index], x.scale)
	case int:
		return "$" + strconv.Itoa(x)
	}
	return x.(string)
}

// A half is the lower 128 bits of a value. A result stands for the register that is written.
type (
	half   struct{ *value }
	result string
)

const (
	wide   result = "Y"
	narrow result = "X"
)

// op appends an instruction with operands in the assembler's order: the result last.
func (x avx2) op(mnemonic string, operands ...operand) *value {
	var values []*value
	for _, o := range operands {
		switch o := o.(type) {
		case *value:
			values = append(values, o)
		case half:
			values = append(values, o.value)
		}
	}
	_, defines := operands[len(operands)-1].(result)
	spell := func(r []int) string {
		read, comment := r[len(r)-len(values):], ""
		texts := make([]string, len(operands))
		for i, o := range operands {
			switch o := o.(type) {
			case result:
				texts[i] = fmt.Sprintf("%s%d", o, r[0])
			case *value:
				texts[i], read = fmt.Sprintf("Y%d", read[0]), read[1:]
			case half:
				texts[i], read = fmt.Sprintf("X%d", read[0]), read[1:]
			case address:
				texts[i], comment = x.operand(o), note(o)
			default:
				texts[i] = x.operand(o)
			}
		}
		return mnemonic + " " + strings.Join(texts, ", ") + comment
	}
	if defines {
		return x.define(spell, values...)
	}
	x.effect(spell, values...)
	return nil
}

func (x avx2) vector(mnemonic string, operands ...operand) vector {
	return vector{lo: x.op(mnemonic, append(operands, wide)...)}
}

func (avx2) registers() (count, bytes int)    { return 16, 32 }
func (avx2) copyRegister(to, from int) string { return fmt.Sprintf("VMOVAPS Y%d, Y%d", from, to) }
func (x avx2) spill(to address, r int) string {
	return fmt.Sprintf("VMOVUPS Y%d, %s%s", r, x.operand(to), note(to))
}
func (x avx2) reload(r int, at address) string {
	return fmt.Sprintf("VMOVUPS %s, Y%d%s", x.operand(at), r, note(at))
}

func (x avx2) enter(names []string, into ...scalar) {
	for i, name := range names {
		x.op("MOVQ", fmt.Sprintf("%s+%d(FP)", name, 8*i), into[i])
	}
}

func (x avx2) call(function string) {
	x.op("MOVQ", walk, "0(SP)")
	x.text("CALL ·%s(SB)", function)
}

// frame aligns the space to a cache line, beyond call's argument.
func (x avx2) frame(dst scalar) {
	x.op("LEAQ", fmt.Sprintf("%d(SP)", frameSlack-1), dst)
	x.compute(dst, dst, and, -cacheLine)
}

func (x avx2) leave()                { x.text("VZEROUPPER\n\tRET") }
func (x avx2) jump(to label)         { x.text("JMP %s", to) }
func (x avx2) prefetch(from address) { x.op("PREFETCHT0", from) }

// compare sets the flags, and returns the suffix that tests them.
func (x avx2) compare(a scalar, c condition, b operand) string {
	if c == meets || c == misses {
		x.op("TESTQ", b, a)
	} else {
		x.op("CMPQ", a, b)
	}
	return suffixes[c]
}

func (x avx2) jumpIf(a scalar, c condition, b operand, to label) {
	x.text("J%s %s", x.compare(a, c, b), to)
}

func (x avx2) moveIf(dst, src, a scalar, c condition, b operand) {
	x.op("CMOVQ"+x.compare(a, c, b), src, dst)
}

func (x avx2) loadScalar(dst scalar, from address) {
	x.op(map[int]string{1: "MOVBQZX", 2: "MOVWQZX", 4: "MOVLQSX", 8: "MOVQ"}[from.size], from, dst)
}

func (x avx2) storeScalar(to address, src scalar) {
	x.op(map[int]string{1: "MOVB", 4: "MOVL", 8: "MOVQ"}[to.size], src, to)
}

func (x avx2) move(dst scalar, src operand) {
	if src != dst {
		x.op("MOVQ", src, dst)
	}
}

func (x avx2) compute(dst, a scalar, op operator, b operand) {
	_, variable := b.(scalar)
	switch {
	case op == andNot:
		x.op("ANDNQ", a, b, dst)
	case op == shiftLeft && variable:
		x.op("SHLXQ", b, a, dst)
	case op == multiply && !variable:
		x.op("IMUL3Q", b, a, dst)
	case b == dst:
		panic("the result would overwrite an operand")
	default:
		x.move(dst, a)
		x.op([...]string{add: "ADDQ", subtract: "SUBQ", multiply: "IMULQ", and: "ANDQ", or: "ORQ", shiftLeft: "SHLQ", shiftRight: "SHRQ"}[op], b, dst)
	}
}

func (x avx2) countBits(dst, src scalar) { x.op("POPCNTL", src, dst) }
func (x avx2) highestBit(dst, src scalar) {
	x.op("LZCNTL", src, dst)
	x.op("XORL", 31, dst)
}

func (x avx2) lowestBit(dst, src scalar) { x.op("TZCNTL", src, dst) }

func (x avx2) load(from address) vector        { return x.vector("VMOVUPS", from) }
func (x avx2) store(to address, v vector)      { x.op("VMOVUPS", v.lo, to) }
func (x avx2) broadcast(from address) vector   { return x.vector("VBROADCASTSS", from) }
func (x avx2) storeFirst(to address, v vector) { x.op("VMOVSS", half{v.lo}, to) }

func (x avx2) literal(words ...uint32) vector {
	if len(words) == 1 && words[0] == 0 {
		return vector{lo: x.define(func(r []int) string { return fmt.Sprintf("VXORPS X%d, X%[1]d, X%[1]d", r[0]) })}
	}
	from := fmt.Sprintf("literals<>+%d(SB)", x.constants.offset(words...))
	if len(words) == 1 {
		return x.vector("VBROADCASTSS", from)
	}
	return x.vector("VMOVUPS", from)
}

func (x avx2) loadShorts(from address, signed bool) vector {
	return x.vector("VCVTDQ2PS", x.op(map[bool]string{true: "VPMOVSXWD", false: "VPMOVZXWD"}[signed], from, wide))
}

func (x avx2) loadVertices(from, scale, origin address) [3]vector {
	factor := x.op("VBROADCASTSD", scale, wide)
	// Each half of these three holds four points, as xyzx, yzxy and zxyz.
	var parts [3]*value
	for i := range parts {
		less := x.op("VMOVUPD", origin.plus(32*i), wide)
		four := func(at address) half {
			local := x.update(func(r []int) string { return fmt.Sprintf("VFMSUB213PD Y%d, Y%d, Y%d", r[3], r[2], r[0]) },
				x.op("VMOVUPD", at, wide), factor, less)
			return half{x.op("VCVTPD2PSY", local, narrow)}
		}
		first, second := four(from.plus(32*i)), four(from.plus(96+32*i))
		parts[i] = x.op("VINSERTF128", 1, second, first.value, wide)
	}
	shuffle := func(a *value, a0, a1 int, b *value, b0, b1 int) *value {
		return x.op("VSHUFPS", a0|a1<<2|b0<<4|b1<<6, b, a, wide)
	}
	xy, yz := shuffle(parts[1], 2, 3, parts[2], 1, 2), shuffle(parts[0], 1, 2, parts[1], 0, 1)
	return [3]vector{{lo: shuffle(parts[0], 0, 3, xy, 0, 2)}, {lo: shuffle(yz, 0, 2, xy, 1, 3)}, {lo: shuffle(yz, 1, 3, parts[2], 0, 3)}}
}

// loadTriple reads a number at a time: a wider load would wait for the stores that wrote them.
func (x avx2) loadTriple(terms ...term) vector {
	var sum *value
	for _, t := range terms {
		xy := x.op("VMOVHPD", t.triple.plus(8), half{x.op("VMOVSD", t.triple, narrow)}, narrow)
		triple := x.op("VINSERTF128", 1, half{x.op("VMOVSD", t.triple.plus(16), narrow)}, xy, wide)
		if t.factor != nil {
			triple = x.op("VMULPD", x.op("VBROADCASTSD", *t.factor, wide), triple, wide)
		}
		if sum != nil {
			triple = x.op("VADDPD", triple, sum, wide)
		}
		sum = triple
	}
	return vector{lo: x.op("VCVTPD2PSY", sum, narrow)}
}

func (x avx2) storeFour(to address, v vector)   { x.op("VMOVUPS", half{v.lo}, to) }
func (x avx2) spread(v vector, lane int) vector { return x.vector("VPERMILPS", lane*0b01010101, v.lo) }

func (x avx2) fill(to address, src scalar) {
	four := x.op("VPBROADCASTQ", half{x.op("VMOVQ", src, narrow)}, wide)
	x.op("VMOVUPS", four, to)
	x.op("VMOVUPS", four, to.plus(32))
}

func (x avx2) apply(a vector, op operator, b vector) vector {
	const lessOrdered, atMostOrdered = 0x11, 0x12
	switch op {
	case andNot:
		return x.vector("VANDNPS", a.lo, b.lo)
	case below:
		return x.vector("VCMPPS", lessOrdered, b.lo, a.lo)
	case atMost:
		return x.vector("VCMPPS", atMostOrdered, b.lo, a.lo)
	}
	mnemonics := [...]string{add: "VADDPS", subtract: "VSUBPS", multiply: "VMULPS", divide: "VDIVPS", and: "VANDPS", or: "VORPS", minimum: "VMINPS", maximum: "VMAXPS"}
	return x.vector(mnemonics[op], b.lo, a.lo)
}

func (x avx2) mulAdd(a, b, c vector) vector { return x.fused("VFMADD", a, b, c) }
func (x avx2) mulSub(a, b, c vector) vector { return x.fused("VFNMADD", a, b, c) }

// fused picks the form that overwrites whichever operand the result has replaced.
func (x avx2) fused(stem string, a, b, c vector) vector {
	return vector{lo: x.define(func(r []int) string {
		result, a, b, c, before := r[0], r[1], r[2], r[3], ""
		switch result {
		case c:
		case a, b:
			return fmt.Sprintf("%s213PS Y%d, Y%d, Y%d", stem, c, a+b-result, result)
		default:
			before = x.copyRegister(result, c) + "\n\t"
		}
		return fmt.Sprintf("%s%s231PS Y%d, Y%d, Y%d", before, stem, b, a, result)
	}, a.lo, b.lo, c.lo)}
}

func (x avx2) sqrt(v vector) vector { return x.vector("VSQRTPS", v.lo) }
func (x avx2) abs(v vector) vector  { return x.apply(v, and, x.literal(1<<31-1)) }

func (x avx2) negative(v vector) vector { return x.vector("VPSRAD", 31, v.lo) }

func (x avx2) choose(mask, ifSet, otherwise vector) vector {
	return x.vector("VBLENDVPS", mask.lo, ifSet.lo, otherwise.lo)
}

func (x avx2) otherHalf(v vector) vector { return vector{lo: x.exchange(v.lo, 4)} }

func (x avx2) following(v vector) vector {
	return x.vector("VPERMPS", v.lo, x.literal(1, 2, 3, 4, 5, 6, 7, 7).lo)
}

// exchange swaps each lane i with lane i^distance.
func (x avx2) exchange(v *value, distance int) *value {
	if distance&4 != 0 {
		v = x.op("VPERM2F128", 1, v, v, wide)
	}
	if d := distance & 3; d != 0 {
		v = x.op("VPERMILPS", d|(1^d)<<2|(2^d)<<4|(3^d)<<6, v, wide)
	}
	return v
}

func (x avx2) reduce(mnemonic string, v vector) vector {
	for _, distance := range []int{1, 2, 4} {
		v = x.vector(mnemonic, x.exchange(v.lo, distance), v.lo)
	}
	return v
}

func (x avx2) least(v vector) vector     { return x.reduce("VMINPS", v) }
func (x avx2) leastBits(v vector) vector { return x.reduce("VPMINUD", v) }

// descending is the network of neon.descending, on the two halves. That needs no
// blend after each stage, and so is a third shorter than one on the whole.
func (x avx2) descending(v vector) vector {
	shuffle := func(a *value, a0, a1 int, b *value, b0, b1 int) *value {
		return x.op("VSHUFPS", a0|a1<<2|b0<<4|b1<<6, half{b}, half{a}, narrow)
	}
	compare := func(a, b *value) (*value, *value) {
		return x.op("VPMAXSD", half{b}, half{a}, narrow), x.op("VPMINSD", half{b}, half{a}, narrow)
	}
	a, b := compare(v.lo, x.op("VEXTRACTF128", 1, v.lo, narrow))         // 0246 1357
	a, b = compare(a, shuffle(b, 1, 0, b, 3, 2))                         // 0145 3276
	a, b = compare(shuffle(a, 0, 2, b, 1, 3), shuffle(a, 1, 3, b, 0, 2)) // 0426 1537
	a, b = compare(a, shuffle(b, 3, 2, b, 1, 0))                         // 0321 7456
	a, b = compare(shuffle(a, 0, 3, b, 1, 2), shuffle(a, 2, 1, b, 3, 0)) // 0145 2367
	a, b = compare(shuffle(a, 0, 2, b, 0, 2), shuffle(a, 1, 3, b, 1, 3)) // 0426 1537
	first, second := x.op("VUNPCKLPS", half{b}, half{a}, narrow), x.op("VUNPCKHPS", half{b}, half{a}, narrow)
	return vector{lo: x.op("VINSERTF128", 1, half{shuffle(first, 2, 3, second, 2, 3)}, shuffle(first, 0, 1, second, 0, 1), wide)}
}

func (x avx2) firstLane(dst scalar, v vector) { x.op("VMOVD", half{v.lo}, dst) }
func (x avx2) signs(dst scalar, v vector)     { x.op("VMOVMSKPS", v.lo, dst) }

func (x avx2) maskOf(src scalar) vector {
	bits, all := x.literal(1, 2, 4, 8, 16, 32, 64, 128), x.vector("VPBROADCASTD", half{x.op("VMOVD", src, narrow)})
	return x.vector("VPCMPEQD", x.apply(all, and, bits).lo, bits.lo)
}

package main

import (
	"fmt"
	"strconv"
	"strings"
)

// An encoding is a vector instruction that Go's assembler lacks, and so is
// written as a word. In its syntax, which is the GNU disassembler's, D stands for
// the number of the result's register, and N and M for those of the operands.
type encoding struct {
	word   uint32
	syntax string
	// tied says that the result is also an operand, before the others.
	tied bool
}

func floats(word uint32, name string) encoding {
	return encoding{word: word, syntax: name + " vD.4s, vN.4s, vM.4s"}
}
func unary(word uint32, name string) encoding {
	return encoding{word: word, syntax: name + " vD.4s, vN.4s"}
}
func across(word uint32, name string) encoding {
	return encoding{word: word, syntax: name + " sD, vN.4s"}
}
func bitwise(word uint32, name string) encoding {
	return encoding{word: word, syntax: name + " vD.16b, vN.16b, vM.16b"}
}

func (e encoding) accumulating() encoding { return encoding{e.word, e.syntax, true} }

var binaryOperators = map[operator]encoding{
	add: floats(0x4E20D400, "fadd"), subtract: floats(0x4EA0D400, "fsub"), divide: floats(0x6E20FC00, "fdiv"),
	minimum: floats(0x4EA0F400, "fmin"), maximum: floats(0x4E20F400, "fmax"),
	atMost: floats(0x6E20E400, "fcmge"), below: floats(0x6EA0E400, "fcmgt"),
	and: bitwise(0x4E201C00, "and"), or: bitwise(0x4EA01C00, "orr"), andNot: bitwise(0x4E601C00, "bic"),
}

var (
	times             = floats(0x6E20DC00, "fmul")
	addProduct        = floats(0x4E20CC00, "fmla").accumulating()
	subProduct        = floats(0x4EA0CC00, "fmls").accumulating()
	timesElement      = floats(0x4F809000, "fmul")
	addElementProduct = floats(0x4F801000, "fmla").accumulating()
	subElementProduct = floats(0x4F805000, "fmls").accumulating()
	timesDouble       = encoding{word: 0x4FC09000, syntax: "fmul vD.2d, vN.2d, vM.d[0]"}
	addDoubles        = encoding{word: 0x4E60D400, syntax: "fadd vD.2d, vN.2d, vM.2d"}
	mulSubDoubles     = encoding{0x4EE0CC00, "fmls vD.2d, vN.2d, vM.2d", true}

	squareRoot = unary(0x6EA1F800, "fsqrt")
	absolute   = unary(0x4EA0F800, "fabs")
	negate     = unary(0x6EA0F800, "fneg")
	toFloat    = unary(0x4E21D800, "scvtf")

	greaterSigned  = floats(0x4EA06400, "smax")
	lesserSigned   = floats(0x4EA06C00, "smin")
	lesserUnsigned = floats(0x6EA06C00, "umin")
	testBits       = floats(0x4EA08C00, "cmtst")
	selectBits     = bitwise(0x6E601C00, "bsl").accumulating()
	belowZero      = encoding{word: 0x4EA0A800, syntax: "cmlt vD.4s, vN.4s, #0"}
	countInBytes   = encoding{word: 0x4E205800, syntax: "cnt vD.16b, vN.16b"}

	leastFloat    = across(0x6EB0F800, "fminv")
	leastUnsigned = across(0x6EB1A800, "uminv")
	sumOfLanes    = across(0x4EB1B800, "addv")

	swapPairs = unary(0x4EA00800, "rev64")
	evenLanes = floats(0x4E802800, "trn1")
	oddLanes  = floats(0x4E806800, "trn2")
	zipLower  = floats(0x4E803800, "zip1")
	zipUpper  = floats(0x4E807800, "zip2")

	signExtendLower = encoding{word: 0x0F10A400, syntax: "sxtl vD.4s, vN.4h"}
	signExtendUpper = encoding{word: 0x4F10A400, syntax: "sxtl2 vD.4s, vN.8h"}
	zeroExtendLower = encoding{word: 0x2F10A400, syntax: "uxtl vD.4s, vN.4h"}
	zeroExtendUpper = encoding{word: 0x6F10A400, syntax: "uxtl2 vD.4s, vN.8h"}
	narrowLower     = encoding{word: 0x0E616800, syntax: "fcvtn vD.2s, vN.2d"}
	narrowUpper     = encoding{0x4E616800, "fcvtn2 vD.4s, vN.2d", true}

	duplicate        = encoding{word: 0x4E040400, syntax: "dup vD.4s, vN.s"}
	duplicateDouble  = encoding{word: 0x4E080400, syntax: "dup vD.2d, vN.d[0]"}
	fromScalar       = encoding{word: 0x4E040C00, syntax: "dup vD.4s, w"}
	fromDoubleScalar = encoding{word: 0x4E080C00, syntax: "dup vD.2d, x"}
)

// extract takes four lanes of its operands laid end to end, from the given one.
func extract(lane uint32) encoding {
	return encoding{word: 0x6E000000 | 4*lane<<11, syntax: fmt.Sprintf("ext vD.16b, vN.16b, vM.16b, #%d", 4*lane)}
}

// ofLane completes duplicate.
func (e encoding) ofLane(lane int) encoding {
	return encoding{word: e.word | uint32(lane)<<19, syntax: fmt.Sprintf("%s[%d]", e.syntax, lane)}
}

// withElement completes a product whose last factor is one lane.
func (e encoding) withElement(lane int) encoding {
	syntax := strings.Replace(e.syntax, "vM.4s", fmt.Sprintf("vM.s[%d]", lane), 1)
	return encoding{e.word | uint32(lane&1)<<21 | uint32(lane>>1)<<11, syntax, e.tied}
}

// from completes an instruction whose operand is a scalar.
func (e encoding) from(s scalar) encoding {
	return encoding{word: e.word | uint32(s)<<5, syntax: e.syntax + strconv.Itoa(int(s))}
}

func (n neon) op(e encoding, operands ...*value) *value {
	emit := n.define
	if e.tied {
		emit = n.update
	}
	return emit(func(r []int) string {
		if e.tied {
			r = r[1:]
		}
		word, syntax := e.word, e.syntax
		for i, register := range r {
			word |= uint32(register) << [...]int{0, 5, 16}[i]
			syntax = strings.Replace(syntax, "DNM"[i:i+1], strconv.Itoa(register), 1)
		}
		return fmt.Sprintf("WORD $0x%08x // %s", word, syntax)
	}, operands...)
}

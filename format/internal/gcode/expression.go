package gcode

import (
	"bytes"
	"errors"
	"fmt"
	"math"
	"strings"

	"github.com/graze/graze/format/internal/limit"
)

const degree = math.Pi / 180

// equalWithin is the difference that EQ ignores in LinuxCNC.
const equalWithin = 1e-4

// An operator stands between two values. Those of equal precedence group from the left.
type operator struct {
	name       string
	precedence int
	apply      func(a, b float64) float64
}

var operators = []operator{
	{"**", 5, math.Pow},
	{"*", 4, func(a, b float64) float64 { return a * b }},
	{"/", 4, func(a, b float64) float64 { return a / b }},
	{"mod", 4, modulo},
	{"+", 3, func(a, b float64) float64 { return a + b }},
	{"-", 3, func(a, b float64) float64 { return a - b }},
	{"eq", 2, func(a, b float64) float64 { return truth(math.Abs(a-b) < equalWithin) }},
	{"ne", 2, func(a, b float64) float64 { return truth(math.Abs(a-b) >= equalWithin) }},
	{"gt", 2, func(a, b float64) float64 { return truth(a > b) }},
	{"ge", 2, func(a, b float64) float64 { return truth(a >= b) }},
	{"lt", 2, func(a, b float64) float64 { return truth(a < b) }},
	{"le", 2, func(a, b float64) float64 { return truth(a <= b) }},
	{"and", 1, func(a, b float64) float64 { return truth(a != 0 && b != 0) }},
	{"or", 1, func(a, b float64) float64 { return truth(a != 0 || b != 0) }},
	{"xor", 1, func(a, b float64) float64 { return truth((a != 0) != (b != 0)) }},
}

// functions take and give angles in degrees.
var functions = map[string]func(float64) float64{
	"abs": math.Abs, "sqrt": math.Sqrt, "exp": math.Exp, "ln": math.Log,
	"fix": math.Floor, "fup": math.Ceil, "round": math.Round,
	"sin":  func(x float64) float64 { return math.Sin(x * degree) },
	"cos":  func(x float64) float64 { return math.Cos(x * degree) },
	"tan":  func(x float64) float64 { return math.Tan(x * degree) },
	"asin": func(x float64) float64 { return math.Asin(x) / degree },
	"acos": func(x float64) float64 { return math.Acos(x) / degree },
}

func modulo(a, b float64) float64 {
	rest := math.Mod(a, b)
	if rest < 0 {
		rest += math.Abs(b)
	}
	return rest
}

func truth(holds bool) float64 {
	if holds {
		return 1
	}
	return 0
}

// expression evaluates operands that are joined by operators above a precedence.
func (p *parser) expression(above int) float64 {
	x := p.operand()
	for {
		op := p.operator(above)
		if op == nil {
			return x
		}
		y := p.expression(op.precedence)
		x = p.result(op.name, op.apply(x, y), x+y)
	}
}

func (p *parser) operator(above int) *operator {
	start := p.at
	for i := range operators {
		if op := &operators[i]; p.acceptWord(op.name) {
			if op.precedence > above {
				return op
			}
			break
		}
	}
	p.at = start
	return nil
}

// result vets what an operation made of its input. What comes of an unknown is unknown.
func (p *parser) result(name string, x, input float64) float64 {
	if math.IsNaN(input) {
		return input
	}
	if math.IsNaN(x) || math.IsInf(x, 0) {
		p.stop(fmt.Errorf("the result of %q is not a finite number", strings.ToUpper(name)))
	}
	return x
}

// atValue reports whether an operand other than a plain number comes next.
func (p *parser) atValue() bool {
	start := p.at
	for p.accept('-') || p.accept('+') {
	}
	c := p.peek()
	found := c == '#' || c == '[' || p.functionName() != ""
	p.at = start
	return found
}

// functionName parses a function's name, if one comes next with its bracket.
func (p *parser) functionName() string {
	start := p.at
	for p.at < len(p.line) && isLetter(p.line[p.at]) {
		p.at++
	}
	if letters := p.line[start:p.at]; p.peek() == '[' {
		name := strings.ToLower(string(letters))
		if functions[name] != nil || name == "atan" || name == "exists" {
			return name
		}
	}
	p.at = start
	return ""
}

// operand evaluates a number, a parameter, a function or a bracket.
func (p *parser) operand() float64 {
	p.depth++
	defer func() { p.depth-- }()
	switch c := p.peek(); {
	case p.depth > limit.Depth:
		p.stop(limit.ErrDepth)
	case p.accept('-'):
		return -p.operand()
	case p.accept('+'):
		return p.operand()
	case p.accept('#'):
		x, _ := p.read(p.parameter())
		return x
	case p.accept('['):
		x := p.expression(0)
		p.expect(']')
		return x
	case isLetter(c):
		return p.function()
	default:
		x, ok := p.number()
		if ok {
			return x
		}
		p.fail("a value is missing before %s", p.at)
	}
	return 0
}

func (p *parser) expect(c byte) {
	if !p.accept(c) {
		p.fail(`"`+string(c)+`" is missing before %s`, p.at)
	}
}

func (p *parser) function() float64 {
	name := p.functionName()
	switch name {
	case "":
		p.fail("%s is not a function", p.at)
		return 0
	case "atan":
		return p.arcTangent()
	case "exists":
		p.expect('[')
		p.expect('#')
		_, set := p.read(p.parameter())
		p.expect(']')
		return truth(set)
	}
	x := p.operand()
	if p.fanuc && (name == "fix" || name == "fup") {
		return math.Copysign(functions[name](math.Abs(x)), x)
	}
	return p.result(name, functions[name](x), x)
}

// arcTangent evaluates ATAN[y]/[x], and Fanuc's ATAN[y,x] and ATAN[slope].
func (p *parser) arcTangent() float64 {
	p.expect('[')
	y, x := p.expression(0), 1.0
	if p.accept(',') {
		x = p.expression(0)
	}
	p.expect(']')
	end := p.at
	if p.accept('/') && p.peek() == '[' {
		x = p.operand()
	} else {
		p.at = end
	}
	return math.Atan2(y, x) / degree
}

func (p *parser) read(name parameter) (x float64, set bool) {
	if p.lookup == nil {
		return math.NaN(), false
	}
	return p.lookup(name)
}

// parameter parses what follows a #.
func (p *parser) parameter() parameter {
	if p.peek() == '<' {
		return parameter{name: p.angled()}
	}
	number := math.Round(p.operand())
	if !(number >= 0 && number < math.MaxInt32) {
		return unknownParameter
	}
	return parameter{number: int(number)}
}

// angled parses a <name>, in which case and spaces do not count.
func (p *parser) angled() string {
	name, _, closed := bytes.Cut(p.line[p.at+1:], []byte(">"))
	if !closed {
		p.stop(errors.New(`a name has no closing ">"`))
		return ""
	}
	p.at += len(name) + 2
	return strings.ToLower(strings.ReplaceAll(string(name), " ", ""))
}

// An assignment takes effect when its whole block has been parsed.
type assignment struct {
	to    parameter
	value float64
}

func (p *parser) assignment() {
	p.at++
	to := p.parameter()
	p.expect('=')
	p.assignments = append(p.assignments, assignment{to, p.expression(0)})
}

package gcode

import (
	"math"
	"strconv"
	"strings"
)

// A parameter is a variable of the program: #5 or #<depth>.
type parameter struct {
	number int
	name   string
}

var unknownParameter = parameter{number: -1}

func (p parameter) String() string {
	if p.name != "" {
		return "#<" + p.name + ">"
	}
	return "#" + strconv.Itoa(p.number)
}

// The numbers with a meaning. Those for places are of X; Y and Z follow.
const (
	firstKept      = 500  // from here on, a control keeps values between programs
	alarmParameter = 3000 // setting it stops a Fanuc program
	firstProbed    = 5061
	lastProbed     = 5070 // whether it touched
	firstShift     = 5211
	firstOffset    = 5221 // of G54; each further system is a stride further
	lastOffset     = 5390
	stride         = 20
)

// scope returns where a parameter is kept: with the call, or with the machine.
func (m *machine) scope(p parameter) map[parameter]float64 {
	lastLocal := 30
	if m.fanucMacros {
		lastLocal = 33
	}
	if strings.HasPrefix(p.name, "_") || p.number > lastLocal {
		return m.globals
	}
	return m.call().locals
}

func (m *machine) assign(p parameter, x float64) {
	if p.number >= firstShift && p.number <= lastOffset {
		m.unsure(p.String(), "sets an offset in the machine's own unit")
	}
	m.ended = m.ended || p.number == alarmParameter && m.fanucMacros
	if p != unknownParameter && p != (parameter{}) {
		m.scope(p)[p] = x
	}
}

// lookup is [syntax.lookup].
func (m *machine) lookup(p parameter) (x float64, set bool) {
	x, set = m.scope(p)[p]
	switch {
	case set:
	case p.name != "":
		x, set = m.namedState(p.name)
	case p.number >= firstKept || p == unknownParameter:
		x, set = m.numberedState(p.number), true
	}
	if math.IsNaN(x) {
		m.lastUnknown = p
	}
	return x, set
}

// namedState returns one of LinuxCNC's parameters that report on the machine.
func (m *machine) namedState(name string) (x float64, exists bool) {
	switch name {
	case "_x", "_y", "_z":
		return m.programmed(int(name[1] - 'x')), true
	case "_metric", "_imperial":
		return truth((m.unit == 1) == (name == "_metric")), true
	case "_absolute", "_incremental":
		return truth(m.relative == (name == "_incremental")), true
	case "_lathe_radius_mode", "_lathe_diameter_mode":
		return truth(m.diameter == (name == "_lathe_diameter_mode")), true
	case "_plane":
		return float64(190 - 10*m.normal), true
	case "_feed":
		return m.feed, true
	case "_rpm":
		return m.speed, true
	case "_current_tool":
		return m.tool, true
	case "_selected_tool":
		return m.nextTool, true
	case "_call_level":
		return float64(len(m.calls) - 1), true
	case "_task": // 0 in a preview
		return 1, true
	}
	return math.NaN(), false
}

// numberedState returns a parameter that reports on the machine, or NaN.
func (m *machine) numberedState(n int) float64 {
	system, axis := (n-firstOffset)/stride, (n-1)%stride
	switch {
	case n == 4003: // Fanuc's distance mode
		return 90 + truth(m.relative)
	case n >= 5001 && n <= 5003 || n >= 5041 && n <= 5043: // Fanuc's position
		return m.programmed(axis)
	case n >= 5420 && n <= 5422:
		return m.programmed(n - 5420)
	case n == 5220:
		return float64(m.system + 1)
	case n == 5400:
		return m.tool
	case n >= firstShift && n < firstShift+3:
		return m.shift[n-firstShift] / m.unit
	case n >= firstOffset && n <= lastOffset && axis < 3:
		return m.systems[system].origin[axis] / m.unit
	case n == firstShift-1:
		return truth(m.shift != point{})
	case n >= firstShift && n <= lastOffset: // the offsets of the axes that are not drawn
		return 0
	}
	return math.NaN()
}

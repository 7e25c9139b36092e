package gcode

// noMotion stands for the G code of a block whose axis words are no place to go to.
const noMotion = -1

// applyModes applies a block's G codes, and returns the one that takes its other words.
func (m *machine) applyModes(b *block) float64 {
	owner, unknown, moves := 0.0, 0.0, false
	for _, code := range b.g {
		switch role := m.role(b, code); role {
		case roleMode:
			m.setMode(b, code)
		case roleMotion:
			m.motion, m.cycle, moves = code, 0, true
		case roleCycle:
			m.startCycle(code)
			moves = true
		case roleOnce:
			owner = code
		case roleUnknown:
			m.skip(gCode(code))
			unknown = code
			if m.kind != printer { // a printer has many, for levelling and cleaning
				m.unsure(gCode(code), "is not known")
			}
		}
	}
	switch {
	case owner != 0:
		return owner
	case unknown != 0 && !moves:
		if m.kind != printer {
			m.lose(b.seen)
		}
		return noMotion
	case m.cycle != 0:
		return m.cycle
	}
	return m.motion
}

// A role is what a G code does with its block.
type role int

const (
	roleNone   role = iota // the programmed path stays
	roleMode               // it changes how words are read
	roleMotion             // it moves, in this block and those that follow
	roleCycle              // the same, for a canned cycle
	roleOnce               // it takes this block's axis words
	roleUnknown
)

func (m *machine) role(b *block, code float64) role {
	switch code {
	case 0, 1, 2, 3:
		return roleMotion
	case 5, 5.1, 5.2: // Fanuc turns look-ahead on with G5 P and G5.1 Q
		if code != 5.2 && b.seen&(axisWords|centreWords) == 0 {
			return roleNone
		}
		return roleMotion
	case 4:
		if m.kind != printer && (b.has('P') || b.hasG(0, 1, 2, 3)) { // otherwise X may be the time
			return roleNone
		}
		return roleOnce
	case 10, 28, 38.2, 38.3, 38.4, 38.5, 52, 53:
		if code == 53 && b.seen&axisWords == 0 {
			return roleNone
		}
		return roleOnce
	case 90, 92, 94:
		return m.latheRole(b, code)
	case 17, 18, 19, 20, 21, 54, 55, 56, 57, 58, 59, 59.1, 59.2, 59.3, 90.1, 91, 91.1, 92.1, 92.2, 92.3:
		return roleMode
	}
	if m.kind == printer {
		return printerRole(b, code)
	}
	return m.cuttingRole(b, code)
}

// cuttingRole is role for the codes that printers lack, or use otherwise.
func (m *machine) cuttingRole(b *block, code float64) role {
	switch code {
	case 32, 33, 34:
		return roleMotion
	case 70, 71, 72: // units on Siemens controls; with words, cycles on others
		if code == 72 || b.seen&(bit('P')|bit('Q')|bit('U')|bit('I')|bit('L')) != 0 || m.fanucLathe {
			return roleOnce
		}
		return roleMode
	case 73, 74, 75, 76:
		if m.fanucLathe || code == 76 && b.has('J') && b.has('K') && (m.normal == 1 || b.hasG(18)) {
			return roleOnce
		}
		if code != 75 {
			return roleCycle
		}
	case 81, 82, 83, 84, 84.2, 84.3, 85, 86, 87, 88, 89:
		return roleCycle
	case 50:
		if m.kind == lathe {
			return roleOnce
		}
		return roleMode
	case 71.1, 71.2, 72.1, 72.2, 5.3, 28.1, 30, 30.1, 31, 33.1, 43.1, 43.2, 50.1, 51, 51.1, 65, 68:
		return roleOnce
	case 7, 8, 15, 16, 41, 41.1, 42, 42.1, 54.1, 69, 80, 93, 95, 96, 97, 98, 99, 154, 700, 710:
		return roleMode
	case 12.1, 13.1, 43.4, 43.5, 49, 66, 67, 68.2, 112, 113:
		return roleMode
	case 9, 40, 43, 44, 60, 61, 61.1, 62, 63, 64, 103, 187:
		return roleNone
	}
	return roleUnknown
}

// blindModes gives the code that ends each mode in which a block's words do not say where the tool goes.
var blindModes = map[float64]float64{12.1: 13.1, 112: 113, 68.2: 69}

func (m *machine) setMode(b *block, code float64) {
	if code == m.blindUntil {
		m.blindUntil = 0
		m.lose(axisWords)
	}
	switch code {
	case 7, 8:
		if !b.has('P') {
			m.diameter = code == 7
		}
	case 15, 16:
		m.polar = code == 16
	case 17, 18, 19:
		m.normal = 19 - int(code)
	case 20, 70, 700:
		m.unit = inch
	case 21, 71, 710:
		m.unit = 1
	case 12.1, 112, 68.2:
		m.goBlind(code, blindModes[code])
	case 41, 41.1, 42, 42.1:
		m.skip(gCode(code))
		m.unsure(gCode(code), "offsets the tool by its radius, and only the programmed path is drawn")
	case 43.4, 43.5:
		m.unsure(gCode(code), "tilts the tool or the part, and only X, Y and Z are drawn")
	case 66:
		m.skip("G66")
		m.unsure("G66", "calls a macro after each move, which is not drawn")
		b.seen = 0 // they are its arguments
	case 80:
		m.cycle = 0
	case 90, 91:
		m.relative = code == 91
		if m.firmware == marlin {
			m.relativeE = m.relative
		}
	case 90.1, 91.1:
		m.absoluteCentres = code == 90.1
	case 93, 94, 95:
		m.feedMode = code
	case 96, 97:
		m.surfaceSpeed = code == 96
	case 98, 99:
		m.returnsToR = code == 99
		if m.fanucLathe {
			m.feedMode = code - 4
		}
	default:
		m.setFrameMode(b, code)
	}
}

func (m *machine) goBlind(code, until float64) {
	m.blindUntil = until
	m.unsure(gCode(code), "is not followed, so nothing is drawn up to "+gCode(until))
}

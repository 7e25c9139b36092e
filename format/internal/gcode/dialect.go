package gcode

import (
	"bytes"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/graze/graze/format/internal/scan"
)

// A kind is a kind of machine.
type kind int

const (
	mill kind = iota
	lathe
	laser
	printer
)

var kindNames = []string{mill: "mill", lathe: "lathe", laser: "laser", printer: "printer"}

// A firmware settles what printers disagree on: whether G90 and G91 apply to the extruder.
type firmware int

const (
	klipper firmware = iota // it is relative after G91 or M83; also taken where the file does not say
	marlin                  // the last of G90, G91, M82 and M83 decides
	repRap                  // only M82 and M83 decide
)

// A dialect is what the words of a program mean.
type dialect struct {
	kind kind

	firmware    firmware
	extruders   letters // the axes that feed filament
	layerMarker []byte  // the comment with which the slicer starts a layer, if any

	// fanucLathe gives X as a diameter, U and W as steps in X and Z, and cycles to G90, G92 and G94.
	fanucLathe  bool
	fanucMacros bool
	numbered    bool // by a line such as O1234, as programs for Fanuc and Haas controls are
	usesG91     bool
	startsOff   bool            // the program turns its beam on, so that is off before
	changesTool bool            // with M6, so T only prepares
	called      map[string]bool // the labels of the programs that M98 and G65 call
}

// A survey collects the signs of each kind of machine.
type survey struct {
	dialect
	motion float64
	axes   letters // that moves use
	g      map[float64]bool

	heats, extrudes, usesKlipper bool
	plunges, switchesBeam        bool
	turns, looksFanuc            bool
}

const (
	// surveyedBlocks and surveyedBytes bound the survey: a program shows its kind early.
	surveyedBlocks = 20_000
	surveyedBytes  = 4 << 20
	// signatureLines is how far from the top the program that wrote a file signs it.
	signatureLines = 10
	// settledMoves is how many extrusions a survey waits for, so that it has seen the start-up code.
	settledMoves = 200
)

var (
	slicerNames  = regexp.MustCompile(`(?i)slic[e3]r|cura_|simplify3d|bambustudio|ideamaker|skeinforge|^ ?FLAVOR:`)
	laserNames   = regexp.MustCompile(`(?i)lightburn|lasergrbl|laserweb|rayforge|^\$32=1`)
	layerMarkers = []string{";LAYER_CHANGE", "; CHANGE_LAYER", ";LAYER:", "; layer 1,", "; BEGIN_LAYER_OBJECT"}
)

// chooseDialect surveys a program. A name, unless it is empty, settles the kind.
func chooseDialect(p *program, name string) (dialect, error) {
	s := survey{g: map[float64]bool{}}
	s.called = map[string]bool{}
	var b block
	signedLaser, extrusions := false, 0
	for c, blocks := (cursor{}), 0; !p.ended(c) && blocks < surveyedBlocks && extrusions < settledMoves; {
		b.parse(p.next(&c), syntax{})
		if c.line <= signatureLines && b.seen == 0 {
			s.heats = s.heats || slicerNames.Match(b.comment)
			signedLaser = signedLaser || laserNames.Match(b.comment) || laserNames.Match(b.command)
		}
		s.add(&b)
		if b.seen != 0 {
			blocks++
		}
		if s.extrudes && b.has('E') {
			extrusions++
		}
	}
	s.kind = s.guess(signedLaser)
	if name != "" {
		s.kind = kind(slices.Index(kindNames, strings.ToLower(name)))
	}
	switch s.kind {
	case -1:
		return dialect{}, fmt.Errorf("there is no dialect %s; the dialects are %s", scan.Quote(name), strings.Join(kindNames, ", "))
	case lathe:
		s.fanucLathe = s.looksFanuc && !s.g[7] && !s.g[8]
	case printer:
		s.describePrinter(p.text)
	}
	s.usesG91 = s.g[91]
	return s.dialect, nil
}

func (s *survey) add(b *block) {
	name, _ := scan.Field(b.command)
	s.usesKlipper = s.usesKlipper || bytes.Contains(name, []byte("_"))
	s.fanucMacros = s.fanucMacros || b.keyword == "goto" || b.keyword == "then" || b.keyword == "endwhile" && b.label[:min(2, len(b.label))] == "DO" || b.hasG(65, 66)
	s.numbered = s.numbered || b.keyword == "header"
	if b.hasG(65, 66) || slices.Contains(b.m, 98) {
		s.called[numberLabel(b.value('P'))] = true
	}
	for _, code := range b.m {
		switch code {
		case 3, 4:
			s.startsOff = true
		case 6:
			s.changesTool = true
		case 82, 83:
			s.heats = s.heats || b.seen&^bit('N') == bit('M')
		case 104, 109, 140, 190:
			s.heats = s.heats || b.has('S')
		}
	}
	if len(b.m) > 0 && len(b.g) == 0 && !b.has('T') {
		return
	}
	for _, code := range b.g {
		s.g[code] = s.g[code] || !b.has('P') || code != 7 && code != 8 // Fanuc's G8 P1 is look-ahead
		if code <= 3 {
			s.motion = code
		}
	}
	s.addLathe(b)
	if len(b.g) > 0 && !b.hasG(0, 1, 2, 3) || len(b.m) > 0 {
		return
	}
	s.axes |= b.seen
	feeds := s.motion > 0 && b.seen&axisWords != 0
	s.plunges = s.plunges || feeds && b.has('Z')
	s.switchesBeam = s.switchesBeam || b.has('S') && (feeds && b.value('S') == 0 || len(b.powers) > 0)
	// On a machine with a spindle, E is a fixture or a thread's lead.
	s.extrudes = s.extrudes || b.value('E') > 0 && (s.heats || !s.startsOff && !s.changesTool && !s.turns && !s.g[18])
}

func (s *survey) addLathe(b *block) {
	steps := b.has('U') || b.has('W')
	reaches := steps || b.has('X') || b.has('Z')
	// A feed rate would be pointless in a rapid move or a change of origin.
	boxCycle := len(b.g) == 1 && reaches && b.has('F') && (b.hasG(92) || b.hasG(90, 94) && s.motion == 0)
	fanuc := boxCycle || b.hasG(32) || b.hasG(50) && b.has('S') || b.hasG(28) && b.has('U') ||
		b.hasG(70, 71, 72, 73, 76) && b.has('P') && b.has('Q') && !b.has('K') && !b.has('R') || b.hasG(76) && !reaches
	toolAndOffset := b.value('T') > 100 && !s.changesTool
	s.looksFanuc = s.looksFanuc || fanuc || steps || toolAndOffset
	s.turns = s.turns || fanuc || toolAndOffset || b.hasG(33, 96) || b.hasG(76) && b.has('K')
}

func (s *survey) guess(signedLaser bool) kind {
	flat := s.axes&bit('Y') == 0
	switch {
	case s.extrudes || s.heats && !s.startsOff:
		return printer
	case s.g[7] || flat && (s.turns || s.g[8] || s.g[18] && s.looksFanuc):
		return lathe
	case signedLaser || s.switchesBeam:
		return laser
	case !s.plunges && !s.changesTool && (s.startsOff || s.axes&bit('S') != 0):
		return laser
	}
	return mill
}

func (s *survey) describePrinter(text []byte) {
	s.extruders = bit('E')
	if !s.extrudes {
		s.extruders |= bit('A') | bit('B') // as Mach3, LinuxCNC and MakerBot machines have it
	}
	// Slicers name the firmware at the head or the foot.
	const margin = 64 << 10
	head, foot := text[:min(len(text), margin)], text[max(0, len(text)-margin):]
	says := func(phrases ...string) bool {
		return slices.ContainsFunc(phrases, func(phrase string) bool {
			return bytes.Contains(head, []byte(phrase)) || bytes.Contains(foot, []byte(phrase))
		})
	}
	switch {
	case s.usesKlipper:
	case says("FLAVOR:Marlin", "gcode_flavor = marlin2"):
		s.firmware = marlin
	case says("FLAVOR:RepRap", "gcode_flavor = reprapfirmware"):
		s.firmware = repRap
	}
	for _, marker := range layerMarkers {
		if bytes.Contains(text[:min(len(text), surveyedBytes)], []byte(marker)) {
			s.layerMarker = []byte(strings.TrimSuffix(marker[1:], "1,"))
			break
		}
	}
}

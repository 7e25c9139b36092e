package viewer

import "github.com/graze/graze/geom"

// A sketch is the page's copy of the lines that a gesture shows before it
// changes the scene: the one being drawn, or what the brush has touched.
type sketch struct {
	lines  [][]geom.Vec3
	states []state
}

// flush returns the messages that make the page's sketch these lines. The
// controller never writes to a slice it has given out, so a line at the same
// address need not be sent again.
func (s *sketch) flush(lines [][]geom.Vec3, origin geom.Vec3) [][]byte {
	same := func(a, b []geom.Vec3) bool { return len(a) == len(b) && (len(a) == 0 || &a[0] == &b[0]) }
	kept, slot := 0, 0
	for ; kept < min(len(lines), len(s.lines)) && same(lines[kept], s.lines[kept]); kept++ {
		slot += len(lines[kept])
	}
	s.lines, s.states = lines, s.states[:slot]
	if kept == len(lines) {
		return nil
	}
	e, sent := encoder{store: storeSketch, origin: origin}, slot
	for _, line := range lines[kept:] {
		for i, p := range line {
			e.vertex(len(s.states), p, 0, 0)
			s.states = append(s.states, lineState(i, len(line)))
		}
	}
	e.states(s.states, s.states[:sent])
	return e.messages
}

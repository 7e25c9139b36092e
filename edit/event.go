package edit

import (
	"math"

	"github.com/graze/graze/camera"
)

// An Event is one thing that the user did. It is a plain value.
type Event struct {
	Kind EventKind
	// At is the pointer, for a Move, a Press or a Release. It may be outside the
	// viewport. If it is NaN or beyond ±1e9, a Press is ignored and the others
	// take the pointer's last position.
	At camera.Pixel
	// Shift extends the selection, locks a line being drawn to an axis, and makes
	// a rotation or a scaling go in steps.
	Shift bool
	// Detach, on a Press, pulls one vertex out of a junction; see [Options.Junctions].
	Detach bool
}

// An EventKind says what the user did. The host chooses the buttons and keys.
type EventKind uint8

// The kinds of event. Any other value is ignored.
const (
	Move    EventKind = iota // the pointer moved, or Shift, the camera or the options changed
	Press                    // the editing button went down
	Release                  // it came up
	Leave                    // the pointer left or was lost: cancel the gesture and stop hovering
	Escape                   // cancel the gesture or, without one, clear the selection
	Enter                    // finish a polyline
	Delete                   // erase the selected lines, or take back a polyline's last vertex
	Cycle                    // hover the next of the lines under the pointer
	Undo                     // cancel the gesture or, without one, take back the last edit
	Redo                     // make the last undone edit again, unless a gesture is under way
)

// String returns the constant's name in lower case.
func (k EventKind) String() string {
	return enumName(k, "EventKind", "move", "press", "release", "leave", "escape", "enter", "delete", "cycle", "undo", "redo")
}

// slop is how far, in pixels, a pointer may wander and still be in the same place.
const slop = 3

func apart(a, b camera.Pixel) bool { return math.Hypot(a.X-b.X, a.Y-b.Y) > slop }

func usable(p camera.Pixel) bool { return math.Abs(p.X) <= 1e9 && math.Abs(p.Y) <= 1e9 }

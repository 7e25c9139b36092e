// Package edit turns pointer and key events into edits of a [graze.Scene], for a
// host with any renderer and any toolkit.
//
// The host makes a [Controller], chooses a [Tool], and passes each [Event] to
// [Controller.Handle]. The [Update] that comes back says what to highlight,
// whether the camera may move, and which lines of which shapes have changed.
//
// The tools work on lines and points, however many a shape has and whatever its
// transform. A line keeps its number for good: an erased one stays behind with
// no vertices, and a piece split off gets a new number at the end. Triangles are
// hovered and hide what is behind them, but are never edited.
//
// Curves stay curves, and are shaped by their handles. [Options] can make
// junctions move as one, and keep lines on the ground of a map.
//
// [Grab], [Plane] and [Axis] turn pointer motion into motion in the world. They
// need no controller.
package edit

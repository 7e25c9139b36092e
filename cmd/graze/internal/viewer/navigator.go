package viewer

import (
	"math"
	"strings"
	"time"

	"github.com/graze/graze/camera"
	"github.com/graze/graze/cmd/graze/internal/document"
	"github.com/graze/graze/geom"
)

const (
	radiansPerPixel = 0.007
	// zoomPerPixel makes a wheel's notch of 100 pixels zoom by about a fifth.
	zoomPerPixel = 0.002
	flightTime   = 450 * time.Millisecond
	// largestSide bounds the viewport, in pixels.
	largestSide = 1 << 15
)

// A navigator holds the point of view. The page has none of its own: it draws
// with the matrices that picks are made with.
type navigator struct {
	orbit    camera.Orbit
	viewport camera.Viewport
	flight   *flight
	// opening, if not nil, is what the first resize fits, the canvas's shape being unknown till then.
	opening document.Subject
}

// A flight is a smooth change of target and distance.
type flight struct {
	from, to camera.Orbit
	start    time.Time
}

// set takes up an orbit at once.
func (n *navigator) set(o camera.Orbit) { n.orbit, n.flight = o, nil }

func (n *navigator) resize(width, height float64) {
	n.viewport = camera.Viewport{Width: min(max(width, 1), largestSide), Height: min(max(height, 1), largestSide)}
	if n.opening != nil {
		n.orbit, n.opening = n.opening.Fit(n.orbit, n.viewport), nil
	}
}

func (n *navigator) setOrthographic(on bool) {
	if n.flight != nil && on != n.orbit.Orthographic {
		n.set(n.flight.to)
	}
	n.orbit.Orthographic = on
}

// look fits a subject as seen from the end of an axis: "x", "-x" and so on.
func (n *navigator) look(from string, s document.Subject) {
	name, negative := strings.CutPrefix(from, "-")
	back, ok := axes[name]
	if !ok {
		return
	}
	if negative {
		back = back.Scale(-1)
	}
	n.orbit.Eye, n.orbit.Target = back, geom.Vec3{}
	n.set(s.Fit(n.orbit, n.viewport))
}

func (n *navigator) turn(dx, dy float64) {
	n.set(n.orbit.Turn(-dx*radiansPerPixel, dy*radiansPerPixel))
}

func (n *navigator) pan(dx, dy float64) { n.set(n.orbit.Pan(dx, dy, n.viewport)) }

func (n *navigator) zoom(pixels float64, towards geom.Vec3) {
	n.set(n.orbit.Zoom(math.Exp(-min(max(pixels, -500), 500)*zoomPerPixel), towards))
}

// flyTo sets off to fit a box, keeping the direction of view.
func (n *navigator) flyTo(box geom.Box) { n.fly(n.orbit.Fit(box, n.viewport)) }

// centre sets off to bring a point to the middle, where it is what the view turns about.
func (n *navigator) centre(p geom.Vec3) {
	to := n.orbit
	back := to.Eye.Sub(to.Target)
	if depth := to.Eye.Sub(p).Dot(back.Unit()); !to.Orthographic && depth > 0 {
		back = back.Unit().Scale(depth)
	}
	to.Eye, to.Target = p.Add(back), p
	n.fly(to)
}

func (n *navigator) fly(to camera.Orbit) {
	n.flight = &flight{n.orbit, to, time.Now()}
}

// advance moves along the flight, if there is one, to where it is at a time.
func (n *navigator) advance(now time.Time) {
	f := n.flight
	if f == nil {
		return
	}
	t := float64(now.Sub(f.start)) / float64(flightTime)
	if t >= 1 {
		n.set(f.to)
		return
	}
	t = t * t * (3 - 2*t)
	n.orbit.Eye = geom.Segment{A: f.from.Eye, B: f.to.Eye}.At(t)
	n.orbit.Target = geom.Segment{A: f.from.Target, B: f.to.Target}.At(t)
}

// distance is from the eye to the target.
func (n *navigator) distance() float64 { return n.orbit.Eye.Sub(n.orbit.Target).Len() }

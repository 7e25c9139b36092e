package geom

import "math"

// Intercept returns the earliest time t ≥ 0, and the place, at which a chaser who
// may go in any direction at the given speed can meet a runner, who is at runner.At(t).
// It reports false if the runner gets away or the speed is negative.
func Intercept(chaser Vec3, speed float64, runner Ray) (t float64, at Vec3, ok bool) {
	if speed < 0 {
		return 0, Vec3{}, false
	}
	if runner.Origin == chaser {
		return 0, chaser, true
	}
	w, lengthScale := runner.Origin.Sub(chaser).rescaled()
	speedScale := unitScale(max(speed, runner.Direction.maxAbs()))
	v, speed := runner.Direction.Scale(speedScale), speed*speedScale

	// Solve |w + t·v| = speed·t, with whichever form of the root does not cancel.
	ww, away, across := w.Dot(w), w.Dot(v), preciseCross(w, v)
	root := math.Sqrt(float64(speed*speed*ww) - across.Dot(across))
	if away <= 0 {
		t = ww / (root - away)
	} else {
		t = (root + away) / (float64(speed*speed) - v.Dot(v))
	}
	// With no solution t is NaN, negative or infinite.
	t = t * speedScale / lengthScale
	if t >= 0 && t <= math.MaxFloat64 {
		return t, runner.At(t), true
	}
	return 0, Vec3{}, false
}

// ClosestApproach returns when and where two moving points, at a.At(t) and b.At(t),
// are closest for t ≥ 0. S and T both hold that time: 0 if they never draw nearer.
func ClosestApproach(a, b Ray) Approach {
	relative := PointRay(a.Origin, Ray{b.Origin, b.Direction.Sub(a.Direction)})
	t := relative.T
	return Approach{S: t, T: t, From: a.At(t), To: b.At(t), Distance: relative.Distance}
}

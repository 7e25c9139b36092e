package viewer

import (
	"github.com/graze/graze/format/model"
	"github.com/graze/graze/geom"
)

// workpiece returns the part of a box that holds nearly all the length of some
// toolpaths, which leaves out the purge line and the moves to and from home.
func workpiece(box geom.Box, models []*model.Model) geom.Box {
	const (
		bins     = 256
		outliers = 0.005 // of the length, at each end of each axis
		margin   = 0.25  // of the size, to take the workpiece's extremities back in
	)
	var lengths [3][bins]float64
	total, low, size := 0.0, array(box.Min), array(box.Size())
	for _, m := range models {
		for line := range m.Lines() {
			vertices := m.Line(line)
			for i, p := range vertices[1:] {
				length := p.Sub(vertices[i]).Len()
				total += length
				for axis, x := range array(p) {
					if size[axis] > 0 {
						lengths[axis][min(int((x-low[axis])/size[axis]*bins), bins-1)] += length
					}
				}
			}
		}
	}
	var from, to [3]float64
	for axis := range lengths {
		first, end, sum := 0, bins, 0.0
		for bin, length := range lengths[axis] {
			if sum <= outliers*total && length > 0 {
				first = bin
			}
			if sum < (1-outliers)*total {
				end = bin + 1
			}
			sum += length
		}
		room := margin * float64(end-first)
		from[axis] = low[axis] + (float64(first)-room)/bins*size[axis]
		to[axis] = low[axis] + (float64(end)+room)/bins*size[axis]
	}
	return geom.Box{Min: geom.FromArray(from), Max: geom.FromArray(to)}
}

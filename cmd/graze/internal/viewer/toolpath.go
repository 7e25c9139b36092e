package viewer

import (
	"math"

	"github.com/graze/graze"
	"github.com/graze/graze/cmd/graze/internal/document"
	"github.com/graze/graze/format/model"
	"github.com/graze/graze/geom"
)

func isToolpath(file document.File) bool { return file.Model.Format == "gcode" }

// printLevels returns how many print levels a file has.
func printLevels(file document.File) (levels int) {
	for _, c := range file.Model.Columns() {
		if c.Name != "level" || !isToolpath(file) {
			continue
		}
		for _, v := range c.All() {
			level, _ := v.Int()
			levels = max(levels, int(level)+1)
		}
	}
	return levels
}

// toolpathRank returns the rank that finds the move under the pointer. The front one
// wins only where the pointer is on no move and the nearest is at another height, as
// when it looks through a gap in a wall.
func (w *workspace) toolpathRank() graze.Rank {
	const sameHeight = 1e-9 // of the scene's size
	o := w.controller.Options.Pick
	o.Rank = graze.RankNearest
	nearest, found := w.doc.Scene.Pick(w.cam, w.pointer.at, o)
	if !found || nearest.Gap <= 0 {
		return graze.RankNearest
	}
	o.Rank = graze.RankFront
	front, _ := w.doc.Scene.Pick(w.cam, w.pointer.at, o)
	if math.Abs(front.Point.Z-nearest.Point.Z) <= sameHeight*w.box.Size().Len() {
		return graze.RankNearest
	}
	return graze.RankFront
}

// litBy returns the slots that light for an element: its line or, in a toolpath, its move.
func (w *workspace) litBy(e graze.Element) span {
	line, origin := w.mirror.span(ownerOf(e)), w.doc.Trace(ownerOf(e))
	if origin.Part == nil || !isToolpath(origin.Part.File) {
		return line
	}
	move, first, end := origin.SourceOf(e.Segment), e.Segment, e.Segment+1
	for first > 0 && origin.SourceOf(first-1) == move {
		first--
	}
	for end < line.count-1 && origin.SourceOf(end) == move {
		end++
	}
	return span{line.first + first, end - first}
}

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

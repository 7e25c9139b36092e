package bvh

import (
	"iter"
	"math"
	"math/bits"
	"slices"

	"github.com/graze/graze/geom"
)

// A Sample describes the data for which a frame is chosen.
type Sample struct {
	Contents Contents
	// Mixed says that the leaves will have various owners.
	Mixed bool
	// Count is about how many primitives there are.
	Count int
	// Segments are [SampleSize] of them, evenly spread, or all if there are fewer.
	// A point or a corner stands in as a segment of no length.
	Segments []geom.Segment
	// Polylines yields every line, whole or in parts.
	Polylines iter.Seq[[]geom.Vec3]
}

const (
	// SampleSize is a sufficient number of segments for a [Sample].
	SampleSize = 127
	// extraLeaves is about the most that splitting may add to one tree.
	extraLeaves = 4 << 20
	// fewSegments is the number below which any frame is fast enough.
	fewSegments = 2048
)

// NewFrame chooses a frame. It uses quantiles, so that outliers have no say.
func NewFrame(s Sample) Frame {
	points := make([]geom.Vec3, len(s.Segments))
	for i, segment := range s.Segments {
		points[i] = [2]geom.Vec3{segment.A, segment.B}[i%2]
	}
	middle, extent := spreadOf(points)
	f := Frame{contents: s.Contents, mixed: s.Mixed, sites: []site{{origin: middle}}, runLength: maxRun}
	if s.Count > fewSegments {
		f.addFarSites(points, s.Count)
	}
	if len(f.sites) > 1 {
		extent = f.largestSite(points)
	}
	if extent == 0 {
		for _, segment := range s.Segments {
			extent = max(extent, norm1(segment.A.Sub(middle)), norm1(segment.B.Sub(middle)))
		}
	}
	if extent < 0x1p-500 {
		extent = max(norm1(middle), 1)
	}
	f.scale = inversePowerOfTwo(extent)
	f.chooseGrain(&s, extent)
	if s.Count > fewSegments/4 {
		f.addAlignedSites(s.Segments)
	}
	for i := range f.sites {
		scaled := f.sites[i].origin.Scale(f.scale)
		f.sites[i].scale, f.sites[i].scaled = f.scale, [4]geom.Vec3{scaled, scaled, scaled, scaled}
	}
	if length := medianLength(s.Segments); s.Count > fewSegments && length > 0 && f.crowded(&s, length) {
		f.runLength = 1
		if length < 2*f.grain { // cutting the few longer ones finely would cost more than it saves
			f.grain *= 2
		}
	}
	return f
}

// spreadOf returns the median of each coordinate, and the extent that the
// middle four fifths suggest.
func spreadOf(points []geom.Vec3) (middle geom.Vec3, extent float64) {
	var medians [3]float64
	values, tail := make([]float64, len(points)), len(points)/10
	for axis := range medians {
		for i, p := range points {
			values[i] = [3]float64{p.X, p.Y, p.Z}[axis]
		}
		slices.Sort(values)
		medians[axis] = values[len(values)/2]
		extent = max(extent, (values[len(values)-1-tail]-values[tail])/0.8)
	}
	return geom.FromArray(medians), extent
}

// addFarSites gives an origin to each place where margins would otherwise be
// wide for the spacing of the segments there.
func (f *Frame) addFarSites(points []geom.Vec3, segments int) {
	thinning := math.Cbrt(float64(len(points)) / float64(segments))
	for _, p := range points {
		neighbour := math.Inf(1)
		for _, q := range points {
			if apart := norm1(p.Sub(q)); apart > 0 && apart < neighbour {
				neighbour = apart
			}
		}
		margin := norm1(p.Sub(f.sites[f.nearestSite(p)].origin)) * boxSlack
		if margin > neighbour*thinning && len(f.sites) < maxSites {
			f.sites = append(f.sites, site{origin: p})
		}
	}
}

// largestSite returns the greatest extent of the points at any one site.
func (f *Frame) largestSite(points []geom.Vec3) (largest float64) {
	var sites [maxSites][]geom.Vec3
	for _, p := range points {
		sites[f.nearestSite(p)] = append(sites[f.nearestSite(p)], p)
	}
	for _, own := range sites {
		if len(own) >= max(len(points)/maxSites, 1) {
			_, extent := spreadOf(own)
			largest = max(largest, extent)
		}
	}
	return largest
}

// chooseGrain starts from the mean spacing of segments: pieces of that length
// have boxes that barely overlap.
func (f *Frame) chooseGrain(s *Sample, extent float64) {
	for f.grain = extent / math.Cbrt(float64(max(s.Count, 1))); ; f.grain *= 1.5 {
		added := 0
		for _, segment := range s.Segments {
			added += f.pieces(segment.B.Sub(segment.A)) - 1
		}
		if float64(added)*float64(s.Count) <= extraLeaves*float64(len(s.Segments)) {
			return
		}
	}
}

// addAlignedSites gives axes to each slanting direction that a fifth of the
// segments follow. A site costs every query, so fewer do not earn one.
func (f *Frame) addAlignedSites(sample []geom.Segment) {
	left := slices.DeleteFunc(slices.Clone(sample), func(s geom.Segment) bool { return f.pieces(s.B.Sub(s.A)) <= 2 })
	for enough := len(sample)/5 + 1; len(left) >= enough && len(f.sites) < maxSites; {
		first := left[0]
		along, sum := first.B.Sub(first.A).Unit(), geom.Vec3{}
		before := len(left)
		left = slices.DeleteFunc(left[1:], func(s geom.Segment) bool {
			span := s.B.Sub(s.A)
			follows := f.follows(span, along)
			if follows {
				sum = sum.Add(span.Unit().Scale(math.Copysign(1, span.Dot(along))))
			}
			return follows
		})
		along = along.Add(sum).Unit()
		if slant := norm1(along) - 1; before-len(left) >= enough && slant > 0x1p-10 {
			x, y := across(along)
			f.sites = append(f.sites, site{origin: f.sites[f.nearestSite(first.A)].origin, axes: &[3]geom.Vec3{along, x, y}})
		}
	}
}

const (
	// A run is crowded if this many begin in its cell of a grid, whose cells are
	// two typical runs wide. Their boxes then overlap, whatever the tree.
	crowd = 80
	// crowdedShare is that above which every segment is a leaf. Deciding place by
	// place is worse, since the few long runs left swell their ancestors.
	crowdedShare = 0.3
)

// medianLength leaves out segments of no length, and is 0 if all are such.
func medianLength(sample []geom.Segment) float64 {
	var lengths []float64
	for _, segment := range sample {
		if length := segment.B.Sub(segment.A).Len(); length > 0 {
			lengths = append(lengths, length)
		}
	}
	if len(lengths) == 0 {
		return 0
	}
	slices.Sort(lengths)
	return lengths[len(lengths)/2]
}

// crowded reports whether lines lie closer together than their runs are long,
// given the length of a typical segment.
func (f *Frame) crowded(s *Sample, length float64) bool {
	cells := 1 / (2 * maxRun * length)

	// Cells are counted in a hash table, whose collisions add about 2 to each.
	width := bits.Len(uint(s.Count / maxRun / 2))
	counts := make([]uint32, 1<<width)
	cell := func(x float64) uint64 { return math.Float64bits(x*cells + 0x1.8p52) }
	for line := range s.Polylines {
		for i := 0; i+1 < len(line); i += maxRun {
			const golden = 0x9E3779B97F4A7C15
			p := line[i].Sub(f.sites[0].origin)
			counts[(cell(p.X)<<42+cell(p.Y)<<21+cell(p.Z))*golden>>(64-width)]++
		}
	}
	all, inCrowds := 0.0, 0.0
	for _, count := range counts {
		all += float64(count)
		if count >= crowd {
			inCrowds += float64(count)
		}
	}
	return inCrowds > crowdedShare*all
}

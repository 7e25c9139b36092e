package indexed

import (
	"math"
	"slices"
	"sort"
	"strconv"

	"github.com/graze/graze/format/internal/grow"
	"github.com/graze/graze/format/model"
	"github.com/graze/graze/geom"
)

// Vertices is a model's vertices as a file lists them: a junction once, in the
// order of their numbers, and then the others. A use is a position in the list of
// the model's own: those of its lines, then those of each mesh.
type Vertices struct {
	m          *model.Model
	meshStarts []int    // the first use of each mesh, then the end
	indices    []uint32 // for each use, its place in the file's list
	uses       []uint32 // for each place in the file's list, one of its uses

	// Parted counts the vertices that are listed again, although they are a junction.
	Parted int
}

// ListVertices merges the uses of each junction, and the two ends of each ring.
// If alike is set, two of the lines' vertices merge only where it holds.
func ListVertices(m *model.Model, alike func(a, b int) bool) *Vertices {
	v := &Vertices{m: m, meshStarts: []int{len(m.Vertices)}}
	for i, mesh := range m.Meshes {
		v.meshStarts = append(v.meshStarts, v.meshStarts[i]+len(mesh.Vertices))
	}
	const unlisted = math.MaxUint32
	v.indices = slices.Repeat([]uint32{unlisted}, v.meshStarts[len(m.Meshes)])
	merges := func(a, b int) bool { return alike == nil || max(a, b) >= len(m.Vertices) || alike(a, b) }
	v.listJunctions(merges)
	list := func(start, end int) {
		for use := start; use < end; use++ {
			if v.indices[use] == unlisted {
				v.list(use)
			}
		}
	}
	for line := range m.Lines() {
		start, end := m.Span(line)
		last := end - 1
		list(start, last)
		if last-start > 2 && v.indices[last] == unlisted && m.Junction(start) == 0 && m.Vertices[start] == m.Vertices[last] && merges(start, last) {
			v.indices[last], v.uses[v.indices[start]] = v.indices[start], uint32(last)
		}
		list(last, end)
	}
	list(len(m.Vertices), len(v.indices))
	return v
}

func (v *Vertices) list(use int) {
	v.indices[use], v.uses = uint32(len(v.uses)), grow.Append(v.uses, uint32(use))
}

func (v *Vertices) listJunctions(merges func(a, b int) bool) {
	// A junction takes several places only through edits, or values that differ.
	// Looking at the last few keeps a crowded one from taking quadratic time.
	const lookBack = 8
	var junction uint64
	var first int // of the junction's places
	for _, key := range v.junctionKeys() {
		if key>>32 != junction {
			junction, first = key>>32, len(v.uses)
		}
		use := int(key & useBits)
		p, candidates := v.position(use), v.uses[max(first, len(v.uses)-lookBack):]
		coincides := func(other uint32) bool { return v.position(int(other)) == p }
		i := slices.IndexFunc(candidates, func(other uint32) bool { return coincides(other) && merges(int(other), use) })
		if i >= 0 {
			v.indices[use] = v.indices[candidates[i]]
			continue
		}
		if slices.ContainsFunc(candidates, coincides) {
			v.Parted++
		}
		v.list(use)
	}
}

// A junction's key is its number in the high half, and one of its uses in the low.
// Uses that end no segment come last, so that a place takes its values from one that does.
const (
	endsNoSegment = 1 << 31
	useBits       = endsNoSegment - 1
)

func (v *Vertices) junctionKeys() (keys []uint64) {
	add := func(junction, use int, endsSegment bool) {
		key := uint64(junction)<<32 | uint64(use)
		if !endsSegment {
			key |= endsNoSegment
		}
		if junction > 0 && uint64(junction) <= math.MaxUint32 {
			keys = grow.Append(keys, key)
		}
	}
	for line := range v.m.Lines() {
		start, end := v.m.Span(line)
		for use := start; use < end; use++ {
			add(v.m.Junction(use), use, use > start || end == start+1)
		}
	}
	for i, mesh := range v.m.Meshes {
		for corner, junction := range mesh.Junctions {
			add(int(junction), v.meshStarts[i]+corner, false)
		}
	}
	slices.Sort(keys)
	return keys
}

// Count returns the length of the file's list.
func (v *Vertices) Count() int { return len(v.uses) }

// Index returns the place in the file's list of one of the lines' vertices.
func (v *Vertices) Index(vertex int) int { return int(v.indices[vertex]) }

// Use returns where a vertex of the file's list is in the model: a mesh, or
// [Lines], and a position in its Vertices.
func (v *Vertices) Use(index int) (mesh, vertex int) { return v.locate(int(v.uses[index])) }

// Lines stands for the model's lines, where a mesh could be named.
const Lines = -1

func (v *Vertices) locate(use int) (mesh, vertex int) {
	if use < v.meshStarts[0] {
		return Lines, use
	}
	mesh = sort.SearchInts(v.meshStarts, use+1) - 1
	return mesh, use - v.meshStarts[mesh]
}

// Position returns a vertex of the file's list.
func (v *Vertices) Position(index int) geom.Vec3 { return v.position(int(v.uses[index])) }

func (v *Vertices) position(use int) geom.Vec3 {
	mesh, vertex := v.locate(use)
	if mesh == Lines {
		return v.m.Vertices[vertex]
	}
	return v.m.Meshes[mesh].Vertices[vertex]
}

// FitFloat32 reports whether the coordinates can be declared as float32. Text keeps
// all digits for graze, but other programs round them. So there it is enough that the
// rounding is slight for the model's size, or that a float32 could have been printed so.
func (v *Vertices) FitFloat32(inText bool) bool {
	slight := 0.0
	if inText {
		s := model.Summarize(v.m)
		slight = 0x1p-22 * s.Max.Sub(s.Min).Len()
	}
	fits := func(x float64) bool {
		if math.Abs(float64(float32(x))-x) <= slight && math.Abs(x) <= math.MaxFloat32 {
			return true
		}
		printed, _ := strconv.ParseFloat(strconv.FormatFloat(x, 'e', 8, 64), 64)
		return inText && printed == x && math.Abs(x) <= math.MaxFloat32
	}
	for i := range v.Count() {
		p := v.Position(i)
		if !fits(p.X) || !fits(p.Y) || !fits(p.Z) {
			return false
		}
	}
	return true
}

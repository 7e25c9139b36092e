package indexed

import (
	"encoding/json"
	"slices"

	"github.com/graze/graze/format/internal/codec"
	"github.com/graze/graze/format/model"
	"github.com/graze/graze/geom"
)

// unusedKind is what vertices that no element uses are counted as.
const unusedKind = "unused vertices"

// unusedField is the metadata that holds them, so that the others can keep their numbers.
const unusedField = "index" + codec.Hint + "unused vertices"

type unusedVertices struct {
	Total     int // of the file's vertices
	Unit      model.Unit
	Junctions []uint32
	Vertices  []geom.Vec3
}

// noteUnused counts the vertices that no element uses. It keeps them if they are
// few and have nothing but a position.
func (s *Set) noteUnused(b *model.Builder) {
	const most = 1 << 12
	used := make([]bool, len(s.Vertices))
	for _, edge := range s.edges {
		used[edge[0]], used[edge[1]] = true, true
	}
	for _, indices := range [][]uint32{s.lineIndices, s.faceIndices} {
		for _, index := range indices {
			used[index] = true
		}
	}
	u, n := unusedVertices{Total: len(s.Vertices), Unit: b.Unit}, 0
	for i, isUsed := range used {
		if isUsed {
			continue
		}
		n++
		if n <= most {
			u.Junctions, u.Vertices = append(u.Junctions, uint32(i+1)), append(u.Vertices, s.Vertices[i])
		}
	}
	b.Skip(unusedKind, n)
	if n > 0 && n <= most && len(s.VertexColumns) == 0 {
		text, _ := json.Marshal(u) //nolint:errchkjson // its numbers are finite
		b.Metadata(unusedField, model.JSON(string(text)))
	}
}

// WithUnused returns m with a further mesh, of no triangles, that holds the file's
// unused vertices. It returns m itself unless that has exactly the file's others.
func WithUnused(out *codec.Output, m *model.Model) *model.Model {
	var u unusedVertices
	err := json.Unmarshal([]byte(codec.Metadata(m, unusedField).String()), &u)
	if err != nil || len(u.Junctions) != len(u.Vertices) || u.Unit != m.Unit || m.Frame != nil || len(VertexFields(m)) > 0 {
		return m
	}
	whole := *m
	whole.Meshes = append(slices.Clip(m.Meshes), model.Mesh{Vertices: u.Vertices, Junctions: u.Junctions})
	keys := (&Vertices{m: &whole, meshStarts: make([]int, len(whole.Meshes))}).junctionKeys()
	keys = slices.CompactFunc(keys, func(a, b uint64) bool { return a>>32 == b>>32 })
	if len(keys) == 0 || len(keys) != u.Total || keys[len(keys)-1]>>32 != uint64(u.Total) {
		return m
	}
	out.TookSkipped(unusedKind, len(u.Vertices))
	return &whole
}

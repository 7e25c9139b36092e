package table

import (
	"fmt"
	"regexp"
	"strings"

	"github.com/graze/graze/format/internal/grow"
	"github.com/graze/graze/format/internal/limit"
	"github.com/graze/graze/format/model"
)

// groups keeps the vertices of lines whose rows may be interleaved, until the table ends.
type groups struct {
	byKey map[groupKey]int
	list  []group
	// The vertices of each group are a linked list through these blocks, which are never copied.
	blocks []*[blockSize]linkedVertex
	count  uint32
	// The rows of a group mostly follow one another, which saves the look-up.
	lastKey   groupKey
	lastGroup int
}

const blockSize = 1024

type groupKey struct {
	track int
	value string
}

type group struct {
	name, layer string
	first, last uint32
}

type linkedVertex struct {
	vertex
	next, line uint32
}

func (g *groups) at(i uint32) *linkedVertex { return &g.blocks[i/blockSize][i%blockSize] }

// addToGroup extends the line of a track and of the current row's group.
func (r *reader) addToGroup(track int, v vertex) error {
	g := &r.groups
	if g.count >= limit.Vertices {
		return limit.ErrVertices
	}
	if g.count%blockSize == 0 {
		g.blocks = append(g.blocks, new([blockSize]linkedVertex))
	}
	*g.at(g.count) = linkedVertex{vertex: v, line: uint32(r.rows.Line)}
	if key := (groupKey{track, r.rows.Cell(r.group)}); g.count == 0 || key != g.lastKey {
		g.lastKey, g.lastGroup = key, r.findGroup(key)
	}
	line := &g.list[g.lastGroup]
	g.at(line.last).next, line.last = g.count, g.count
	for i := range r.fields {
		f := &r.fields[i]
		f.byVertex.Set(int(g.count), f.value)
		f.varies = f.varies || f.byVertex.At(int(line.first)) != f.value
	}
	g.count++
	return nil
}

// findGroup returns the group with a key, which starts at the current row if it is new.
func (r *reader) findGroup(key groupKey) int {
	g := &r.groups
	if i, found := g.byKey[key]; found {
		return i
	}
	if g.byKey == nil {
		g.byKey = map[groupKey]int{}
	}
	g.byKey[groupKey{key.track, strings.Clone(key.value)}] = len(g.list)
	name, layer := r.labels(key.track)
	g.list = grow.Append(g.list, group{name, layer, g.count, g.count})
	return len(g.list) - 1
}

// addGroups adds the lines, in the order of their first rows. A field that is the same along each is an attribute.
func (r *reader) addGroups() error {
	if len(r.groups.list) == 0 {
		return nil
	}
	for i := range r.fields {
		r.fields[i].declare(r.b, r.fields[i].varies)
	}
	for _, line := range r.groups.list {
		if err := r.in.Context.Err(); err != nil {
			return err
		}
		for i, done := line.first, false; !done; i, done = r.groups.at(i).next, i == line.last {
			for j := range r.fields {
				r.fields[j].value = r.fields[j].byVertex.At(int(i))
			}
			if i == line.first {
				r.begin(line.name, line.layer)
			}
			if err := r.emit(r.groups.at(i).vertex); err != nil {
				return fmt.Errorf("line %d: %w", r.groups.at(i).line, err)
			}
		}
	}
	return nil
}

// lineNumbering matches the names of columns whose numbers are likely to tell lines apart.
var lineNumbering = regexp.MustCompile(`(^| )(id|fid|no|nr|group|part|(poly|stream)?line|path|track|trace|route|string|curve|pipe|cable|well|hole)( ?id)?$`)

// suggestGroup warns if all rows became one line, and a column looks as if it names several.
func (r *reader) suggestGroup() {
	if r.isGrouped() || r.points || r.shape != absent || r.breaks.count > 0 {
		return
	}
	for _, f := range r.fields {
		if !f.isText && !lineNumbering.MatchString(strings.Join(splitWords(f.name), " ")) {
			continue
		}
		const most = 1 << 16
		distinct := map[model.Value]bool{}
		for _, value := range f.column.All() {
			distinct[value] = true
			if len(distinct) == most {
				break
			}
		}
		if n := len(distinct); n > 1 && n < most && 3*n <= 2*f.column.Count() {
			r.rows.Warn(fmt.Sprintf("all rows are joined into one line, though column %s repeats %d values; ReadOptions.Group makes a line of each", r.rows.Label(f.position), n))
			return
		}
	}
}

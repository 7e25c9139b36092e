package swc

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/graze/graze/format/internal/codec"
	"github.com/graze/graze/format/internal/indexed"
	"github.com/graze/graze/format/internal/scan"
	"github.com/graze/graze/format/model"
	"github.com/graze/graze/geom"
)

// typeName is the attribute that holds a branch's type.
const typeName = "type"

// rootField is the extra that holds the id and the type of the root at which a
// branch starts, unless they are the number of its row and the branch's type.
const rootField = "swc.root"

// addBranches adds a line from each root, fork or change of type to the next, away
// from the root. Each is a record, and a node's junction is the number of its row.
func (f *file) addBranches() error {
	nodes, b := f.nodes, f.b
	columns := []*model.Column{b.Column(indexed.RadiusName, model.PerVertex)}
	for _, c := range f.further {
		columns = append(columns, b.Column(c.Name, model.PerVertex))
	}
	// carriesOn reports whether the line through n goes on to its child.
	carriesOn := func(n *node) bool { return n.parent != none && n.children == 1 && nodes[n.child].kind == n.kind }
	for i := range int32(len(nodes)) {
		n := &nodes[i]
		if n.parent == none && n.children > 0 || n.parent != none && carriesOn(&nodes[n.parent]) {
			continue
		}
		b.BeginRecord(model.Value{})
		b.Attribute(typeName, model.Int(n.kind))
		kind := kindName(n.kind)
		b.Begin(kind, kind)
		if n.parent != none {
			start := &nodes[n.parent]
			if start.parent == none && (start.id != int64(n.parent)+1 || start.kind != n.kind) {
				codec.SetExtra(b, rootField, model.Text(fmt.Sprint(start.id, start.kind)))
			}
			if err := f.addNode(n.parent, n.id, columns); err != nil {
				return err
			}
		}
		for at := i; ; at = nodes[at].child {
			if err := f.addNode(at, nodes[at].id, columns); err != nil {
				return err
			}
			if !carriesOn(&nodes[at]) {
				break
			}
		}
	}
	return nil
}

// addNode adds a vertex. The columns are the radius, then the further ones.
func (f *file) addNode(i int32, source int64, columns []*model.Column) error {
	n := &f.nodes[i]
	p := n.position
	if f.offset != (geom.Vec3{}) { // adding 0 would lose the sign of -0
		p = p.Add(f.offset)
	}
	if err := f.b.Vertex(p, model.Number(source)); err != nil {
		return scan.AtLine(n.line, err)
	}
	f.b.Junction(int(i) + 1)
	f.b.Set(columns[0], model.Float(n.radius))
	for j, c := range f.further {
		f.b.Set(columns[1+j], c.At(int(i)))
	}
	return nil
}

// kindNames holds the types on whose meaning all programs agree.
var kindNames = []string{"undefined", "soma", "axon", "basal dendrite", "apical dendrite"}

func kindName(kind int64) string {
	if kind >= 0 && kind < int64(len(kindNames)) {
		return kindNames[kind]
	}
	return "type " + strconv.FormatInt(kind, 10)
}

// kindOf is the inverse of [kindName].
func kindOf(name string) (kind int64, ok bool) {
	if i := slices.Index(kindNames, name); i >= 0 {
		return int64(i), true
	}
	number, isType := strings.CutPrefix(name, "type ")
	kind, err := strconv.ParseInt(number, 10, 64)
	return kind, isType && err == nil
}

package model

import (
	"iter"
	"slices"
)

// A fieldTable holds named values of records, by column. Each record also has a
// layout: the columns that it has a value in, in its own order. So a record costs
// what it holds, however many names the file has.
type fieldTable struct {
	columns []*Column
	byName  map[string]*Column

	layoutOf packed   // for each record, a position in layouts
	layouts  []layout // the first is the empty one
	longer   map[layoutStep]uint32
}

// A layoutStep is a shorter layout and one more column.
type layoutStep struct {
	shorter uint32
	column  *Column
}

type layout struct {
	layoutStep
	likely uint32 // the layout that extended this one last
}

func (t *fieldTable) column(name string) *Column {
	c := t.byName[name]
	if c == nil {
		if t.byName == nil {
			t.byName, t.longer, t.layouts = map[string]*Column{}, map[layoutStep]uint32{}, []layout{{}}
		}
		c = &Column{Name: name}
		t.byName[name], t.columns = c, append(t.columns, c)
	}
	return c
}

// set gives the last record a value.
func (t *fieldTable) set(record int, name string, v Value) {
	if v.kind == KindNone {
		return
	}
	now, next := uint32(t.layoutOf.at(record)), uint32(0)
	if len(t.layouts) > 0 {
		next = t.layouts[now].likely
	}
	if next == 0 || t.layouts[next].column.Name != name {
		next = t.extend(now, t.column(name), record)
	}
	if next == now {
		t.byName[name].Set(record, v)
		return
	}
	t.layouts[next].column.Set(record, v)
	t.layoutOf.set(record, uint64(next))
}

// extend returns the record's layout once it has a value in c.
func (t *fieldTable) extend(now uint32, c *Column, record int) uint32 {
	if c.lastRow() == record {
		return now
	}
	step := layoutStep{now, c}
	next := t.longer[step]
	if next == 0 {
		next = uint32(len(t.layouts))
		t.layouts, t.longer[step] = append(t.layouts, layout{layoutStep: step}), next
	}
	t.layouts[now].likely = next
	return next
}

func (t *fieldTable) all(record int) iter.Seq2[string, Value] {
	return func(yield func(string, Value) bool) {
		columns := make([]*Column, 0, 32)
		for at := uint32(t.layoutOf.at(record)); at != 0; at = t.layouts[at].shorter {
			columns = append(columns, t.layouts[at].column)
		}
		for _, c := range slices.Backward(columns) {
			if !yield(c.Name, c.At(record)) {
				return
			}
		}
	}
}

// mapped returns a finished table with f of each column, which must have the same rows.
func (t *fieldTable) mapped(f func(*Column) *Column) fieldTable {
	out := fieldTable{columns: mapped(t.columns, f), byName: map[string]*Column{}, layoutOf: t.layoutOf, layouts: slices.Clone(t.layouts)}
	for _, c := range out.columns {
		out.byName[c.Name] = c
	}
	for i := 1; i < len(out.layouts); i++ {
		out.layouts[i].column = out.byName[t.layouts[i].column.Name]
	}
	return out
}

func (t *fieldTable) trim() {
	t.layoutOf.trim()
	t.longer = nil
	for _, c := range t.columns {
		c.trim()
	}
}

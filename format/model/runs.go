package model

import (
	"hash/maphash"
	"sort"

	"github.com/graze/graze/format/internal/grow"
)

// Names, layers and sources are stored as runs, because neighbours nearly always
// share them or count up: a cloud of ten million rows takes one run of each.

// A textID is 0 for "", else one more than a position in Model.texts.
type textID uint32

// A labelRun labels the lines from first to the next run.
type labelRun struct {
	first       uint32
	name, layer textID
}

// A sourceRun gives the vertices from first to the next run the numbers start,
// start+step and so on. With textStep, they all have the text whose ID is start.
type sourceRun struct {
	first uint32
	step  int32
	start int64
}

const textStep = -1 << 31

func (r sourceRun) at(vertex int) int64 {
	return r.start + int64(r.step)*int64(vertex-int(r.first))
}

func (m *Model) text(id textID) string {
	if id == 0 {
		return ""
	}
	return m.texts[id-1]
}

func (m *Model) label(line int) labelRun {
	_ = m.ends[line]
	next := sort.Search(len(m.labels), func(i int) bool { return int(m.labels[i].first) > line })
	return m.labels[next-1]
}

func (m *Model) vertexSource(vertex int) Source {
	next := sort.Search(len(m.sources), func(i int) bool { return int(m.sources[i].first) > vertex })
	run := m.sources[next-1]
	if run.step == textStep {
		return Source{text: m.text(textID(run.start))}
	}
	return Number(run.at(vertex))
}

var textSeed = maphash.MakeSeed()

// intern stores a text, unless it has done so lately. Most texts are either among
// a few layers or ids that never recur, for which a map of all would be slow.
func (b *Builder) intern(text string) textID {
	if text == "" {
		return 0
	}
	if b.recentTexts == nil {
		b.recentTexts = make([]textID, 1<<10)
	}
	id := &b.recentTexts[maphash.String(textSeed, text)%(1<<10)]
	if b.m.text(*id) != text {
		b.m.texts = grow.Append(b.m.texts, text)
		*id = textID(len(b.m.texts))
	}
	return *id
}

// recordLabel labels the line that is about to be added.
func (b *Builder) recordLabel() {
	m := &b.m
	if n := len(m.labels); n > 0 && m.text(m.labels[n-1].name) == b.name && m.text(m.labels[n-1].layer) == b.layer {
		return
	}
	m.labels = grow.Append(m.labels, labelRun{uint32(len(m.ends)), b.intern(b.name), b.intern(b.layer)})
}

// recordSource notes the source of the vertex that is about to be added.
func (b *Builder) recordSource(s Source) {
	m := &b.m
	vertex := len(m.Vertices)
	if n := len(m.sources); n > 0 {
		switch last := &m.sources[n-1]; {
		case last.step == textStep:
			if !s.numbered && m.text(textID(last.start)) == s.text {
				return
			}
		case !s.numbered:
		case last.at(vertex) == s.number:
			return
		case vertex == int(last.first)+1: // a run of one can still choose its step
			if step := s.number - last.start; step > textStep && step == int64(int32(step)) {
				last.step = int32(step)
				return
			}
		}
	}
	run := sourceRun{first: uint32(vertex), start: s.number}
	if !s.numbered {
		run.step, run.start = textStep, int64(b.intern(s.text))
	}
	m.sources = grow.Append(m.sources, run)
}

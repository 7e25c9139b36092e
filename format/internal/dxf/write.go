package dxf

import (
	"fmt"
	"iter"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"unicode/utf16"

	"github.com/graze/graze/format/internal/codec"
	"github.com/graze/graze/format/model"
)

// A writer puts a model's records into the drawing that they came from, or else into a new one.
type writer struct {
	*codec.Output
	m          *model.Model
	inOriginal bool
	version    string
	owner      string // the handle of model space, if it is known
	nextHandle uint64
	written    map[model.Value]bool // the handles of the records so far

	style   style
	spelled map[string]string // each layer, by upper case

	// What did not fit.
	names, layers, sources, ids, structures, curves, widths int
	attributes                                              map[string]bool
}

// A style is what the entities of the current record share.
type style struct {
	handle               string // for the first of them
	layer                string // if the groups have it
	groups, extendedData string // as text, before and after the geometry
	thickness, width     string
}

func write(out *codec.Output, m *model.Model) error {
	w := writer{
		Output: out, m: m, version: newVersion, owner: modelSpace, nextHandle: firstHandle,
		written: map[model.Value]bool{}, spelled: map[string]string{}, attributes: map[string]bool{},
	}
	head, tail := w.original()
	if w.inOriginal {
		w.originalHead(head, tail)
	} else {
		w.newHead()
	}
	next := 0 // the first record that has not been written
	unread := func(end int) {
		for ; next < end; next++ {
			w.asRead(next)
		}
	}
	for record, part := range codec.Features(m) {
		unread(record)
		next = max(next, record+1)
		if !w.asRead(record) {
			w.record(record, part)
		}
		if err := out.Err(); err != nil {
			return err
		}
	}
	unread(m.Records())
	if w.inOriginal {
		w.originalTail(tail)
	} else {
		w.newTail()
	}
	w.account()
	return nil
}

// original returns the text round the entities of the one drawing that the model
// came from. It sets inOriginal if there is such a drawing, and its unit still holds.
func (w *writer) original() (head, tail string) {
	drawings := 0
	for _, field := range w.m.Metadata {
		if field.Name == headField || field.Name == tailField {
			drawings++
		}
	}
	unit, _ := codec.Metadata(w.m, unitHint).Float()
	w.inOriginal = drawings == 2 && (w.m.Unit == model.Unit(unit) || w.m.Unit == 0 || w.m.Frame != nil)
	return codec.Metadata(w.m, headField).String(), codec.Metadata(w.m, tailField).String()
}

// textGroups yields the groups in a text that the reader kept.
func textGroups(text string) iter.Seq2[int, string] {
	return func(yield func(int, string) bool) {
		for text != "" {
			first, rest, _ := strings.Cut(text, "\n")
			value, rest, _ := strings.Cut(rest, "\n")
			code, _ := strconv.Atoi(strings.TrimSpace(first)) // the reader wrote it
			if !yield(code, value) {
				return
			}
			text = rest
		}
	}
}

var (
	seedPattern       = regexp.MustCompile(`(?i)(\n\$HANDSEED\s*\n  5\n)[^\n]*`)
	modelSpacePattern = regexp.MustCompile(`(?i)\nBLOCK_RECORD\n  5\n(\w+)\n(?:(?:\d{3}| [1-9]\d)\n.*\n)*  2\n\*Model_Space\n`)
)

// originalHead writes the drawing's own head, with room for the handles of new entities.
func (w *writer) originalHead(head, tail string) {
	w.version, w.owner = codec.Metadata(w.m, versionHint).String(), ""
	if found := modelSpacePattern.FindStringSubmatch(head); found != nil {
		w.owner = found[1]
	}
	anyNew := false
	for record := range codec.Features(w.m) {
		anyNew = anyNew || w.textOf(record) == ""
		w.written[w.m.ID(record)] = true
	}
	clear(w.written)
	if anyNew {
		w.passHandles(head)
		w.passHandles(tail)
		for record := range w.m.Records() {
			w.passHandles(codec.Extra(w.m, record, entityField).String())
		}
		head = seedPattern.ReplaceAllString(head, "${1}"+handleText(w.nextHandle+w.mostHandles()))
	}
	w.Text(head)
}

// passHandles moves nextHandle beyond the handles in a text.
func (w *writer) passHandles(text string) {
	for code, value := range textGroups(text) {
		if code == 5 || code == 105 {
			handle, _ := strconv.ParseUint(strings.TrimSpace(value), 16, 62) // what is no handle cannot clash
			w.nextHandle = max(w.nextHandle, handle+1)
		}
	}
}

// mostHandles bounds the handles that the model's entities can need.
func (w *writer) mostHandles() uint64 {
	return uint64(len(w.m.Vertices) + 2*w.m.Lines() + 4*w.m.Curves() + codec.Count(w.m).Triangles)
}

// originalTail writes the drawing's own tail, with the marks that it may lack.
func (w *writer) originalTail(tail string) {
	if !strings.HasPrefix(strings.ToUpper(tail), "  0\nENDSEC\n") {
		w.compact("0=ENDSEC")
	}
	w.Text(tail)
	if !strings.HasSuffix(strings.ToUpper(tail), "  0\nEOF\n") {
		w.compact("0=EOF")
	}
}

// textOf returns a record's text as it was read, or "" if that no longer holds.
func (w *writer) textOf(record int) string {
	if !w.inOriginal || codec.Edited(w.m, record) || w.isRepeat(record) {
		return ""
	}
	return codec.Extra(w.m, record, entityField).String()
}

func (w *writer) isRepeat(record int) bool {
	id := w.m.ID(record)
	return id != model.Value{} && w.written[id]
}

// asRead writes a record as it was read, if it can.
func (w *writer) asRead(record int) bool {
	text := w.textOf(record)
	if text == "" {
		return false
	}
	w.Text(text)
	w.TookSkippedIn(w.m, record)
	w.written[w.m.ID(record)] = true
	return true
}

// record writes an entity or more for each line and triangle of a record.
func (w *writer) record(record int, part model.Part) {
	m := w.m
	text := codec.Extra(m, record, entityField).String()
	w.style = style{}
	if w.inOriginal && text != "" {
		w.inheritStyle(record, text)
	} else {
		w.styleFromAttributes(record)
	}
	handle := w.style.handle
	if m.ID(record) != (model.Value{}) && handle == "" {
		w.ids++
	}
	w.written[m.ID(record)] = true
	leaves := codec.Leaves(nil, part)
	if len(leaves) != 1 || part.Type >= model.Polygon {
		w.structures++
	}
	for _, leaf := range leaves {
		var name string
		var source model.Source
		if leaf.Line >= 0 {
			name, source = m.Name(leaf.Line), m.Source(leaf.Line, 0)
			w.line(leaf.Line)
		} else {
			name, source = m.Meshes[leaf.Mesh].Name, m.Meshes[leaf.Mesh].Source
			w.mesh(&m.Meshes[leaf.Mesh])
		}
		if name != "" && (text == "" || builders[name] == nil && name != "POLYLINE") { // an entity is named after its type
			w.names++
		}
		if source != (model.Source{}) && (text == "" || m.ID(record) != model.Value{} && source.String() != handle) {
			w.sources++
		}
		handle = ""
	}
}

// inheritStyle takes all that the text of an edited entity has besides its geometry.
func (w *writer) inheritStyle(record int, text string) {
	var groups, extended []byte
	kind, started, hasWidths := "", false, false
	s := &w.style
	for code, value := range textGroups(text) {
		if code == 0 && started {
			break
		}
		started = true
		switch {
		case code == 0:
			kind = strings.ToUpper(value)
		case code == 5 && !w.isRepeat(record):
			s.handle = strings.TrimSpace(value)
		case code >= 1000:
			extended = append(append(appendCode(extended, code), value...), '\n')
		case code == 8 && kind != "INSERT":
			s.layer = value
		case code == 39:
			s.thickness = value
		case code == 43 && kind == "LWPOLYLINE":
			s.width = value
		case (code == 40 || code == 41) && strings.HasSuffix(kind, "POLYLINE"):
			width, _ := strconv.ParseFloat(strings.TrimSpace(value), 64) // the reader has checked it
			hasWidths = hasWidths || width != 0
		case slices.Contains([]int{6, 48, 62, 284, 347, 370, 390, 420, 430, 440}, code):
			groups = append(append(appendCode(groups, code), value...), '\n')
		}
	}
	s.groups, s.extendedData = string(groups), string(extended)
	if hasWidths {
		w.widths++
	}
	for name := range w.m.Attributes(record) {
		if !slices.Contains([]string{"linetype", "thickness", "color", "lineweight", "true_color"}, name) {
			w.attributes[name] = true
		}
	}
}

// styleFromAttributes takes the attributes that need no table of the drawing.
func (w *writer) styleFromAttributes(record int) {
	for name, v := range w.m.Attributes(record) {
		n, isInt := v.Int()
		switch {
		case isInt && name == "color" && n >= 0 && n <= 256:
			w.style.groups += fmt.Sprintf(" 62\n%d\n", n)
		case isInt && name == "true_color" && n>>24 == 0 && w.version >= "AC1018":
			w.style.groups += fmt.Sprintf("420\n%d\n", n)
		default:
			w.attributes[name] = true
		}
	}
}

// account says what was taken. An item of which anything did not fit counts as lost.
func (w *writer) account() {
	w.Took(codec.Triangles | codec.Names | codec.Layers | codec.Sources | codec.IDs | codec.Structure | codec.Curves | codec.EmptyRecords)
	w.Lose("names of lines", w.names)
	w.Lose("letter case or forbidden characters in the layers of lines", w.layers)
	w.Lose("sources of lines", w.sources)
	w.Lose("ids of records", w.ids)
	w.Lose("the structure of polygons, edited inserts and records with several parts or no geometry", w.structures)
	w.Lose("definitions of curves that the drawing's version lacks, or that rise", w.curves)
	w.Lose("varying widths of edited polylines", w.widths)
	for _, c := range w.m.Columns() {
		if c.Scope == model.PerRecord && !w.attributes[c.Name] {
			w.TookColumn(c)
		}
	}
	if w.inOriginal {
		w.Took(codec.Degrees)
		for _, name := range []string{headField, entityField, tailField} {
			w.TookField(name)
		}
	}
	if w.inOriginal || slices.Contains(units, w.m.Unit) {
		w.Took(codec.Unit)
	}
}

func (w *writer) newHandle() string {
	w.nextHandle++
	return handleText(w.nextHandle - 1)
}

func handleText(handle uint64) string { return strings.ToUpper(strconv.FormatUint(handle, 16)) }

// layerText returns a layer's name as the drawing holds it.
func (w *writer) layerText(layer string) string {
	legal := legalLayer(layer)
	key := strings.ToUpper(legal)
	if w.spelled[key] == "" {
		w.spelled[key] = legal
	}
	if layer != "" && w.spelled[key] != layer {
		w.layers++
	}
	if w.version >= newVersion {
		return legal
	}
	return escape(legal)
}

// escape returns a text in ASCII, for a drawing from before 2007.
func escape(unicode string) string {
	var text []byte
	for _, unit := range utf16.Encode([]rune(unicode)) {
		if unit < 0x80 {
			text = append(text, byte(unit))
		} else {
			text = fmt.Appendf(text, `\U+%04X`, unit)
		}
	}
	return string(text)
}

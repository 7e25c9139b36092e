package dxf

import (
	"slices"
	"strings"

	"github.com/graze/graze/format/model"
)

// A new drawing is of version 2007, the first in UTF-8. It has the tables, blocks
// and objects that this version requires, under handles below firstHandle.
const (
	newVersion  = "AC1021"
	modelSpace  = "1F"
	firstHandle = 0x100
)

// compact writes groups that are given as "code=value", between spaces.
func (w *writer) compact(groups string) {
	for field := range strings.FieldsSeq(groups) {
		code, value, _ := strings.Cut(field, "=")
		w.Text(strings.Repeat(" ", max(3-len(code), 0)) + code + "\n" + value + "\n")
	}
}

// newHead writes a new drawing up to its first entity.
func (w *writer) newHead() {
	layers := layersOf(w.m)
	w.compact("0=SECTION 2=HEADER 9=$ACADVER 1=" + newVersion + " 9=$DWGCODEPAGE 3=ANSI_1252 9=$HANDSEED")
	w.group(5, handleText(w.nextHandle+uint64(len(layers))+w.mostHandles()))
	w.compact("9=$INSUNITS")
	w.integer(70, max(slices.Index(units, w.m.Unit), 0))
	w.compact("0=ENDSEC 0=SECTION 2=CLASSES 0=ENDSEC 0=SECTION 2=TABLES")
	table := func(name, handle string) {
		w.compact("0=TABLE 2=" + name + " 5=" + handle + " 330=0 100=AcDbSymbolTable 70=0")
	}
	entry := func(name, handle, owner, class string) {
		w.compact("0=" + name + " 5=" + handle + " 330=" + owner + " 100=AcDbSymbolTableRecord 100=AcDb" + class + "TableRecord")
	}
	table("VPORT", "8")
	w.compact("0=ENDTAB")
	table("LTYPE", "5")
	for i, name := range []string{"ByBlock", "ByLayer", "Continuous"} {
		entry("LTYPE", handleText(0x14+uint64(i)), "5", "Linetype")
		w.compact("2=" + name + " 70=0 3= 72=65 73=0 40=0")
	}
	w.compact("0=ENDTAB")
	table("LAYER", "2")
	for _, layer := range layers {
		entry("LAYER", w.newHandle(), "2", "Layer")
		w.group(2, layer)
		w.compact("70=0 62=7 6=Continuous 370=-3 390=F")
	}
	w.compact("0=ENDTAB")
	table("STYLE", "3")
	entry("STYLE", "11", "3", "TextStyle")
	w.compact("2=Standard 70=0 40=0 41=1 50=0 71=0 42=2.5 3=txt 4= 0=ENDTAB")
	table("VIEW", "6")
	w.compact("0=ENDTAB")
	table("UCS", "7")
	w.compact("0=ENDTAB")
	table("APPID", "9")
	entry("APPID", "12", "9", "RegApp")
	w.compact("2=ACAD 70=0 0=ENDTAB")
	table("DIMSTYLE", "A")
	w.compact("100=AcDbDimStyleTable 71=0 0=ENDTAB")
	table("BLOCK_RECORD", "1")
	entry("BLOCK_RECORD", modelSpace, "1", "Block")
	w.compact("2=*Model_Space")
	entry("BLOCK_RECORD", "1B", "1", "Block")
	w.compact(`2=*Paper_Space 0=ENDTAB 0=ENDSEC 0=SECTION 2=BLOCKS
		0=BLOCK 5=20 330=1F 100=AcDbEntity 8=0 100=AcDbBlockBegin 2=*Model_Space 70=0 10=0 20=0 30=0 3=*Model_Space 1=
		0=ENDBLK 5=21 330=1F 100=AcDbEntity 8=0 100=AcDbBlockEnd
		0=BLOCK 5=1C 330=1B 100=AcDbEntity 67=1 8=0 100=AcDbBlockBegin 2=*Paper_Space 70=0 10=0 20=0 30=0 3=*Paper_Space 1=
		0=ENDBLK 5=1D 330=1B 100=AcDbEntity 67=1 8=0 100=AcDbBlockEnd
		0=ENDSEC 0=SECTION 2=ENTITIES`)
}

// newTail writes a new drawing from its last entity on.
func (w *writer) newTail() {
	w.compact(`0=ENDSEC 0=SECTION 2=OBJECTS
		0=DICTIONARY 5=C 330=0 100=AcDbDictionary 281=1 3=ACAD_GROUP 350=D 3=ACAD_PLOTSTYLENAME 350=E
		0=DICTIONARY 5=D 330=C 100=AcDbDictionary 281=1
		0=ACDBDICTIONARYWDFLT 5=E 330=C 100=AcDbDictionary 281=1 3=Normal 350=F 100=AcDbDictionaryWithDefault 340=F
		0=ACDBPLACEHOLDER 5=F 330=E
		0=ENDSEC 0=EOF`)
}

// layersOf returns the names that a model's layers get, each once whatever its case.
func layersOf(m *model.Model) []string {
	layers, seen, last := []string{"0"}, map[string]bool{"0": true}, ""
	add := func(layer string) {
		if layer == last {
			return
		}
		last, layer = layer, legalLayer(layer)
		if key := strings.ToUpper(layer); !seen[key] {
			seen[key], layers = true, append(layers, layer)
		}
	}
	for line := range m.Lines() {
		add(m.Layer(line))
	}
	for _, mesh := range m.Meshes {
		add(mesh.Layer)
	}
	return layers
}

// legalLayer returns a layer's name without the characters that AutoCAD forbids.
func legalLayer(name string) string {
	name = strings.TrimSpace(strings.Map(func(r rune) rune {
		if r < ' ' || strings.ContainsRune("<>/\\\":;?*|=`", r) {
			return '_'
		}
		return r
	}, name))
	if name == "" {
		return "0"
	}
	return name
}

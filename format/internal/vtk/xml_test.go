package vtk_test

import (
	"bytes"
	"compress/zlib"
	"encoding/base64"
	"encoding/binary"
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/graze/graze/format"
	"github.com/graze/graze/format/internal/formattest"
)

// A storage is one of the ways in which XML holds arrays.
type storage struct {
	format, encoding            string
	compressed, wide, bigEndian bool
}

func storages() (all []storage) {
	for _, s := range []storage{{format: "binary"}, {format: "appended", encoding: "raw"}, {format: "appended", encoding: "base64"}} {
		for i := range 8 {
			s.compressed, s.wide, s.bigEndian = i&1 > 0, i&2 > 0, i&4 > 0
			all = append(all, s)
		}
	}
	return append(all, storage{format: "ascii"})
}

var packer, _ = zlib.NewWriterLevel(nil, zlib.HuffmanOnly)

func (s storage) pack(values any) string {
	var order binary.ByteOrder = binary.LittleEndian
	if s.bigEndian {
		order = binary.BigEndian
	}
	header := func(sizes ...int) (data []byte) {
		for _, size := range sizes {
			data, _ = binary.Append(data, order, map[bool]any{false: uint32(size), true: uint64(size)}[s.wide])
		}
		return data
	}
	encode := base64.StdEncoding.EncodeToString
	if s.encoding == "raw" {
		encode = func(data []byte) string { return string(data) }
	}
	data, _ := binary.Append(nil, order, values)
	switch {
	case !s.compressed && s.wide:
		return encode(header(len(data))) + encode(data)
	case !s.compressed:
		return encode(append(header(len(data)), data...))
	}
	const block = 16
	sizes := []int{(len(data) + block - 1) / block, block, len(data) % block}
	var blocks bytes.Buffer
	for chunk := range slices.Chunk(data, block) {
		before := blocks.Len()
		packer.Reset(&blocks)
		_, _ = packer.Write(chunk)
		_ = packer.Close()
		sizes = append(sizes, blocks.Len()-before)
	}
	return encode(header(sizes...)) + encode(blocks.Bytes())
}

// file has a piece with a line, and one with a point and a triangle.
func (s storage) file() string {
	appended := ""
	array := func(kind, attributes string, values any) string {
		start := fmt.Sprintf("<DataArray type=%q %s format=%q", kind, attributes, s.format)
		switch s.format {
		case "ascii":
			return start + ">" + strings.Trim(fmt.Sprint(values), "[]") + "<InformationKey><Value>9</Value></InformationKey></DataArray>\n"
		case "binary":
			return start + ">\n " + s.pack(values) + "\n</DataArray>\n"
		}
		start, appended = fmt.Sprintf(`%s offset="%d  "/>`, start, len(appended)), appended+s.pack(values)
		return start + "\n"
	}
	cells := func(section string, indices ...int32) string {
		return "<" + section + ">" + array("Int32", `Name="connectivity"`, indices) + array("Int64", `Name="offsets"`, []int64{int64(len(indices))}) + "</" + section + ">"
	}
	piece := func(counts, cells, names string, z float32) string {
		return `<Piece NumberOfPoints="3" ` + counts + "><Points>" + array("Float32", `NumberOfComponents="3"`, []float32{0, 0, z, 1, 0, z, 1, 1, z}) + "</Points>" + cells +
			`<PointData Scalars="r">` + array("Float64", `Name="r"`, []float64{1, 2, float64(z)}) + "</PointData><CellData>" + array("String", `Name="name"`, []byte(names)) + "</CellData></Piece>\n"
	}
	text := `<?xml version="1.0"?><VTKFile type="PolyData"` + map[bool]string{true: ` compressor="vtkZLibDataCompressor"`}[s.compressed] +
		map[bool]string{true: ` header_type="UInt64"`}[s.wide] + map[bool]string{true: ` byte_order="BigEndian"`}[s.bigEndian] + "><PolyData>\n" +
		piece(`NumberOfLines="1"`, cells("Lines", 0, 1, 2), "wire\x00", 0) +
		piece(`NumberOfVerts="1" NumberOfPolys="1"`, cells("Polys", 0, 1, 2)+cells("Verts", 2), "dot\x00tile\x00", 5) + "</PolyData>"
	if appended != "" {
		text += fmt.Sprintf("<AppendedData encoding=%q>\n _%s\n</AppendedData>", s.encoding, appended)
	}
	return text + "</VTKFile>"
}

func TestXMLStorages(t *testing.T) {
	for _, s := range storages() {
		t.Run(fmt.Sprint(s), func(t *testing.T) {
			formattest.Expect(t, formattest.Read(t, "-", s.file(), format.ReadOptions{TubeField: "r"}),
				"dot/: 1 1 5 r5 @0", "wire/: 0 0 0 r1, 1 0 0 r2 @1, 1 1 0 r0 @1", "tile/ @2: [0 0 5, 1 0 5, 1 1 5]")
		})
	}
}

const grid = `<VTKFile type="UnstructuredGrid"><UnstructuredGrid><Piece NumberOfPoints="2" NumberOfCells="2">
<Points><DataArray type="Int8" NumberOfComponents="3" format="ascii">0 0 0 1 2 3</DataArray></Points><Cells>
<DataArray type="Int8" Name="connectivity" format="ascii">0 1 0 1 1 0</DataArray>
<DataArray type="Int8" Name="offsets" format="ascii">4 6</DataArray>
<DataArray type="Int8" Name="types" format="ascii">10 3</DataArray></Cells></Piece></UnstructuredGrid></VTKFile>`

func TestXMLGrid(t *testing.T) {
	formattest.Expect(t, formattest.Read(t, "-", grid, format.ReadOptions{}), "/: 1 2 3, 0 0 0 @1")
}

func TestXMLRefusals(t *testing.T) {
	packed := storage{format: "binary", compressed: true}.file()
	for file, want := range map[string]string{
		strings.Replace(grid, "1 2 3", "1 2", 1):                           `line 2: in the array "", the data ends before all its values`,
		strings.Replace(grid, "1 2 3", "1 nan 3", 1):                       "point 1 is not finite",
		strings.Replace(grid, "1 1 0<", "1 2 0<", 1):                       `line 3: in the array "connectivity", 2 is not a whole number from 0 to 1`,
		strings.Replace(grid, "4 6", "6 4", 1):                             "line 4: in the array \"offsets\", its values must not fall",
		strings.Replace(grid, "UnstructuredGrid", "ImageData", 1):          `type "ImageData" is not supported`,
		strings.Replace(packed, "ZLib", "LZ4", 1):                          "save the file with zlib",
		strings.Replace(packed, `Name="r"`, `Name="s"`, 1):                 "the pieces do not have the same arrays",
		strings.Replace(packed, `OfPoints="3"`, `OfPoints="199000000"`, 1): "limit",
	} {
		formattest.Refuse(t, "a.vtp", file, format.ReadOptions{}, want)
	}
}

func TestXMLTruncated(t *testing.T) {
	file := storage{format: "appended", encoding: "raw"}.file()
	formattest.Truncate(t, "a.vtp", file, strings.Index(file, "\n</AppendedData>")-1)
}

func FuzzXML(f *testing.F) {
	seeds := []string{grid}
	for _, s := range storages() {
		seeds = append(seeds, s.file())
	}
	formattest.Fuzz(f, format.ReadOptions{Format: "vtp", TubeField: "r"}, seeds...)
}

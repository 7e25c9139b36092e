package vtk

import (
	"bytes"
	"cmp"
	"encoding/xml"
	"errors"
	"fmt"
	"io"
	"math"
	"regexp"
	"slices"
	"strings"

	"github.com/graze/graze/format/internal/codec"
	"github.com/graze/graze/format/internal/grow"
	"github.com/graze/graze/format/internal/limit"
	"github.com/graze/graze/format/internal/scan"
	"github.com/graze/graze/format/model"
	"github.com/graze/graze/geom"
)

// XMLFormat is VTK's XML format, for polygonal data and unstructured grids.
var XMLFormat = &codec.Format{Name: "vtp", Extensions: []string{".vtp", ".vtu"}, Sniff: sniffXML, Read: readXML}

var xmlSignature = regexp.MustCompile(`(?s)^\s*(<[?!][^>]*>\s*)*<VTKFile\s`)

func sniffXML(head []byte) codec.Match { return codec.SureIf(xmlSignature.Match(head)) }

type xmlFile struct {
	XMLName    xml.Name `xml:"VTKFile"`
	Type       string   `xml:"type,attr"`
	ByteOrder  string   `xml:"byte_order,attr"`
	HeaderType string   `xml:"header_type,attr"`
	Compressor string   `xml:"compressor,attr"`

	PolyData, UnstructuredGrid struct {
		FieldData xmlArrays
		Pieces    []xmlPiece `xml:"Piece"`
	}
	AppendedData struct {
		Encoding string `xml:"encoding,attr"`
	}
}

// An xmlPiece has points of its own, which its cells count from 0.
type xmlPiece struct {
	NumberOfPoints uint32 `xml:",attr"`
	NumberOfVerts  uint32 `xml:",attr"`
	NumberOfLines  uint32 `xml:",attr"`
	NumberOfPolys  uint32 `xml:",attr"`
	NumberOfStrips uint32 `xml:",attr"`
	NumberOfCells  uint32 `xml:",attr"`

	Points, PointData, CellData        xmlArrays
	Verts, Lines, Polys, Strips, Cells xmlArrays
}

type xmlArrays struct {
	// Roles holds the likes of Normals="n".
	Roles  []xml.Attr `xml:",any,attr"`
	Arrays []xmlArray `xml:",any"`
}

func readXML(in *codec.Input, b *model.Builder) error {
	content, err := io.ReadAll(in)
	if err != nil {
		return scan.AtOffset(int64(len(content)), err)
	}
	file, appended, err := parseXML(content)
	if err != nil {
		return err
	}
	body := &file.PolyData
	if file.Type == "UnstructuredGrid" {
		body = &file.UnstructuredGrid
	} else if file.Type != "PolyData" {
		return fmt.Errorf("the VTKFile type %s is not supported: only PolyData and UnstructuredGrid are", scan.Quote(file.Type))
	}
	decoder, err := newArrayDecoder(in, file, appended)
	if err != nil {
		return err
	}
	pieces := make([]*dataset, len(body.Pieces))
	for i := range pieces {
		pieces[i], err = decoder.piece(&body.Pieces[i])
		if err != nil {
			return err
		}
	}
	d, err := join(pieces)
	if err != nil {
		return err
	}
	d.fieldData, err = decoder.arrays(&body.FieldData, -1)
	if err != nil {
		return err
	}
	return d.build(in, b)
}

// parseXML returns the markup, and apart from it the appended data, which need not be XML.
func parseXML(content []byte) (file *xmlFile, appended []byte, err error) {
	markup := io.Reader(bytes.NewReader(content))
	if start := bytes.Index(content, []byte("<AppendedData")); start >= 0 {
		tag, data, _ := bytes.Cut(content[start:], []byte(">"))
		if !bytes.HasSuffix(tag, []byte("/")) {
			markup = io.MultiReader(bytes.NewReader(content[:start+len(tag)]), strings.NewReader("/></VTKFile>"))
			_, appended, _ = bytes.Cut(data, []byte("_"))
		}
	}
	decoder := xml.NewDecoder(markup)
	decoder.CharsetReader = func(_ string, r io.Reader) (io.Reader, error) { return r, nil } // only names could be affected
	if err := decoder.Decode(&file); err != nil {
		line, _ := decoder.InputPos()
		if syntax, ok := errors.AsType[*xml.SyntaxError](err); ok {
			err = errors.New(syntax.Msg)
		}
		return nil, nil, scan.AtLine(line, fmt.Errorf("this is not VTK's XML: %s", codec.OneLine(err.Error())))
	}
	return file, appended, nil
}

func (x *arrayDecoder) piece(p *xmlPiece) (d *dataset, err error) {
	d = &dataset{}
	if p.NumberOfPoints > 0 {
		d.points, err = x.points(p)
		if err != nil {
			return nil, err
		}
		d.pointType = types[legacyTypes[p.Points.Arrays[0].Type]]
	}
	counts := [...]uint32{p.NumberOfVerts, p.NumberOfLines, p.NumberOfPolys, p.NumberOfStrips, p.NumberOfCells}
	for i, section := range [...]*xmlArrays{&p.Verts, &p.Lines, &p.Polys, &p.Strips, &p.Cells} {
		if counts[i] > 0 {
			d.cells[i], err = x.cells(section, int64(counts[i]), i == gridSection, len(d.points))
		}
		if err != nil {
			return nil, err
		}
	}
	d.pointData, err = x.arrays(&p.PointData, int64(len(d.points)))
	if err != nil {
		return nil, err
	}
	d.cellData, err = x.arrays(&p.CellData, int64(d.cellCount()))
	return d, err
}

func (x *arrayDecoder) points(p *xmlPiece) (points []geom.Vec3, err error) {
	if len(p.Points.Arrays) == 0 || p.Points.Arrays[0].Components != 3 {
		return nil, errors.New("a Piece needs Points, with an array of 3 components")
	}
	if p.NumberOfPoints > limit.Vertices {
		return nil, limit.ErrVertices
	}
	element := &p.Points.Arrays[0]
	if x.compressed { // the model gets a copy of each point
		if err := x.in.Expand(2 * float64(p.NumberOfPoints)); err != nil {
			return nil, element.wrap(err)
		}
	}
	xyz := make([]float64, 0, 3)
	err = x.each(element, 3*int64(p.NumberOfPoints), func(v model.Value) {
		xyz = append(xyz, codec.Number(v))
		if len(xyz) == 3 {
			points, xyz = grow.Append(points, geom.FromArray([3]float64(xyz))), xyz[:0]
		}
	})
	if err != nil {
		return nil, err
	}
	if i := slices.IndexFunc(points, func(p geom.Vec3) bool { return !p.IsFinite() }); i >= 0 {
		return nil, element.wrap(fmt.Errorf("point %d is not finite", i))
	}
	return points, nil
}

func (x *arrayDecoder) cells(section *xmlArrays, count int64, typed bool, points int) (c cells, err error) {
	ends, err := x.indices(section, "offsets", count, math.MaxInt32)
	if err != nil {
		return c, err
	}
	if !slices.IsSorted(ends) {
		return c, section.find("offsets").wrap(errors.New("its values must not fall"))
	}
	c.offsets = append([]uint32{0}, ends...)
	c.indices, err = x.indices(section, "connectivity", int64(ends[count-1]), points)
	if err == nil && typed {
		c.kinds, err = x.indices(section, "types", count, 256)
	}
	return c, err
}

// indices reads the named array, of n whole numbers below bound.
func (x *arrayDecoder) indices(section *xmlArrays, name string, n int64, bound int) (indices []uint32, err error) {
	element := section.find(name)
	if element == nil {
		return nil, fmt.Errorf("a Piece counts cells that have no array %q", name)
	}
	var fault error
	err = x.each(element, n, func(v model.Value) {
		index := codec.Number(v)
		if fault == nil {
			fault = scan.CheckBelow(int64(bound), index)
		}
		indices = grow.Append(indices, uint32(index))
	})
	return indices, cmp.Or(err, element.wrap(fault))
}

func (s *xmlArrays) find(name string) *xmlArray {
	i := slices.IndexFunc(s.Arrays, func(a xmlArray) bool { return a.Name == name })
	if i < 0 {
		return nil
	}
	return &s.Arrays[i]
}

// arrays reads a section's arrays. With tuples of -1, each gives its own count.
func (x *arrayDecoder) arrays(section *xmlArrays, tuples int64) (all []*array, err error) {
	for i := range section.Arrays {
		element := &section.Arrays[i]
		a := &array{name: element.Name, components: int(max(element.Components, 1)), typeName: legacyTypes[element.Type]}
		for _, role := range section.Roles {
			if role.Value == a.name {
				a.role = legacyRoles[role.Name.Local]
			}
		}
		n := tuples * int64(a.components)
		if tuples < 0 {
			n = int64(element.Tuples) * int64(a.components)
		}
		if err := x.each(element, n, a.add); err != nil {
			return nil, err
		}
		all = append(all, a)
	}
	return all, nil
}

// The legacy format's words for the types and roles of arrays.
var (
	legacyTypes = map[string]string{
		"Int8": "signed_char", "UInt8": "unsigned_char", "Int16": "short", "UInt16": "unsigned_short", "Int32": "int", "UInt32": "unsigned_int",
		"Int64": "vtktypeint64", "UInt64": "vtktypeuint64", "Float32": "float", "Float64": "double", "String": "string", "Bit": "bit",
	}
	legacyRoles = map[string]string{
		"Scalars": "scalars", "Vectors": "vectors", "Normals": "normals", "Tensors": "tensors", "TCoords": "texture_coordinates",
		"GlobalIds": "global_ids", "PedigreeIds": "pedigree_ids",
	}
)

// Package vtk reads VTK's legacy and XML formats, and writes the legacy one.
package vtk

import (
	"bytes"
	"encoding/binary"
	"errors"
	"io"
	"math"
	"strings"

	"github.com/graze/graze/format/internal/codec"
	"github.com/graze/graze/format/internal/grow"
	"github.com/graze/graze/format/internal/limit"
	"github.com/graze/graze/format/internal/scan"
	"github.com/graze/graze/format/model"
	"github.com/graze/graze/geom"
)

// Format is legacy VTK, versions 1.0 to 5.1: polygonal data and unstructured grids.
var Format = &codec.Format{Name: "vtk", Extensions: []string{".vtk"}, Sniff: sniff, Read: read, Write: write}

const signature = "# vtk DataFile Version"

func sniff(head []byte) codec.Match {
	head = bytes.TrimSpace(head)
	return codec.SureIf(bytes.EqualFold(head[:min(len(head), len(signature))], []byte(signature)))
}

type reader struct {
	dataset
	b       *model.Builder
	values  *scan.Values
	offsets bool // cells come as OFFSETS and CONNECTIVITY, as from version 5 on

	section    *[]*array // where the arrays go: pointData, cellData or nil
	tuples     int64     // in the current section
	components int64     // of the array read last
	indexBound int64     // of the current cells
}

func read(in *codec.Input, b *model.Builder) error {
	r := reader{b: b, values: scan.NewValues(scan.NewLines(in.Reader))}
	if err := r.header(); err != nil {
		return err
	}
	for {
		words, err := r.statement()
		if errors.Is(err, io.EOF) {
			break
		}
		if err == nil {
			err = r.dispatch(words)
		}
		if err != nil {
			return err
		}
	}
	if grid := &r.cells[gridSection]; grid.count() != len(grid.kinds) {
		return r.values.Errorf("there are %d CELLS and %d CELL_TYPES", grid.count(), len(grid.kinds))
	}
	if r.points == nil {
		return r.values.Errorf("the file ends with no POINTS")
	}
	return r.build(in, b)
}

func (r *reader) header() error {
	words, err := r.needStatement("the header")
	if err != nil {
		return err
	}
	version, signed := strings.CutPrefix(strings.ToLower(strings.Join(words, " ")), strings.ToLower(signature))
	if !signed {
		return r.values.Errorf("a legacy VTK file starts with %q", signature)
	}
	r.offsets = strings.TrimSpace(version) >= "5"
	title, _ := r.values.Line() // if it is missing, so is the next line
	r.title = scan.Text(bytes.TrimSpace(title))
	words, err = r.needStatement("the header")
	if err != nil {
		return err
	}
	if strings.EqualFold(words[0], "binary") {
		r.values.Order = binary.BigEndian
	} else if !strings.EqualFold(words[0], "ascii") {
		return r.values.Errorf("%s is neither ASCII nor BINARY", scan.Quote(words[0]))
	}
	words, err = r.needStatement("the header")
	if err != nil {
		return err
	}
	text := strings.ToLower(strings.Join(words, " "))
	if text != "dataset polydata" && text != "dataset unstructured_grid" {
		return r.values.Errorf("%s is not supported: only DATASET POLYDATA and UNSTRUCTURED_GRID are", scan.Quote(strings.ToUpper(text)))
	}
	return nil
}

// statement returns the words of the next line that has any, or io.EOF.
// It passes over METADATA, which may follow any array and runs to an empty line. The
// word stands alone, unlike that of an array of the same name.
func (r *reader) statement() ([]string, error) {
	line, ok, inMetadata := r.values.TakeRest(), true, false
	for ; ok; line, ok = r.values.Line() {
		words := strings.Fields(string(line))
		if len(words) > 0 && !inMetadata && (len(words) > 1 || !strings.EqualFold(words[0], "metadata")) {
			return words, nil
		}
		inMetadata = len(words) > 0
		if inMetadata && strings.EqualFold(words[0], "component_names") { // a component with no name has an empty line
			r.b.Ignore("names of components", 1)
			for i := int64(0); i < r.components && ok; i++ {
				_, ok = r.values.Line()
			}
		}
	}
	if err := r.values.Err(); err != nil {
		return nil, err
	}
	return nil, io.EOF
}

func (r *reader) needStatement(what string) ([]string, error) {
	words, err := r.statement()
	if errors.Is(err, io.EOF) {
		return nil, r.values.Short(what)
	}
	return words, err
}

// count reads words[i] as a count. It is only ever the bound of a loop that reads.
func (r *reader) count(words []string, i int) (int64, error) {
	if i >= len(words) {
		return 0, r.values.Errorf("%s lacks a count", scan.Quote(strings.Join(words, " ")))
	}
	n, err := scan.Int([]byte(words[i]))
	if err == nil && (n < 0 || n > math.MaxInt32) {
		return 0, r.values.Errorf("the count %d is not from 0 to %d", n, math.MaxInt32)
	}
	return n, r.values.Wrap(err)
}

// lengths holds how many words some statements have. VTK reads word by word, so
// what comes next may start on the same line.
var lengths = map[string]int{
	"points": 3, "vertices": 3, "lines": 3, "polygons": 3, "triangle_strips": 3, "cells": 3,
	"cell_types": 2, "point_data": 2, "cell_data": 2,
}

func (r *reader) dispatch(words []string) error {
	keyword := strings.ToLower(words[0])
	if n := lengths[keyword]; n > 0 && n < len(words) {
		r.values.Unread([]byte(strings.Join(words[n:], " ")))
	}
	for i, section := range sections {
		if keyword == section.keyword {
			return r.readCells(i, words)
		}
	}
	switch keyword {
	case "points":
		return r.readPoints(words)
	case "cell_types":
		n, err := r.count(words, 1)
		for ; n > 0 && err == nil; n-- {
			var kind int64
			kind, err = r.values.Below(256, scan.Int32, "CELL_TYPES")
			r.cells[gridSection].kinds = grow.Append(r.cells[gridSection].kinds, uint32(kind))
		}
		return err
	case "point_data":
		return r.beginSection(words, &r.pointData, len(r.points))
	case "cell_data":
		return r.beginSection(words, &r.cellData, r.cellCount())
	case "field":
		return r.field(words)
	}
	return r.attribute(words)
}

func (r *reader) readPoints(words []string) error {
	n, err := r.count(words, 1)
	if err != nil {
		return err
	}
	if n > limit.Vertices {
		return r.values.Wrap(limit.ErrVertices)
	}
	if r.points != nil {
		return r.values.Errorf("POINTS is given twice")
	}
	t, err := r.numberType(words, 2)
	if err != nil {
		return err
	}
	r.points, r.pointType, r.components = []geom.Vec3{}, t, 3
	for range n {
		var xyz [3]float64
		if err := r.values.Numbers(t, xyz[:], "POINTS"); err != nil {
			return err
		}
		p := geom.FromArray(xyz)
		if !p.IsFinite() {
			return r.values.Errorf("the point (%v, %v, %v) is not finite", p.X, p.Y, p.Z)
		}
		r.points = grow.Append(r.points, p)
	}
	return nil
}

package trk_test

import (
	"encoding/binary"
	"maps"
	"math"
	"testing"

	"github.com/graze/graze/format"
	"github.com/graze/graze/format/internal/formattest"
	"github.com/graze/graze/geom"
)

// Offsets in the header.
const (
	dimensions, voxelSize, scalars, scalarNames, properties, propertyNames = 6, 12, 36, 38, 238, 240
	matrix, voxelOrder, count, version, size, body                         = 440, 948, 988, 992, 996, 1000
)

// file has one streamline of two points, with three scalars and one property.
func file(order binary.ByteOrder, changes map[int]any) string {
	fields := map[int]any{
		0: []byte("TRACK"), dimensions: []int16{10, 20, 30}, voxelSize: []float32{1, 2, 4},
		scalars: int16(3), scalarNames: []byte("uv\x002"), scalarNames + 20: []byte("fa"),
		properties: int16(1), propertyNames: []byte("width"),
		matrix:     []float32{1, 0, 0, 100, 0, 2, 0, 200, 0, 0, 4, 300, 0, 0, 0, 1},
		voxelOrder: []byte("RAS"), count: int32(1), version: int32(2), size: int32(1000),
		body: int32(2), body + 4: []float32{0.5, 1, 2, 0, 0, 0.25, 1.5, 5, 14, 0, 0, 0.75, 9},
	}
	maps.Copy(fields, changes)
	data := make([]byte, body+4+13*4)
	for offset, value := range fields {
		if _, err := binary.Encode(data[offset:], order, value); err != nil {
			panic(err)
		}
	}
	return string(data)
}

// The points are the centres of the voxels (0, 0, 0) and (1, 2, 3).
func TestCoordinates(t *testing.T) {
	for want, changes := range map[string]map[int]any{
		"/: 100 200 300, 101 204 312 @0": nil,
		"/: 109 238 300, 108 234 312 @0": {voxelOrder: []byte("lps")},
		"/: 100 200 300, 102 202 312 @0": {voxelOrder: []byte("ARS")},
		"/: 100 200 300, 102 206 304 @0": {voxelOrder: []byte("ASR")},
		"/: 0 0 0, 1 2 3 @0":             {version: int32(1), count: int32(0)},
		"/: 9 19 0, 8 17 3 @0":           {matrix: make([]float32, 16), voxelOrder: make([]byte, 3)},
		"/: 0 0 0, -1 2 3 @0":            {matrix: []float32{0: -1, 5: 1, 10: 1, 15: 1}, voxelOrder: []byte("LAS")},
	} {
		for _, order := range []binary.ByteOrder{binary.LittleEndian, binary.BigEndian} {
			formattest.Expect(t, formattest.Read(t, "-", file(order, changes), format.ReadOptions{}), want)
		}
	}
}

// Where the voxel order is the one that nibabel finds in the matrix, the matrix alone places the points.
func TestObliqueMatrices(t *testing.T) {
	for order, m := range map[string][]float32{
		"LSA": {-0.71, -0.21, 0.71, 0, 0.4, -0.64, 0.48, 0, 0.39, 0.61, 0.41, 0, 0, 0, 0, 1}, // sheared
		"RAS": {0.66, -0.75, 0, 0, 0.57, 0.5, -0.65, 0, 0.49, 0.43, 0.76, 0, 0, 0, 0, 1},     // as its older versions match axes
		"ALS": {0.66, -0.75, 0, 0, 0.57, 0.5, -0.65, 0, 0.49, 0.43, 0.76, 0, 0, 0, 0, 1},     // and its newer
	} {
		got := formattest.Read(t, "-", file(binary.LittleEndian, map[int]any{matrix: m, voxelOrder: []byte(order)}), format.ReadOptions{}).Vertices[1]
		want := geom.RowMajor([16]float32(m)).Point(geom.Vec3{X: 1, Y: 2, Z: 3})
		if got.Sub(want).Len() > 1e-12 {
			t.Errorf("%s: got %v, want %v", order, got, want)
		}
	}
}

func TestRadii(t *testing.T) {
	content := file(binary.LittleEndian, nil)
	formattest.Expect(t, formattest.Read(t, "a.trk", content, format.ReadOptions{TubeField: "FA"}), "/: 100 200 300 r0.25, 101 204 312 r0.75 @0")
	formattest.Expect(t, formattest.Read(t, "a.trk", content, format.ReadOptions{TubeField: "width"}), "/: 100 200 300 r9, 101 204 312 r9 @0")
}

func TestRefusals(t *testing.T) {
	for want, changes := range map[string]map[int]any{
		"offset 1056: the file ends after 1 of its 2147483647": {count: int32(math.MaxInt32)},
		"offset 1056: the file ends inside a streamline":       {body: int32(math.MaxInt32)},
		"offset 1000: streamline 0 has -2 points":              {body: int32(-2)},
		"offset 1028: the point (NaN":                          {body + 4: []float32{6: float32(math.NaN())}},
		"voxel size":                                           {voxelSize: []float32{1, 0, 1}},
		"does not name three axes":                             {voxelOrder: []byte("RLS")},
		"singular":                                             {matrix: []float32{15: 1}},
		"-1 scalars":                                           {scalars: int16(-1)},
		"version 9":                                            {version: int32(9)},
	} {
		formattest.Refuse(t, "a.trk", file(binary.LittleEndian, changes), format.ReadOptions{}, want)
	}
}

func TestTruncated(t *testing.T) {
	content := file(binary.LittleEndian, nil)
	formattest.Truncate(t, "a.trk", content, len(content)-1)
}

func FuzzRead(f *testing.F) {
	formattest.Fuzz(f, format.ReadOptions{Format: "trk", TubeField: "fa"}, file(binary.LittleEndian, nil), file(binary.BigEndian, nil))
}

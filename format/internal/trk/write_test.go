package trk_test

import (
	"encoding/binary"
	"math"
	"testing"

	"github.com/graze/graze/format"
	"github.com/graze/graze/format/internal/formattest"
	"github.com/graze/graze/format/model"
)

func TestScalarsAndPropertiesBecomeColumns(t *testing.T) {
	m := formattest.Read(t, "-", file(binary.BigEndian, map[int]any{scalarNames + 20: []byte{0, 0}}), format.ReadOptions{})
	formattest.ExpectColumns(t, m, "record width: 9.0", "vertex uv[0]: 0.0 0.0", "vertex uv[1]: 0.0 0.0", "vertex scalar_2: 0.25 0.75")
	if m.Unit != model.Millimetre {
		t.Errorf("got the unit %v", m.Unit)
	}
}

func TestFilesSurvive(t *testing.T) {
	oblique := []float32{-0.71, -0.21, 0.71, 3.3, 0.4, -0.64, 0.48, 0.1, 0.39, 0.61, 0.41, -90, 0, 0, 0, 1}
	for _, changes := range []map[int]any{
		nil,
		{voxelOrder: []byte("ASL"), 600: []byte("reserved")},
		{matrix: oblique, voxelSize: []float32{0.7, 1.1, 3}, body + 4: []float32{0, 0.1, 77.7, 12: 0}},
		{version: int32(1)},
	} {
		formattest.Survives(t, "a.trk", file(binary.LittleEndian, changes))
	}
}

func TestOtherFormatsGetAnImageThatHoldsThem(t *testing.T) {
	m := formattest.Read(t, "a.swc", "1 0 -5000 2.5 0 4 -1\n2 0 100 0 0.25 2 1\n", format.ReadOptions{})
	content, _ := formattest.Write(t, "a.trk", m)
	again := formattest.Read(t, "-", content, format.ReadOptions{})
	formattest.Expect(t, again, "/: -5000 2.5 0, 100 0 0.25 @0")
	formattest.ExpectColumns(t, again, "record type: 0.0", "vertex radius: 4.0 2.0")

	float := func(offset int) float32 {
		return math.Float32frombits(binary.LittleEndian.Uint32([]byte(content[offset:])))
	}
	extent := float32(binary.LittleEndian.Uint16([]byte(content[dimensions:]))) * float(voxelSize)
	if first, last := float(body+4), float(body+20); first <= 0 || last >= extent || again.Warnings != nil {
		t.Errorf("x runs from %v to %v in an image of %v mm; warnings %q", first, last, extent, again.Warnings)
	}
}

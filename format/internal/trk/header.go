package trk

import (
	"encoding/binary"
	"errors"
	"fmt"
	"math"
	"strconv"
	"strings"

	"github.com/graze/graze/format/internal/scan"
	"github.com/graze/graze/format/model"
	"github.com/graze/graze/geom"
)

const (
	signature  = "TRACK"
	headerSize = 1000
	maxValues  = 4096 // scalars of a point, or properties of a streamline
)

// stored is the header as it lies in the file.
type stored struct {
	Signature     [6]byte
	Dimensions    [3]int16
	VoxelSize     [3]float32 // in mm
	_             [12]byte
	Scalars       int16
	ScalarNames   [10][20]byte
	Properties    int16
	PropertyNames [10][20]byte
	VoxelToRAS    [4][4]float32 // by rows; all 0 if not recorded
	_             [444]byte
	VoxelOrder    [4]byte
	_             [36]byte
	Count         int32 // 0 if not recorded
	Version       int32
	Size          int32
}

type header struct {
	stored
	order binary.ByteOrder
	// The matrix takes as its voxel axis i the file's axis from[i], mirrored if flip[i].
	from [3]int
	flip [3]bool
}

func readHeader(data *scan.Binary, b *model.Builder) (*header, error) {
	record, err := data.Take(headerSize, "the header")
	if err != nil {
		return nil, err
	}
	h := &header{order: binary.LittleEndian}
	if h.order.Uint32(record[headerSize-4:]) != headerSize {
		h.order = binary.BigEndian
	}
	if _, err := binary.Decode(record, h.order, &h.stored); err != nil {
		return nil, data.Wrap(err)
	}
	if err := h.check(); err != nil {
		return nil, data.Wrap(err)
	}
	if h.Version == 1 || h.VoxelToRAS[3][3] == 0 {
		b.Warn("the header has no voxel-to-RAS matrix, so the identity is assumed")
		h.VoxelToRAS = [4][4]float32{{0: 1}, {1: 1}, {2: 1}, {3: 1}}
	}
	voxelOrder, _, _ := strings.Cut(string(h.VoxelOrder[:3]), "\x00")
	if voxelOrder == "" {
		b.Warn("the header has no voxel order, so TrackVis's default, LPS, is assumed")
		voxelOrder = "LPS"
	}
	return h, data.Wrap(h.orient(strings.ToUpper(voxelOrder)))
}

func (h *header) check() error {
	switch {
	case string(h.Signature[:len(signature)]) != signature:
		return errors.New("a TRK file starts with " + signature)
	case h.Size != headerSize:
		return fmt.Errorf("the header does not end with its size, %d", headerSize)
	case h.Version < 1 || h.Version > 3:
		return fmt.Errorf("TRK version %d is not supported", h.Version)
	case min(h.Scalars, h.Properties) < 0 || max(h.Scalars, h.Properties) > maxValues:
		return fmt.Errorf("there are %d scalars and %d properties, and each must be from 0 to %d", h.Scalars, h.Properties, maxValues)
	}
	for _, size := range h.VoxelSize {
		if size == 0 || !(math.Abs(float64(size)) <= math.MaxFloat32) {
			return fmt.Errorf("the voxel size %v is zero or not finite", h.VoxelSize)
		}
	}
	return nil
}

// toRAS converts a stored point, in mm from the corner of the first voxel.
func (h *header) toRAS(p geom.Vec3) geom.Vec3 {
	mm := [3]float64{p.X, p.Y, p.Z}
	var voxel, world [3]float64
	for i, axis := range h.from {
		voxel[i] = mm[axis]/float64(h.VoxelSize[axis]) - 0.5 // the matrix maps centres
		if h.flip[i] {
			voxel[i] = float64(h.Dimensions[i]) - 1 - voxel[i]
		}
	}
	for i := range world {
		row := &h.VoxelToRAS[i]
		world[i] = float64(row[3])
		for j, v := range voxel {
			world[i] += float64(float64(row[j]) * v)
		}
	}
	return geom.Vec3{X: world[0], Y: world[1], Z: world[2]}
}

// find returns the position of a named value among count, or -1. A name may be
// followed by a zero byte and the number of values that it covers.
func find(wanted string, names [10][20]byte, count int16) int {
	position := 0
	for _, field := range names {
		name, suffix, _ := strings.Cut(strings.TrimRight(string(field[:]), "\x00"), "\x00")
		if name != "" && strings.EqualFold(name, wanted) && position < int(count) {
			return position
		}
		width, _ := strconv.Atoi(suffix)
		position += min(max(width, 1), maxValues)
	}
	return -1
}

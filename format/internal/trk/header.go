package trk

import (
	"encoding/binary"
	"errors"
	"fmt"
	"math"
	"strconv"
	"strings"

	"github.com/graze/graze/format/internal/codec"
	"github.com/graze/graze/format/internal/indexed"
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
	Origin        [3]float32 // unused
	Scalars       int16
	ScalarNames   nameTable
	Properties    int16
	PropertyNames nameTable
	VoxelToRAS    [4][4]float32 // by rows; all 0 if not recorded
	Reserved      [444]byte
	VoxelOrder    [4]byte
	Padding       [4]byte
	Orientation   [6]float32 // of the image, for display
	Switches      [8]byte
	Count         int32 // 0 if not recorded
	Version       int32
	Size          int32
}

type header struct {
	stored
	order    binary.ByteOrder
	matrix   [4][4]float32 // VoxelToRAS, or what is assumed in its place
	warnings []string
	// The matrix takes as its voxel axis i the file's axis from[i], mirrored if flip[i].
	from [3]int
	flip [3]bool
}

// headerField is the metadata that holds the header, in base64.
const headerField = "trk.header"

func parseHeader(record []byte) (*header, error) {
	h := &header{order: binary.LittleEndian}
	if len(record) == headerSize && h.order.Uint32(record[headerSize-4:]) != headerSize {
		h.order = binary.BigEndian
	}
	if _, err := binary.Decode(record, h.order, &h.stored); err != nil {
		return nil, err
	}
	return h, h.interpret()
}

// interpret works out how the stored header places points.
func (h *header) interpret() error {
	if err := h.check(); err != nil {
		return err
	}
	h.matrix = h.VoxelToRAS
	if h.Version == 1 || h.VoxelToRAS[3][3] == 0 {
		h.warnings = append(h.warnings, "the header has no voxel-to-RAS matrix, so the identity is assumed")
		h.matrix = [4][4]float32{{0: 1}, {1: 1}, {2: 1}, {3: 1}}
	}
	voxelOrder, _, _ := strings.Cut(string(h.VoxelOrder[:3]), "\x00")
	if voxelOrder == "" {
		h.warnings = append(h.warnings, "the header has no voxel order, so TrackVis's default, LPS, is assumed")
		voxelOrder = "LPS"
	}
	return h.orient(strings.ToUpper(voxelOrder))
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
		row := &h.matrix[i]
		world[i] = float64(row[3])
		for j, v := range voxel {
			world[i] += float64(float64(row[j]) * v)
		}
	}
	return geom.Vec3{X: world[0], Y: world[1], Z: world[2]}
}

// A nameTable names scalars or properties. A name may be followed by a zero byte
// and the number of values that it covers.
type nameTable [10][20]byte

// columns returns a column for each of count values. Those without a name get the fallback and their number.
func (t *nameTable) columns(count int16, fallback string) (columns []*model.Column) {
	add := func(name string) {
		if name == "" {
			name = fallback + strconv.Itoa(len(columns))
		}
		if len(columns) < int(count) {
			columns = append(columns, &model.Column{Name: name})
		}
	}
	for _, field := range t {
		name, suffix, _ := strings.Cut(strings.TrimRight(scan.Text(field[:]), "\x00"), "\x00")
		width, _ := strconv.Atoi(suffix)
		width = min(max(width, 1), maxValues)
		for i := range width {
			add(codec.ComponentName(name, i, width))
		}
	}
	for len(columns) < int(count) {
		add("")
	}
	indexed.Distinguish(columns)
	return columns
}

func (h *header) scalars() []*model.Column { return h.ScalarNames.columns(h.Scalars, "scalar_") }

func (h *header) properties() []*model.Column {
	return h.PropertyNames.columns(h.Properties, "property_")
}

package trk

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/graze/graze/geom"
)

// letters names the directions of the world: an axis times 2, plus 1 if positive.
const letters = "LRPAIS"

// orient reconciles the voxel order with the one the matrix implies. The
// format leaves this open, and nibabel's reading is the one in common use.
func (h *header) orient(voxelOrder string) error {
	axes, err := h.rotation()
	if err != nil {
		return err
	}
	// Older nibabel lets the axes choose in turn, and newer the best aligned first.
	// They differ only near 45 degrees, and a file that fits the older was written for it.
	turns := []int{0, 1, 2}
	implied := directions(axes, turns)
	if implied != voxelOrder {
		alignment := func(i int) float64 { return max(math.Abs(axes[i].X), math.Abs(axes[i].Y), math.Abs(axes[i].Z)) }
		slices.SortStableFunc(turns, func(i, j int) int { return cmp.Compare(alignment(j), alignment(i)) })
		implied = directions(axes, turns)
	}
	seen := 0
	for i := range len(voxelOrder) {
		direction := strings.IndexByte(letters, voxelOrder[i])
		for j := range len(implied) {
			other := strings.IndexByte(letters, implied[j])
			if direction >= 0 && other/2 == direction/2 {
				h.from[i], h.flip[i] = j, other != direction
				seen |= 1 << j
			}
		}
	}
	if seen != 0b111 {
		return fmt.Errorf("the voxel order %q does not name three axes", voxelOrder)
	}
	return nil
}

// rotation returns the voxel axes without scale and shear: the orthogonal factor
// of the polar decomposition. Averaging a matrix with its inverse transpose converges to it.
func (h *header) rotation() (axes [3]geom.Vec3, err error) {
	m := &h.matrix
	for i := range axes {
		axes[i] = geom.FromArray([3]float32{m[0][i], m[1][i], m[2][i]}).Unit()
	}
	for range 64 { // a step at least halves the error
		cofactors := [3]geom.Vec3{axes[1].Cross(axes[2]), axes[2].Cross(axes[0]), axes[0].Cross(axes[1])}
		determinant := axes[0].Dot(cofactors[0])
		if !(math.Abs(determinant) > 0) {
			return axes, errors.New("the voxel-to-RAS matrix is singular or not finite")
		}
		for i := range axes {
			axes[i] = axes[i].Add(cofactors[i].Scale(1 / determinant)).Scale(0.5)
		}
	}
	return axes, nil
}

// directions returns a letter for each axis. In its turn, each takes the nearest world axis that is left.
func directions(axes [3]geom.Vec3, turns []int) string {
	var chosen [3]byte
	left := []int{0, 1, 2}
	for _, i := range turns {
		cosines := [3]float64{axes[i].X, axes[i].Y, axes[i].Z}
		world := slices.MaxFunc(left, func(a, b int) int { return cmp.Compare(math.Abs(cosines[a]), math.Abs(cosines[b])) })
		left = slices.DeleteFunc(left, func(a int) bool { return a == world })
		chosen[i] = letters[2*world]
		if cosines[world] > 0 {
			chosen[i] = letters[2*world+1]
		}
	}
	return string(chosen[:])
}

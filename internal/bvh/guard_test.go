//go:build linux || darwin

package bvh

import (
	"math/rand/v2"
	"os"
	"testing"
	"unsafe"

	"golang.org/x/sys/unix"

	"github.com/graze/graze/geom"
	"github.com/graze/graze/internal/workload"
)

// TestGuardPages puts runs of every length against unreadable pages, so that a
// load of one byte too many faults.
func TestGuardPages(t *testing.T) {
	size := os.Getpagesize()
	memory, err := unix.Mmap(-1, 0, 3*size, unix.PROT_NONE, unix.MAP_ANON|unix.MAP_PRIVATE)
	if err != nil {
		t.Fatal(err)
	}
	defer unix.Munmap(memory) //nolint:errcheck // the test is over
	page := memory[size : 2*size]
	if err := unix.Mprotect(page, unix.PROT_READ|unix.PROT_WRITE); err != nil {
		t.Fatal(err)
	}

	frame, stroke := cubeFrame(1), workload.Stroke(rand.New(rand.NewPCG(1, 1)))
	for i := range 2 * lanes * (Overread + 1) {
		vertices, spare := 1+i%(2*lanes), i/(2*lanes)
		lines := map[int][]geom.Vec3{}
		var batches [][]Leaf
		// One line starts the page. The other ends it, with or without capacity to spare.
		for owner, offset := range []int{0, size - (vertices+spare)*int(unsafe.Sizeof(geom.Vec3{}))} {
			lines[owner] = unsafe.Slice((*geom.Vec3)(unsafe.Pointer(&page[offset])), vertices+spare)[:vertices]
			copy(lines[owner], stroke)
			batches = append(batches, leavesOf(&frame, owner, lines[owner]))
		}
		tree := Build(frame, nil, batches...)
		checkWalks(t, &tree, refsOf(lines))
	}
}

//go:build (amd64 || arm64) && !purego

package bvh

import (
	"runtime"

	"golang.org/x/sys/cpu"
)

//go:generate go run -C ../../tools ./asmgen

func vectorPath() Path {
	switch x := &cpu.X86; {
	case runtime.GOARCH == "arm64":
		return NEON
	case x.HasAVX2 && x.HasFMA && x.HasBMI1 && x.HasBMI2:
		return AVX2
	}
	return Portable
}

// fill sets the positions and the bins.
func (b *binning) fill(items []item) {
	if vector {
		fillBins(b, &items[0], &items[len(items)-1])
	} else {
		b.fillPortable(items)
	}
}

// run goes on until the loop has enough records to pause, or is finished.
func (w *Walker) run() {
	loop := w.loop
	if !vector {
		loop = exhaustive
	}
	switch loop {
	case plainPoint:
		plainPointLoop(&w.walk)
	case plainCast:
		plainCastLoop(&w.walk)
	case plainPick:
		plainPickLoop(&w.walk)
	case generalPoint:
		generalPointLoop(&w.walk)
	case generalSegment:
		generalSegmentLoop(&w.walk)
	case generalCast:
		generalCastLoop(&w.walk)
	case generalPick:
		generalPickLoop(&w.walk)
	default:
		w.runPortable()
	}
}

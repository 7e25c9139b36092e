//go:build (!amd64 && !arm64) || purego

package bvh

import (
	"github.com/graze/graze/geom"
	"github.com/graze/graze/internal/lens"
)

func vectorPath() Path { return Portable }

func (b *binning) fill(items []item) { b.fillPortable(items) }

// run goes on until the loop has records, or is finished.
func (w *Walker) run() { w.runPortable() }

// Without a vector path no Shortcut calls these.

func nearestShortcut(*Shortcut, *Shortlist, *geom.Vec3) {}
func castShortcut(*Shortcut, *Shortlist, *geom.Ray)     {}
func pickShortcut(*Shortcut, *Shortlist, *lens.Fan)     {}

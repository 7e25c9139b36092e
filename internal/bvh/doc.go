// Package bvh is graze's index: a persistent, 8-wide bounding volume hierarchy
// over packets of segments, triangles or points. It knows those, and not scenes.
//
// The index never answers a query. A [Walker] yields, roughly best first, every
// primitive that could beat the caller's [Limit]; the caller measures it in
// float64 and tightens the limit. All float32 arithmetic here computes bounds,
// so rounding costs a visit and never a result.
//
//	margin.go     why that is so
//	box.go        float32 boxes
//	frame*.go     a tree's coordinates, and how they are chosen
//	leaf.go       cutting polylines into leaves
//	packet*.go    eight leaves on a 16-bit grid
//	node.go       eight boxes; tree.go holds the roots
//	build*.go     bulk build: binary splits by area, then a cost-optimal collapse
//	update.go     copy-on-write insertion and removal
//	probe.go      a query in the world; transform.go places a tree there
//	query*.go     a probe in float32, as the loops take it
//	walk.go       the resumable traversal
//	shortcut.go   the commonest probes, in one call
//	portable*.go  the loop and its bounds in Go
//	loops*        the same in assembly, from tools/asmgen; path*.go chooses
//	visit.go      traversal under a caller's own box test
//	subtree.go    a tree opened piece by piece, for a search of two at once
package bvh

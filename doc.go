// Package graze finds what is under a cursor, near a point, in the way of a
// ray, inside a lasso or too close to another line, among 3D polylines, points
// and the triangle meshes that hide them.
//
// Put each [Geometry] in a [Scene] as a [Shape], then ask:
//
//	[Scene.Pick]      what is under this pixel
//	[Scene.Nearest]   what is closest to this point
//	[Scene.Cast]      what this ray meets first
//	[Scene.Sweep]     what stops this moving capsule
//	[Scene.Select]    what is in this box, lasso, brush stroke or sphere
//	[Scene.Snap]      where this cursor should land
//	[Scene.Clash]     where lines, points and meshes come too close
//	[Scene.Closest]   the least gap between two sets of shapes
//	[Scene.Deviation] how far two sets of lines are from being the same
//
// # Exactness
//
// Every query returns what a linear scan with the float64 kernels of package
// geom would, bit for bit and on every processor. Limits are inclusive. Ties go
// to the shape added first, then the lower line, then the lower segment.
//
// # Conventions
//
// Distances are in world units and between surfaces: the distance between
// centre lines less the radii, so negative on overlap. Pixels are the camera's
// logical pixels. The zero value of every options struct is valid.
//
// A query with one result allocates nothing. One with a list of results appends
// to its first argument. A query whose arguments mean nothing (NaN, infinite
// coordinates, a negative radius, a zero direction or plane normal) finds
// nothing, or returns an error if it can. No *Scene that a method is called on
// may be nil; a nil camera sees nothing.
//
// # Concurrency
//
// A [Scene] serves any number of readers or one editor. A [Geometry] and a [Region]
// are immutable. All other types are plain values, safe to copy and to read
// concurrently; copies share their slices, pointers, functions and tags.
package graze

// The files, by family:
//
//	geometry*  immutable lines, points and meshes, and how their vertices are stored
//	scene*     shapes, their hierarchy, and edits
//	index*     the scene's side of internal/bvh: leaves, builds, and the one search
//	query*     what all queries share: candidates, filters, hits, ranking, limits
//	nearest*, cast*, sweep*, pick*, snap*, select*, clash*, closest*,
//	solid*, deviation*
//	           a query each: its API in the bare name, its parts beside it

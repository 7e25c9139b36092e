// Package private lets the readers and writers reach parts of package model that
// are no part of its API, because they change with the formats.
package private

// Package model sets these to its functions of the same names, and package codec
// gives them their types. This package cannot, because model imports it.
var (
	Extras        any
	SetExtra      any
	Edited        any
	FilePath      any
	ConvertWithin any
)

// These are further model.Marks, with which a chain is written as the edges that were read.
const (
	// Edge is a vertex that ends a segment which the file lists on its own.
	Edge = 1 << 3
	// Backward goes with Edge where the file's edge runs the other way.
	Backward = 1 << 4
)

//go:build !wasm

package bvh

// These are min and max, which WebAssembly needs in another form.

func lesser(a, b float32) float32  { return min(a, b) }
func greater(a, b float32) float32 { return max(a, b) }

package bvh

// In WebAssembly, Go calls its runtime for the min or max of floats, and takes every
// jump through a table. These need neither a call nor a jump. They return a where
// the two are equal or either is NaN.

func lesser(a, b float32) float32 {
	pair := [2]float32{a, b}
	return pair[bit(b < a)&1]
}

func greater(a, b float32) float32 {
	pair := [2]float32{a, b}
	return pair[bit(b > a)&1]
}

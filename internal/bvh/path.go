package bvh

// A Path is an implementation of the loops.
type Path string

// The paths.
const (
	AVX2     Path = "avx2"
	NEON     Path = "neon"
	Portable Path = "portable"
)

// vector says whether walks use the generated loops.
var vector = vectorPath() != Portable

// Paths returns those that this processor and build can run, fastest first.
// Walks use the first.
func Paths() []Path {
	if vectorPath() == Portable {
		return []Path{Portable}
	}
	return []Path{vectorPath(), Portable}
}

// Force makes later walks use one of [Paths], until restore is called. It is
// for tests and benchmarks, and must not run beside any walk.
func Force(p Path) (restore func()) {
	vector = p != Portable
	return func() { vector = vectorPath() != Portable }
}

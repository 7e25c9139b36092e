//go:build (!amd64 && !arm64) || purego

package bvh

func vectorPath() Path { return Portable }

// run goes on until the loop has records, or is finished.
func (w *Walker) run() { w.runPortable() }

//go:build wasip1

// Wasm is the WebAssembly half of the JavaScript package: one scene, and an
// exported function for each of its methods. Their Go names are exported too, or
// a linter would take them for unused.
//
// JavaScript writes a method's arguments into the request, a row of float64s,
// and calls the export, which returns the address of the reply. The order of the
// numbers is the whole protocol, so each reader here has a writer of the same name
// in ../src. JavaScript checks the types of arguments; the library checks the rest.
package main

import (
	"runtime"
	"unsafe"

	"github.com/graze/graze"
	"github.com/graze/graze/geom"
)

var (
	scene   graze.Scene
	request []float64
	reply   []float64
)

func main() {}

// Resize gives the request room for count numbers, keeps what fits, and returns its address.
//
//go:wasmexport resize
func Resize(count int32) *float64 {
	resized := make([]float64, count)
	copy(resized, request)
	request = resized
	return &request[0]
}

// GrowHeap makes room in one step. Go would take many small ones, and at each the
// JavaScript engine may collect its own garbage, which can cost more than the build.
//
//go:wasmexport growHeap
func GrowHeap(bytes int32) {
	runtime.KeepAlive(make([]byte, bytes))
	runtime.GC()
}

// arguments reads the request from its start.
type arguments struct{ next int }

func (a *arguments) number() float64 {
	a.next++
	return request[a.next-1]
}

func (a *arguments) numbers(count int) []float64 {
	a.next += count
	return request[a.next-count : a.next]
}

func (a *arguments) integer() int    { return int(a.number()) }
func (a *arguments) flag() bool      { return a.number() != 0 }
func (a *arguments) id() graze.ID    { return graze.ID(a.number()) }
func (a *arguments) list() []float64 { return a.numbers(a.integer()) }

func (a *arguments) vector() geom.Vec3 { return geom.FromArray([3]float64(a.numbers(3))) }
func (a *arguments) matrix() geom.Mat4 { return geom.Mat4(a.numbers(16)) }

// vectors reads a list of x, y and z in place.
func (a *arguments) vectors() []geom.Vec3 {
	list := a.list()
	return unsafe.Slice((*geom.Vec3)(unsafe.Pointer(unsafe.SliceData(list))), len(list)/3)
}

// begin starts a reply. Its first number counts the results that follow or, if
// negative, the bytes of an error's text.
func begin(count int) { reply = append(reply[:0], float64(count)) }

func put(numbers ...float64) { reply = append(reply, numbers...) }

func putVector(v geom.Vec3) { put(v.X, v.Y, v.Z) }

// finish returns the reply, or one that holds the error if there is one.
func finish(err error) *float64 {
	if err != nil {
		text := []byte(err.Error())
		begin(-len(text))
		for _, code := range text {
			put(float64(code))
		}
	}
	return &reply[0]
}

// done returns a reply without results.
func done(err error) *float64 {
	begin(0)
	return finish(err)
}

// one returns the reply of a query that has one result or none.
func one[T any](result T, found bool, write func(T)) *float64 {
	if !found {
		return done(nil)
	}
	begin(1)
	write(result)
	return finish(nil)
}

// all returns the reply of a query that has a list of results.
func all[T any](results []T, write func(T)) *float64 {
	begin(len(results))
	for _, result := range results {
		write(result)
	}
	return finish(nil)
}

package main

import (
	"encoding/binary"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"unsafe"
)

// A harness is a peer's process, holding one scene. peers/harness.h describes
// what is said to it.
type harness struct {
	process *exec.Cmd
	in      io.WriteCloser
	out     io.Reader
	// err is the first failure. After it every reply is zeros.
	err error
}

func startHarness(program string, s *scene) (*harness, error) {
	h := &harness{process: exec.Command(program)}
	h.process.Stderr = os.Stderr
	var err error
	h.in, err = h.process.StdinPipe()
	if err != nil {
		return nil, err
	}
	h.out, err = h.process.StdoutPipe()
	if err != nil {
		return nil, err
	}
	if err := h.process.Start(); err != nil {
		return nil, err
	}
	vertices, segments := s.flatten()
	toWindow := s.toWindow()
	for _, array := range [][]byte{
		raw(vertices), raw(segments), raw(s.indices), raw(s.points),
		raw(s.scattered.rays), raw(s.aimed.rays), raw(s.scattered.cursors), raw(toWindow[:]),
		raw(capsulePoses), raw(turnedPoses), raw(raisedPoses(s)), raw(nudgedPoses),
	} {
		h.send(binary.NativeEndian.AppendUint64(nil, uint64(len(array))))
		h.send(array)
	}
	return h, nil
}

func raw[T any](array []T) []byte {
	return unsafe.Slice((*byte)(unsafe.Pointer(unsafe.SliceData(array))), len(array)*int(unsafe.Sizeof(array[0])))
}

func (h *harness) fail(err error) {
	if h.err == nil && err != nil {
		h.err = fmt.Errorf("the harness for %s stopped: %w", filepath.Base(h.process.Path), err)
	}
}

func (h *harness) send(data []byte) {
	_, err := h.in.Write(data)
	h.fail(err)
}

// call sends a command whose reply has n numbers.
func (h *harness) call(n int, command string) []float64 {
	reply := make([]float64, n)
	h.send([]byte(command + "\n"))
	var size uint64
	if h.err == nil {
		h.fail(binary.Read(h.out, binary.NativeEndian, &size))
	}
	if size != uint64(8*n) {
		h.fail(fmt.Errorf("%q got a reply of %d bytes, not %d", command, size, 8*n))
	}
	if h.err == nil {
		h.fail(binary.Read(h.out, binary.NativeEndian, reply))
	}
	return reply
}

func (h *harness) build(settings string) (seconds float64) { return h.call(1, "build "+settings)[0] }

func (h *harness) time(queries int) (seconds float64) {
	return h.call(2, fmt.Sprint("time ", queries))[0]
}

func (h *harness) answers(queries int) []float64 {
	return h.call(queries, fmt.Sprint("answer ", queries))
}

func (h *harness) close() error {
	h.fail(h.in.Close())
	h.fail(h.process.Wait())
	return h.err
}

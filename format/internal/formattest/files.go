package formattest

import (
	"archive/zip"
	"bytes"
	"encoding/binary"
	"fmt"
	"io"
	"runtime"
	"slices"
	"strings"
	"testing"

	"github.com/graze/graze/format"
	"github.com/graze/graze/format/model"
)

// Pack joins strings, and values of fixed size in little-endian order.
func Pack(values ...any) string {
	var data []byte
	for _, value := range values {
		if text, ok := value.(string); ok {
			value = []byte(text)
		}
		var err error
		data, err = binary.Append(data, binary.LittleEndian, value)
		if err != nil {
			panic(err)
		}
	}
	return string(data)
}

// Zip returns an archive of files, each given as a name and a content. It packs none, which is quick.
func Zip(t testing.TB, files ...string) string {
	t.Helper()
	var archive strings.Builder
	w := zip.NewWriter(&archive)
	for file := range slices.Chunk(files, 2) {
		member, err := w.CreateHeader(&zip.FileHeader{Name: file[0]})
		if err == nil {
			_, err = io.WriteString(member, file[1])
		}
		if err != nil {
			t.Fatal(err)
		}
	}
	if err := w.Close(); err != nil {
		t.Fatal(err)
	}
	return archive.String()
}

// Scaling reads files of one and of ten million vertices. Its figures are per
// vertex, so they stay level if time and memory are linear.
func Scaling(b *testing.B, name string, file func(vertices int) []byte) {
	for _, n := range []int{1e6, 1e7} {
		b.Run(fmt.Sprint(n), func(b *testing.B) {
			content := file(n)
			var before, after runtime.MemStats
			var m *model.Model
			var err error
			runtime.GC()
			runtime.ReadMemStats(&before)
			for b.Loop() {
				m, err = format.Read(b.Context(), bytes.NewReader(content), name, format.ReadOptions{Raw: true})
				if err != nil || len(m.Vertices) != n {
					b.Fatal("not all vertices are read: ", err)
				}
			}
			runtime.GC()
			runtime.ReadMemStats(&after)
			b.ReportMetric(float64(b.Elapsed().Nanoseconds())/float64(b.N*n), "ns/vertex")
			b.ReportMetric(float64(after.TotalAlloc-before.TotalAlloc)/float64(b.N*n), "allocated-B/vertex")
			b.ReportMetric(float64(after.HeapAlloc-before.HeapAlloc)/float64(len(m.Vertices)), "kept-B/vertex")
			runtime.KeepAlive(content)
			runtime.KeepAlive(m)
		})
	}
}

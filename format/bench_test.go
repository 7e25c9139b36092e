package format_test

import (
	"bytes"
	"encoding/binary"
	"fmt"
	"math/rand/v2"
	"path"
	"runtime"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/graze/graze/format"
	"github.com/graze/graze/format/internal/formattest"
	"github.com/graze/graze/format/model"
)

// wires returns an OBJ file of random polylines of 100 segments, with six decimals
// as most programs write. A soup has one statement for each segment.
func wires(segments int, soup bool) []byte {
	random := rand.New(rand.NewPCG(1, 2))
	var file []byte
	for first := 1; segments > 0; first, segments = first+101, segments-100 {
		for range 101 {
			file = fmt.Appendf(file, "v %f %f %f\n", random.Float64(), random.Float64(), random.Float64())
		}
		for i := first; i < first+100; i++ {
			if soup || i == first {
				file = fmt.Appendf(file, "l %d", i)
			}
			file = fmt.Appendf(file, " %d", i+1)
			if soup || i == first+99 {
				file = append(file, '\n')
			}
		}
	}
	return file
}

// BenchmarkOBJ reports the time to read a file over the time that
// strconv.ParseFloat needs for its numbers, already split.
func BenchmarkOBJ(b *testing.B) {
	for _, soup := range []bool{false, true} {
		b.Run(fmt.Sprint("soup=", soup), func(b *testing.B) {
			file := wires(1_000_000, soup)
			numbers := slices.DeleteFunc(strings.Fields(string(file)), func(field string) bool { return field == "v" || field == "l" })
			var parsing, reading time.Duration
			for b.Loop() {
				start := time.Now()
				for _, number := range numbers {
					if _, err := strconv.ParseFloat(number, 64); err != nil {
						b.Fatal(err)
					}
				}
				parsed := time.Now()
				if _, err := format.Read(b.Context(), bytes.NewReader(file), "a.obj", format.ReadOptions{}); err != nil {
					b.Fatal(err)
				}
				parsing, reading = parsing+parsed.Sub(start), reading+time.Since(parsed)
			}
			b.ReportMetric(float64(reading)/float64(parsing), "xParseFloat")
		})
	}
}

// sample returns a file with a number of segments, or in STL of triangles.
func sample(b *testing.B, name string, segments int) string {
	switch path.Ext(name) {
	case ".obj":
		return string(wires(segments, name == "soup.obj"))
	case ".stl":
		return string(terrain(segments))
	case ".vtp":
		return string(zigzag(segments))
	}
	file, _ := formattest.Write(b, name, formattest.Read(b, "a.obj", string(wires(segments, false)), format.ReadOptions{}))
	return file
}

// terrain returns a binary STL file of a grid that is 500 squares wide.
func terrain(triangles int) []byte {
	file := binary.LittleEndian.AppendUint32(make([]byte, 80, 84+50*triangles), uint32(triangles))
	for i := range triangles {
		x, y, half := float32(i/2%500), float32(i/1000), float32(i%2)
		file, _ = binary.Append(file, binary.LittleEndian, []float32{0, 0, 1, x, y, 0, x + 1, y + half, 0, x + 1 - half, y + 1, 0})
		file = append(file, 0, 0)
	}
	return file
}

// zigzag returns a VTP file of one line, with appended raw data.
func zigzag(segments int) []byte {
	n := segments + 1
	points, indices := make([]float32, 3*n), make([]int32, n)
	for i := range n {
		points[3*i], points[3*i+1], indices[i] = float32(i), float32(i%2), int32(i)
	}
	file := fmt.Appendf(nil, `<VTKFile type="PolyData"><PolyData><Piece NumberOfPoints="%d" NumberOfLines="1">
<Points><DataArray type="Float32" NumberOfComponents="3" format="appended" offset="0"/></Points>
<Lines><DataArray type="Int32" Name="connectivity" format="appended" offset="%d"/>
<DataArray type="Int32" Name="offsets" format="ascii">%[1]d</DataArray></Lines></Piece></PolyData><AppendedData encoding="raw">_`, n, 4+12*n)
	for _, value := range []any{uint32(12 * n), points, uint32(4 * n), indices} {
		file, _ = binary.Append(file, binary.LittleEndian, value)
	}
	return file
}

// BenchmarkScaling reports time, memory allocated and memory kept for each
// segment. Linear growth leaves them the same at both sizes.
func BenchmarkScaling(b *testing.B) {
	for _, name := range []string{"soup.obj", "a.obj", "a.vtk", "a.vtp", "a.stl", "a.ply", "a.swc", "a.trk", "a.tck", "a.csv", "a.xyz"} {
		for _, segments := range []int{1_000_000, 10_000_000} {
			b.Run(fmt.Sprintf("%s/%dM", name, segments/1_000_000), func(b *testing.B) {
				file := sample(b, name, segments)
				var before, after runtime.MemStats
				var m *model.Model
				runtime.GC()
				runtime.ReadMemStats(&before)
				for b.Loop() {
					m = formattest.Read(b, name, file, format.ReadOptions{})
				}
				runtime.GC()
				runtime.ReadMemStats(&after)
				runtime.KeepAlive(m)
				runtime.KeepAlive(file)
				total := float64(b.N) * float64(segments)
				b.ReportMetric(float64(b.Elapsed())/total, "ns/segment")
				b.ReportMetric(float64(after.TotalAlloc-before.TotalAlloc)/total, "allocated-B/segment")
				b.ReportMetric(float64(after.HeapAlloc-before.HeapAlloc)/float64(segments), "kept-B/segment")
			})
		}
	}
}

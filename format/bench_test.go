package format_test

import (
	"bytes"
	"fmt"
	"math/rand/v2"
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

// BenchmarkScaling reports time, memory allocated and memory kept for each
// segment. Linear growth leaves them the same at both sizes.
func BenchmarkScaling(b *testing.B) {
	for _, name := range []string{"soup.obj", "a.obj", "a.vtk", "a.tck", "a.csv", "a.xyz"} {
		for _, segments := range []int{1_000_000, 10_000_000} {
			b.Run(fmt.Sprintf("%s/%dM", name, segments/1_000_000), func(b *testing.B) {
				file := string(wires(segments, name == "soup.obj"))
				if !strings.HasSuffix(name, ".obj") {
					file, _ = formattest.Write(b, name, formattest.Read(b, "a.obj", file, format.ReadOptions{}))
				}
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

package table_test

import (
	"bytes"
	"fmt"
	"math/rand/v2"
	"testing"
	"time"

	"github.com/graze/graze/format"
)

// BenchmarkRead reports the time for a row, in the best of its runs.
func BenchmarkRead(b *testing.B) {
	const rows = 100_000
	for _, c := range []struct{ name, header, row string }{
		{"plain.csv", "x,y,z\n", "%.6[1]f,%.6[2]f,%.6[3]f\n"},
		{"exact.csv", "x,y,z\n", "%[1]v,%[2]v,%[3]v\n"},
		{"cloud.xyz", "", "%.3[1]f %.3[2]f %.3[3]f\n"},
		{"own.csv", "x,y,z,line,name,layer,source\n", "%.6f,%.6f,%.6f,%d,pipe,gas,%[4]d\n"},
		{"fields.csv", "x,y,z,n,speed\n", "%.6f,%.6f,%.6f,%d,%.2[1]f\n"},
	} {
		b.Run(c.name, func(b *testing.B) {
			random, file := rand.New(rand.NewPCG(1, 2)), []byte(c.header)
			for i := range rows {
				file = fmt.Appendf(file, c.row, 100*random.Float64(), 100*random.Float64(), 100*random.Float64(), i/100)
			}
			best := time.Hour
			for b.Loop() {
				start := time.Now()
				if _, err := format.Read(b.Context(), bytes.NewReader(file), c.name, format.ReadOptions{}); err != nil {
					b.Fatal(err)
				}
				best = min(best, time.Since(start))
			}
			b.ReportMetric(float64(best)/rows, "ns/row")
		})
	}
}

//go:build !wasm

package viewer

import (
	"encoding/json"
	"math/rand/v2"
	"testing"
	"time"

	"github.com/graze/graze/format/model"
	"github.com/graze/graze/geom"
	"github.com/graze/graze/internal/workload"
)

// BenchmarkHoverRoundTrip times a hover from the socket and back on 1,000 and on
// 1M segments, in turns so that both meet the same load. On lines, every hover
// hits. Anywhere in the cube, most hovers of the small scene miss, and have less to say.
func BenchmarkHoverRoundTrip(b *testing.B) {
	const cursors, turn = 4096, 64
	models := [2]*model.Model{strokes(b, 1000), strokes(b, 1_000_000)}
	var clients [2]*client
	for i, m := range models {
		clients[i] = dial(b, serve(b, m))
		_, err := clients[i].exchange([]byte(`[{"type": "resize", "at": [1920, 1080]}]`))
		check(b, err)
	}
	for _, place := range []struct {
		name  string
		point func(*rand.Rand, *model.Model) geom.Vec3
	}{
		{"on-lines", func(r *rand.Rand, m *model.Model) geom.Vec3 { return m.Vertices[r.IntN(len(m.Vertices))] }},
		{"anywhere", func(r *rand.Rand, _ *model.Model) geom.Vec3 { return workload.InCube(r) }},
	} {
		b.Run(place.name, func(b *testing.B) {
			var batches [2][cursors][]byte
			r := rand.New(rand.NewPCG(1, 2))
			for i, c := range clients {
				for k := range cursors {
					batches[i][k], _ = json.Marshal([]input{c.at("hover", place.point(r, models[i]))})
				}
			}
			var spent [2]time.Duration
			hovers := 0
			for ; b.Loop(); hovers += turn {
				for i, c := range clients {
					start := time.Now()
					for _, batch := range batches[i][hovers%cursors:][:turn] {
						_, err := c.exchange(batch)
						check(b, err)
					}
					spent[i] += time.Since(start)
				}
			}
			b.ReportMetric(0, "ns/op")
			b.ReportMetric(spent[0].Seconds()*1e6/float64(hovers), "µs/hover-1k")
			b.ReportMetric(spent[1].Seconds()*1e6/float64(hovers), "µs/hover-1M")
			b.ReportMetric(float64(spent[1])/float64(spent[0]), "1M/1k")
		})
	}
}

package testenv

import (
	"math"
	"slices"
	"testing"
	"time"
)

// BestRounds is a benchmark's loop. It runs the jobs in turn, round after round,
// and returns the least seconds of each. A busy machine disturbs their ratios less
// than it does a time.
func BestRounds(b *testing.B, jobs ...func()) []float64 {
	best := slices.Repeat([]float64{math.Inf(1)}, len(jobs))
	for b.Loop() {
		for i, job := range jobs {
			start := time.Now()
			job()
			best[i] = min(best[i], time.Since(start).Seconds())
		}
	}
	return best
}

package main

import (
	"log"
	"runtime"
	"slices"
	"time"

	"golang.org/x/sys/unix"

	"github.com/graze/graze/internal/bvh"
)

// A side does its work once and returns the seconds for one query or one build.
type side func() float64

const (
	// passSeconds is about how long a side may take in one round.
	passSeconds   = 0.25
	fewestQueries = 50
)

// A clock returns the seconds that some work takes.
type clock func(work func()) float64

// processorTime counts all threads, and so the garbage collector too. On one
// core it is the wall time of an idle machine.
func processorTime(work func()) float64 {
	now := func() int64 {
		var t unix.Timespec
		if err := unix.ClockGettime(unix.CLOCK_PROCESS_CPUTIME_ID, &t); err != nil {
			log.Fatal("bench: reading the clock: ", err)
		}
		return t.Nano()
	}
	start := now()
	work()
	return time.Duration(now() - start).Seconds()
}

func wallTime(work func()) float64 {
	start := time.Now()
	work()
	return time.Since(start).Seconds()
}

// affordable returns how many of the queries fit in a pass, given a way to time
// the first n. It also warms the side up.
func affordable(queries int, timeFirst func(n int) float64) int {
	for n := fewestQueries; ; n *= 8 {
		n = min(n, queries)
		if took := timeFirst(n); n == queries || took > passSeconds/8 {
			return int(min(max(passSeconds/took*float64(n), fewestQueries), float64(queries)))
		}
	}
}

// querying returns a side that runs as many queries as it can afford, and how many.
func querying(queries int, timeFirst func(n int) float64) (side, int) {
	n := affordable(queries, timeFirst)
	return func() float64 { return timeFirst(n) / float64(n) }, n
}

func timeOnPath(path bvh.Path, ask question) func(n int) float64 {
	return func(n int) float64 {
		defer bvh.Force(path)()
		return processorTime(func() {
			for i := range n {
				ask(i, 0)
			}
		})
	}
}

// building returns a side that indexes a scene, which is known to be valid.
func building(s *scene, path bvh.Path, seconds clock) side {
	return repeating(func() float64 {
		defer bvh.Force(path)()
		runtime.GC()
		return seconds(func() { _, _ = s.index(0) })
	})
}

// bytesKept returns what an index of the scene holds on to, its vertices included.
func bytesKept(s *scene) float64 {
	heap := func() float64 {
		var stats runtime.MemStats
		runtime.GC()
		runtime.GC()
		runtime.ReadMemStats(&stats)
		return float64(stats.HeapAlloc)
	}
	before := heap()
	index, _ := s.index(0)
	defer runtime.KeepAlive(index)
	return heap() - before
}

// repeating returns a side that takes the mean of as many turns as fit in a pass.
func repeating(once side) side {
	return func() float64 {
		total, turns := 0.0, 0.0
		for start := time.Now(); time.Since(start).Seconds() < passSeconds; turns++ {
			total += once()
		}
		return total / turns
	}
}

// race runs the sides in turn, round after round, and returns each one's times.
// Each round starts with the next side, so that none always inherits the same caches.
func race(rounds int, sides ...side) [][]float64 {
	times := make([][]float64, len(sides))
	runtime.GC()
	for round := range rounds {
		for turn := range sides {
			i := (round + turn) % len(sides)
			times[i] = append(times[i], sides[i]())
		}
	}
	return times
}

func median(values []float64) float64 {
	sorted := slices.Sorted(slices.Values(values))
	return (sorted[len(sorted)/2] + sorted[(len(sorted)-1)/2]) / 2
}

package main

import (
	"cmp"
	"errors"
	"fmt"
	"log"
	"math"
	"path/filepath"
	"runtime"
	"slices"
	"sync"

	"github.com/graze/graze/internal/bvh"
)

// A match holds all the contests on one scene.
type match struct {
	options
	scene *scene
	rows  []row
}

func (m *match) play() error {
	// Timed builds discard their error, so it is looked for here.
	if _, err := m.scene.index(0); err != nil {
		return err
	}
	for _, peer := range m.peers {
		if peer == itself {
			m.onTwoCores()
		} else if err := m.against(peer); err != nil {
			return err
		}
	}
	return nil
}

func (m *match) wants(query string) bool { return slices.Contains(m.queries, query) }

func (m *match) available(c contest) int { return cmp.Or(c.queries, len(m.scene.points)) }

func (m *match) against(peer string) (err error) {
	if !slices.ContainsFunc(contests(m.scene), func(c contest) bool { return c.peer == peer }) {
		return nil
	}
	h, err := startHarness(filepath.Join(m.harnesses, peer), m.scene)
	if err != nil {
		return err
	}
	defer func() { err = cmp.Or(h.close(), err) }()
	for _, c := range contests(m.scene) {
		raceBuild := c.build && m.wants("build")
		if c.peer != peer || !m.wants(c.query) && !raceBuild {
			continue
		}
		log.Printf("%s: %s against %s", m.scene.name, c.query, peer)
		forQueries, forBuild := m.chooseSettings(h, c)
		if m.wants(c.query) {
			if err := m.raceQueries(h, c, forQueries); err != nil {
				return fmt.Errorf("%s against %s: %w", c.query, peer, err)
			}
		}
		if raceBuild {
			m.raceBuilds(h, c, forBuild)
		}
	}
	return nil
}

// chooseSettings tries each of a peer's settings. It returns the one with the
// fastest queries, and the fastest to build of those whose queries take at most
// twice as long.
func (m *match) chooseSettings(h *harness, c contest) (forQueries, forBuild string) {
	if !m.trials || len(c.settings) == 1 {
		return c.settings[0], c.settings[0]
	}
	type trial struct {
		setting      string
		build, query float64
	}
	var trials []trial
	queries := 0
	for _, setting := range c.settings {
		t := trial{setting, h.build(c.task + " " + setting), math.Inf(1)}
		if queries == 0 {
			queries = affordable(m.available(c), h.time) / 2
		}
		for range 3 {
			t.query = min(t.query, h.time(queries)/float64(queries))
		}
		log.Printf("  %s: %s a query, %s to build", setting, duration(t.query), duration(t.build))
		trials = append(trials, t)
	}
	best := slices.MinFunc(trials, func(a, b trial) int { return cmp.Compare(a.query, b.query) })
	trials = slices.DeleteFunc(trials, func(t trial) bool { return t.query > 2*best.query })
	return best.setting, slices.MinFunc(trials, func(a, b trial) int { return cmp.Compare(a.build, b.build) }).setting
}

func (m *match) raceQueries(h *harness, c contest, setting string) error {
	index, err := m.scene.index(c.width)
	if err != nil {
		return err
	}
	h.build(c.task + " " + setting)
	ours, available := c.ours(m.scene, index), m.available(c)
	peer, queries := querying(available, h.time)

	theirs := ours
	if c.theirs != nil {
		theirs = c.theirs(m.scene, index)
	}
	checked := min(available, 4*queries)
	agreed, err := compare(h.answers(checked), theirs, c.precision)
	if err := errors.Join(err, comparePaths(m.paths, ours, checked)); err != nil {
		return err
	}
	r := row{Query: c.query, Peer: c.peer, Width: c.width, Settings: setting, Answers: &agreed, Note: c.note}
	m.raceEachPath(r, peer, func(path bvh.Path) side {
		graze, _ := querying(available, timeOnPath(path, ours))
		return graze
	})
	return nil
}

func (m *match) raceBuilds(h *harness, c contest, setting string) {
	r := row{Query: "build", Peer: c.peer, Settings: setting, Note: "graze's build copies the vertices; the peer's shares buffers that are filled beforehand"}
	r.Bytes = bytesKept(m.scene) / float64(m.scene.elements())
	peer := repeating(func() float64 { return h.build(c.task + " " + setting) })
	m.raceEachPath(r, peer, func(path bvh.Path) side { return building(m.scene, path, processorTime) })
}

// raceEachPath adds a row like r for each path.
func (m *match) raceEachPath(r row, peer side, graze func(bvh.Path) side) {
	sides := []side{peer}
	for _, path := range m.paths {
		sides = append(sides, graze(path))
	}
	times := race(m.rounds, sides...)
	for i, path := range m.paths {
		m.record(r, path, times[1+i], times[0])
	}
}

// record completes a row. A ratio is of two times from the same round.
func (m *match) record(r row, path bvh.Path, ours, theirs []float64) {
	ratios := make([]float64, len(ours))
	for i := range ratios {
		ratios[i] = theirs[i] / ours[i]
	}
	r.Scene, r.Path, r.Rounds = m.scene.name, path, len(ratios)
	r.Ratio, r.Spread = median(ratios), [2]float64{slices.Min(ratios), slices.Max(ratios)}
	r.Seconds, r.PeerSeconds, r.Target = median(ours), median(theirs), target(r)
	m.rows = append(m.rows, r)
}

// onTwoCores races graze against itself on one core, on the first path.
func (m *match) onTwoCores() {
	path := m.paths[0]
	scale := func(query string, work side) {
		if !m.wants(query) {
			return
		}
		log.Printf("%s: %s", m.scene.name, query)
		times := race(m.rounds, work, func() float64 {
			defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(2))
			return work()
		})
		m.record(row{Query: query, Peer: itself}, path, times[1], times[0])
	}
	scale("build-2-cores", building(m.scene, path, wallTime))

	index, _ := m.scene.index(0)
	ask, queries := nearest(m.scene, index), len(m.scene.points)
	scale("batch-2-cores", func() float64 {
		defer bvh.Force(path)()
		cores := runtime.GOMAXPROCS(0)
		return wallTime(func() {
			var workers sync.WaitGroup
			for core := range cores {
				workers.Go(func() {
					for i := core * queries / cores; i < (core+1)*queries/cores; i++ {
						ask(i, 0)
					}
				})
			}
			workers.Wait()
		}) / float64(queries)
	})
}

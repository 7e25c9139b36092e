package main

import (
	"context"
	"encoding/csv"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"github.com/graze/graze/format"
	"github.com/graze/graze/format/model"
	"github.com/graze/graze/geom"
	"github.com/graze/graze/internal/workload"
)

// largeFile is the fewest segments for a corpus file to be a scene.
const largeFile = 30_000

// A source makes a scene when its turn comes, so that one is in memory at a time.
type source struct {
	name string
	load func() (*scene, error)
}

func generatedSources() []source {
	generated := func(name string, fill func(*scene)) source {
		return source{name, func() (*scene, error) {
			s := &scene{name: name}
			fill(s)
			s.setQueries(workload.Points())
			return s, nil
		}}
	}
	return []source{
		generated("strokes-1m", func(s *scene) { s.lines = workload.Strokes(1_000_000) }),
		generated("strokes-10k", func(s *scene) { s.lines = workload.Strokes(10_000) }),
		generated("strokes-10m", func(s *scene) { s.lines = workload.Strokes(10_000_000) }),
		generated("sticks", func(s *scene) { s.lines = workload.Sticks(100_000) }),
		generated("triangles-1m", func(s *scene) { s.vertices, s.indices = workload.BumpySphere(1_000_000) }),
		generated("points-1m", func(s *scene) { s.vertices = workload.Cloud(1_000_000) }),
	}
}

// corpusSources returns the large files of lines in a folder's manifest.tsv, and the
// files named bench_* in its incoming.tsv. A list that is missing has none.
func corpusSources(folder string) (sources []source, err error) {
	for _, list := range []string{"manifest.tsv", "incoming.tsv"} {
		path := filepath.Join(folder, list)
		text, err := os.ReadFile(path)
		if errors.Is(err, fs.ErrNotExist) {
			continue
		} else if err != nil {
			return nil, err
		}
		table := csv.NewReader(strings.NewReader(string(text)))
		table.Comma, table.LazyQuotes = '\t', true
		records, err := table.ReadAll()
		if err != nil {
			return nil, fmt.Errorf("%s: %w", path, err)
		}
		if len(records) == 0 || records[0][0] != "file" || !slices.Contains(records[0], "segments") {
			return nil, fmt.Errorf("%s: the header must start with file and include segments", path)
		}
		column := slices.Index(records[0], "segments")
		for _, record := range records[1:] {
			segments, _ := strconv.Atoi(record[column])
			if list == "manifest.tsv" && segments >= largeFile || strings.HasPrefix(filepath.Base(record[0]), "bench_") {
				sources = append(sources, fileSource(filepath.Join(folder, record[0])))
			}
		}
	}
	return sources, nil
}

// fileSource scales a file into the middle of the unit cube, where the standard
// camera and radii apply and float32 is at its best.
func fileSource(path string) source {
	s := scene{name: filepath.Base(path)}
	return source{s.name, func() (*scene, error) {
		m, err := format.ReadFile(context.Background(), path, format.ReadOptions{})
		if err != nil {
			return nil, err
		}
		s := s
		s.take(m)
		box, parts := geom.EmptyBox(), append(slices.Clip(s.lines), s.vertices)
		for _, p := range slices.Concat(parts...) {
			box = box.Extend(p)
		}
		size, middle := box.Size(), geom.Vec3{X: 0.5, Y: 0.5, Z: 0.5}
		if box.IsEmpty() || size == (geom.Vec3{}) {
			return nil, fmt.Errorf("%s has nothing to measure", path)
		}
		scale := 1 / max(size.X, size.Y, size.Z)
		for _, part := range parts {
			for i, p := range part {
				part[i] = p.Sub(box.Center()).Scale(scale).Add(middle)
			}
		}
		points := workload.Points()
		for i, p := range points {
			p = p.Sub(middle)
			points[i] = geom.Vec3{X: p.X * size.X, Y: p.Y * size.Y, Z: p.Z * size.Z}.Scale(scale).Add(middle)
		}
		s.setQueries(points)
		return &s, nil
	}}
}

// take keeps a file's lines or, failing those, its triangles or its points. It
// drops repeated vertices, which not every peer accepts.
func (s *scene) take(m *model.Model) {
	for i := range m.Lines() {
		if line := slices.Compact(slices.Clone(m.Line(i))); len(line) > 1 {
			s.lines = append(s.lines, line)
		}
	}
	if len(s.lines) > 0 {
		return
	}
	for _, mesh := range m.Meshes {
		for _, corners := range mesh.Triangles {
			first := uint32(len(s.vertices))
			s.indices = append(s.indices, first+corners[0], first+corners[1], first+corners[2])
		}
		s.vertices = append(s.vertices, mesh.Vertices...)
	}
	if len(s.vertices) == 0 {
		s.vertices = m.Vertices
	}
}

package main

import (
	"bytes"
	"encoding/xml"
	"math"
	"os"
	"path/filepath"
	"reflect"
	"strings"
	"testing"

	"github.com/graze/graze/internal/bvh"
)

func TestCompare(t *testing.T) {
	// A ray that enters at 2, unless the tube is thinner.
	grazing := func(_ int, slack float64) float64 { return orMiss(2-slack, slack >= 0) }
	p := precision{tolerance: 1e-6, slack: 1e-3, cause: "grazing"}
	for answer, want := range map[float64]agreement{
		2 + 1e-7:    {Checked: 1},
		math.Inf(1): {Checked: 1, Differ: 1, Cause: "grazing"},
		1.9:         {Checked: 1, Differ: 1, Unexplained: 1},
		math.NaN():  {Checked: 1, Differ: 1, Unexplained: 1},
	} {
		got, err := compare([]float64{answer}, grazing, p)
		if got != want || (err != nil) != (want.Unexplained > 0) {
			t.Errorf("%v: got %+v and error %v, want %+v", answer, got, err, want)
		}
	}
}

func TestComparePathsNoticesOneBit(t *testing.T) {
	answer := 1.0
	drifting := func(int, float64) float64 {
		answer = math.Nextafter(answer, 2)
		return answer
	}
	if comparePaths(bvh.Paths(), drifting, 1) == nil {
		t.Error("different answers passed")
	}
}

func recorded() []row {
	m := match{scene: &scene{name: "strokes-1m"}}
	m.record(row{Query: "nearest", Peer: embree}, bvh.AVX2, []float64{1e-6, 2e-6, 4e-6}, []float64{8e-6, 3e-6, 4e-6})
	return m.rows
}

func TestRatiosPairTimesFromOneRound(t *testing.T) {
	var page bytes.Buffer
	if err := writeMarkdown(&page, recorded()); err != nil {
		t.Fatal(err)
	}
	const want = "| strokes-1m | nearest | Embree | 4.00 µs | 2.00 µs, 1.50× (1.00–8.00)<br>target 2.3× missed |"
	if !strings.Contains(page.String(), want) {
		t.Errorf("got\n%s\nwant a line with\n%s", &page, want)
	}
}

func TestSavedRowsMakeAChart(t *testing.T) {
	var saved bytes.Buffer
	path := filepath.Join(t.TempDir(), "rows.json")
	if err := writeJSON(&saved, recorded()); err != nil {
		t.Fatal(err)
	}
	if err := os.WriteFile(path, saved.Bytes(), 0o666); err != nil {
		t.Fatal(err)
	}
	rows, err := readJSON(path)
	if err != nil || !reflect.DeepEqual(rows, recorded()) {
		t.Fatalf("read back %+v, %v", rows, err)
	}
	svg, err := chart(rows)
	if err != nil {
		t.Fatal(err)
	}
	var drawn struct {
		Bars []struct {
			Width float64 `xml:"width,attr"`
		} `xml:"rect"`
	}
	if err := xml.Unmarshal(svg, &drawn); err != nil {
		t.Fatal(err)
	}
	if len(drawn.Bars) != 1 || math.Abs(math.Exp2(drawn.Bars[0].Width/perDoubling)-1.5) > 0.01 {
		t.Errorf("the bars are %v, want one for the ratio 1.5", drawn.Bars)
	}
}

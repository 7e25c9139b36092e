package main

import (
	"encoding/json"
	"fmt"
	"io"
	"math"
	"os"
	"slices"
	"strconv"
	"strings"
	"text/tabwriter"

	"github.com/graze/graze/internal/bvh"
)

// A row is one result. README.md describes its fields.
type row struct {
	Query       string     `json:"query"`
	Scene       string     `json:"scene"`
	Path        bvh.Path   `json:"path"`
	Peer        string     `json:"peer"`
	Ratio       float64    `json:"ratio"`
	Spread      [2]float64 `json:"spread"`
	Target      float64    `json:"target,omitempty"`
	Width       float64    `json:"width"`
	Seconds     float64    `json:"seconds"`
	PeerSeconds float64    `json:"peer_seconds"`
	Rounds      int        `json:"rounds"`
	Settings    string     `json:"settings,omitempty"`
	Answers     *agreement `json:"answers,omitempty"`
	Bytes       float64    `json:"bytes,omitempty"`
	Note        string     `json:"note,omitempty"`
}

// work names what a row measures.
func (r row) work() string {
	if r.Query == "pick-nearest" {
		return fmt.Sprintf("%s, width %v", r.Query, r.Width)
	}
	return r.Query
}

// contestsOf groups the rows that differ only in their path.
func contestsOf(rows []row) (groups [][]row) {
	for i, r := range rows {
		if i == 0 || r.Scene != rows[i-1].Scene || r.Peer != rows[i-1].Peer || r.work() != rows[i-1].work() {
			groups = append(groups, nil)
		}
		groups[len(groups)-1] = append(groups[len(groups)-1], r)
	}
	return groups
}

func pathsOf(rows []row) (paths []bvh.Path) {
	for _, r := range rows {
		if !slices.Contains(paths, r.Path) {
			paths = append(paths, r.Path)
		}
	}
	return paths
}

// figure writes a positive number to three digits, or whole if it has more.
func figure(x float64) string {
	return strconv.FormatFloat(x, 'f', max(0, min(2, 2-int(math.Floor(math.Log10(x))))), 64)
}

func duration(seconds float64) string {
	switch {
	case seconds >= 1:
		return figure(seconds) + " s"
	case seconds >= 1e-3:
		return figure(seconds*1e3) + " ms"
	}
	return figure(seconds*1e6) + " µs"
}

func (r row) verdict() string {
	switch {
	case r.Target == 0:
		return ""
	case r.Ratio < r.Target:
		return fmt.Sprintf("%v× missed", r.Target)
	}
	return fmt.Sprintf("%v× met", r.Target)
}

func (r row) ratioWithSpread() string {
	return fmt.Sprintf("%s× (%s–%s)", figure(r.Ratio), figure(r.Spread[0]), figure(r.Spread[1]))
}

// remark is how the answers compared or, for a build, what the index takes.
func (r row) remark() string {
	if r.Bytes > 0 {
		return figure(r.Bytes) + " bytes each"
	}
	return r.Answers.String()
}

func (a *agreement) String() string {
	switch {
	case a == nil:
		return ""
	case a.Differ == 0:
		return fmt.Sprintf("all %d agree", a.Checked)
	}
	return fmt.Sprintf("%d of %d differ, %d unexplained", a.Differ, a.Checked, a.Unexplained)
}

// notes returns each remark on the rows once.
func notes(rows []row) (all []string) {
	add := func(note string) {
		if !slices.Contains(all, note) {
			all = append(all, note)
		}
	}
	for _, r := range rows {
		if r.Note != "" {
			add(r.Query + ": " + r.Note + ".")
		}
		if r.Answers != nil && r.Answers.Cause != "" {
			add(r.Query + ": the differences that are explained come from " + r.Answers.Cause + ".")
		}
	}
	return all
}

func writeTable(w io.Writer, rows []row) error {
	table := tabwriter.NewWriter(w, 0, 0, 2, ' ', 0)
	fmt.Fprintln(table, "scene\tquery\tpeer\tpath\tgraze\tpeer\tratio (spread)\ttarget\tanswers\tpeer's settings")
	for _, group := range contestsOf(rows) {
		answers, settings := group[0].remark(), group[0].Settings
		for _, r := range group {
			fmt.Fprintln(table, strings.Join([]string{r.Scene, r.work(), r.Peer, string(r.Path),
				duration(r.Seconds), duration(r.PeerSeconds), r.ratioWithSpread(), r.verdict(), answers, settings}, "\t"))
			answers, settings = "", ""
		}
	}
	fmt.Fprintf(table, "\n%s\n", strings.Join(notes(rows), "\n"))
	return table.Flush()
}

// writeMarkdown gives a contest one line, with a column for each path.
func writeMarkdown(w io.Writer, rows []row) error {
	var page strings.Builder
	paths := pathsOf(rows)
	page.WriteString("| Scene | Query | Peer | Peer's time |")
	for _, path := range paths {
		fmt.Fprintf(&page, " %s |", pathTitles[path])
	}
	fmt.Fprintf(&page, " Answers |\n|---|---|---|--:|%s---|\n", strings.Repeat("--:|", len(paths)))
	for _, group := range contestsOf(rows) {
		first, cells := group[0], make([]string, len(paths))
		for _, r := range group {
			cell := duration(r.Seconds) + ", " + r.ratioWithSpread()
			if r.Target != 0 {
				cell += "<br>target " + r.verdict()
			}
			cells[slices.Index(paths, r.Path)] = cell
		}
		fmt.Fprintf(&page, "| %s | %s | %s | %s | %s | %s |\n",
			first.Scene, first.work(), peerTitles[first.Peer], duration(first.PeerSeconds), strings.Join(cells, " | "), first.remark())
	}
	page.WriteString("\n")
	for _, note := range notes(rows) {
		fmt.Fprintf(&page, "- %s\n", note)
	}
	_, err := io.WriteString(w, page.String())
	return err
}

func writeJSON(w io.Writer, rows []row) error {
	for _, r := range rows {
		if err := json.NewEncoder(w).Encode(r); err != nil {
			return err
		}
	}
	return nil
}

func readJSON(path string) (rows []row, err error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	for decoder := json.NewDecoder(file); decoder.More(); {
		var r row
		if err := decoder.Decode(&r); err != nil {
			return nil, fmt.Errorf("%s: row %d: %w", path, len(rows)+1, err)
		}
		if r.Ratio <= 0 {
			return nil, fmt.Errorf("%s: row %d has no ratio", path, len(rows)+1)
		}
		rows = append(rows, r)
	}
	return rows, nil
}

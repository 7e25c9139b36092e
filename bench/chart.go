package main

import (
	"errors"
	"fmt"
	"html"
	"math"
	"slices"
	"strings"

	"github.com/graze/graze/internal/bvh"
)

var pathTitles = map[bvh.Path]string{bvh.AVX2: "AVX2", bvh.NEON: "NEON", bvh.Portable: "Portable Go"}

// chartedQueries are the chart's columns.
var chartedQueries = []string{"nearest", "cast", "pick-front", "build"}

// The chart has no background, so its colours are mid-tones that show on white and on black.
const (
	inkColour  = "#747d88"
	winColour  = "#1f7ae0"
	lossColour = "#e07b1f"
)

// The chart's layout, in pixels.
const (
	columnsLeft = 200
	columnPitch = 150
	// parityAt is where, in a column, graze and Embree are equal.
	parityAt    = 55
	perDoubling = 22
	longestBar  = 4 * perDoubling
	rowsTop     = 58
	rowPitch    = 22
)

// chart draws the first path's ratios to Embree as SVG: a row for each scene, and a
// column for each query. The scale is logarithmic, so a loss is as long as its inverse.
func chart(rows []row) ([]byte, error) {
	var scenes []string
	var body strings.Builder
	text := func(x float64, y int, attributes, content string) {
		fmt.Fprintf(&body, "<text x=\"%.1f\" y=\"%d\"%s>%s</text>\n", x, y, attributes, html.EscapeString(content))
	}
	parity := func(column int) float64 { return float64(columnsLeft + column*columnPitch + parityAt) }
	for _, r := range rows {
		column := slices.Index(chartedQueries, r.Query)
		if r.Peer != embree || r.Path != rows[0].Path || column < 0 {
			continue
		}
		if !slices.Contains(scenes, r.Scene) {
			text(0, rowsTop+len(scenes)*rowPitch+12, "", r.Scene)
			scenes = append(scenes, r.Scene)
		}
		x, y := parity(column), rowsTop+slices.Index(scenes, r.Scene)*rowPitch
		length := min(math.Abs(math.Log2(r.Ratio))*perDoubling, longestBar)
		// The figure stands on the other side of parity from its bar.
		left, colour, labelAt, anchor := x, winColour, x-5, ` text-anchor="end"`
		if r.Ratio < 1 {
			left, colour, labelAt, anchor = x-length, lossColour, x+5, ""
		}
		fmt.Fprintf(&body, "<rect x=\"%.1f\" y=\"%d\" width=\"%.1f\" height=\"15\" fill=\"%s\"/>\n", left, y, length, colour)
		text(labelAt, y+12, anchor, figure(r.Ratio)+"×")
	}
	if len(scenes) == 0 {
		return nil, errors.New("the chart needs results against Embree")
	}
	title := "graze's speed as a multiple of Embree's, on one thread with " + pathTitles[rows[0].Path]
	height := rowsTop + len(scenes)*rowPitch
	text(0, 16, ` font-size="15" font-weight="600"`, title)
	for column, query := range chartedQueries {
		text(parity(column), rowsTop-12, ` text-anchor="middle" font-weight="600"`, query)
		fmt.Fprintf(&body, "<path d=\"M%.1f %dV%d\" stroke=\"%s\"/>\n", parity(column), rowsTop-4, height, inkColour)
	}
	return fmt.Appendf(nil, `<svg xmlns="http://www.w3.org/2000/svg" width="%d" height="%d" viewBox="0 0 %[1]d %[2]d" role="img" font-family="system-ui, sans-serif" font-size="12" fill="%s">
<title>%s</title>
%s</svg>
`, columnsLeft+len(chartedQueries)*columnPitch, height, inkColour, title, &body), nil
}

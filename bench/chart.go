package main

import (
	"errors"
	"fmt"
	"html"
	"slices"
	"strings"

	"github.com/graze/graze/internal/bvh"
)

var pathTitles = map[bvh.Path]string{bvh.AVX2: "AVX2", bvh.NEON: "NEON", bvh.Portable: "Portable Go"}

// The chart has no background, so its colours are mid-tones that show on white and on black.
var pathColours = map[bvh.Path]string{bvh.AVX2: "#1f7ae0", bvh.NEON: "#1f7ae0", bvh.Portable: "#9a7fd1"}

const headline = "strokes-1m"

const (
	inkColour  = "#747d88"
	peerColour = "#8f98a3"
)

// The chart's layout, in pixels.
const (
	chartWidth = 760
	barsLeft   = 250
	longestBar = 380
	barPitch   = 18
	groupGap   = 16
)

// chart draws the headline scene's contests as SVG. Bars show speed, from zero,
// and each contest has its own scale, with the peer's bar as the unit.
func chart(rows []row) ([]byte, error) {
	rows = slices.DeleteFunc(slices.Clone(rows), func(r row) bool {
		return r.Scene != headline || r.Peer == itself || r.Peer == cgal || r.Width != 0
	})
	if len(rows) == 0 {
		return nil, errors.New("the chart needs results for " + headline + " against Embree or OpenSceneGraph")
	}
	const title = "Speed on one million segments, one thread (longer is faster)"
	var body strings.Builder
	text := func(x float64, y int, attributes, content string) {
		fmt.Fprintf(&body, "<text x=\"%.1f\" y=\"%d\"%s>%s</text>\n", x, y, attributes, html.EscapeString(content))
	}
	text(0, 16, ` font-size="15" font-weight="600"`, title)
	y := 36
	for _, group := range contestsOf(rows) {
		longest := 1.0
		for _, r := range group {
			longest = max(longest, r.Ratio)
		}
		bar := func(name, colour string, ratio float64, label string) {
			length := max(1, longestBar*ratio/longest)
			text(barsLeft-8, y+11, ` text-anchor="end"`, name)
			fmt.Fprintf(&body, "<rect x=\"%d\" y=\"%d\" width=\"%.1f\" height=\"13\" rx=\"2\" fill=\"%s\"/>\n", barsLeft, y, length, colour)
			text(barsLeft+length+8, y+11, "", label)
			y += barPitch
		}
		first := group[0]
		text(0, y+12, ` font-size="14" font-weight="600"`, strings.ReplaceAll(first.Query, "-", " "))
		for _, r := range group {
			bar("graze, "+pathTitles[r.Path], pathColours[r.Path], r.Ratio, figure(r.Ratio)+"× · "+duration(r.Seconds))
		}
		bar(peerTitles[first.Peer], peerColour, 1, duration(first.PeerSeconds))
		y += groupGap
	}
	return fmt.Appendf(nil, `<svg xmlns="http://www.w3.org/2000/svg" width="%d" height="%d" viewBox="0 0 %[1]d %[2]d" role="img" font-family="system-ui, sans-serif" font-size="12" fill="%s">
<title>%s</title>
%s</svg>
`, chartWidth, y-groupGap, inkColour, title, &body), nil
}

package table

import (
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/graze/graze/format/internal/tabular"
)

const absent = -1

var (
	wordBreak = regexp.MustCompile(`(\p{Ll})(\p{Lu})`)
	word      = regexp.MustCompile(`\pL+|\d+`)
	joined    = regexp.MustCompile(`^(?:(p|t|pos|position|coord)([xyz])|([xyz])(pos|position|coord|coordinate))$`)
)

// aliases gives the axis and the stem of the words that maps use. Heights have no stem of their own.
var aliases = map[string]struct {
	axis int
	stem string
}{
	"easting": {0, "grid"}, "east": {0, "grid"}, "northing": {1, "grid"}, "north": {1, "grid"},
	"longitude": {0, geographic}, "lon": {0, geographic}, "long": {0, geographic}, "lng": {0, geographic},
	"latitude": {1, geographic}, "lat": {1, geographic},
	"elevation": {2, ""}, "elev": {2, ""}, "ele": {2, ""}, "altitude": {2, ""}, "alt": {2, ""}, "height": {2, ""}, "up": {2, ""},
}

const geographic = "degrees"

// A heading is what a column's name says: "Pos_X (mm)" is axis 0 with the stem "pos".
type heading struct {
	axis  int
	stem  string
	alias bool
}

// splitWords returns the words of a name in lower case, without what is in brackets.
func splitWords(name string) []string {
	name = wordBreak.ReplaceAllString(tabular.WithoutUnit(name), "$1 $2")
	return word.FindAllString(joined.ReplaceAllString(strings.ToLower(name), "$1 $2$3 $4"), 8)
}

func parseHeading(name string) heading {
	words := splitWords(name)
	for i, w := range words {
		if len(w) == 1 && w >= "x" && w <= "z" {
			return heading{axis: int(w[0] - 'x'), stem: strings.Join(slices.Delete(words, i, i+1), " ")}
		}
	}
	for i, w := range words {
		if alias, ok := aliases[w]; ok {
			return heading{alias.axis, strings.TrimSpace(alias.stem + " " + strings.Join(slices.Delete(words, i, i+1), " ")), true}
		}
	}
	return heading{axis: absent}
}

// findTracks returns the sets of columns that could be coordinates: more than
// one unless there is a plain x and y.
func findTracks(names []string) (tracks []track) {
	headings := make([]heading, len(names))
	for i, name := range names {
		headings[i] = parseHeading(name)
	}
	// where returns the columns that pass a test.
	where := func(test func(heading) bool) (found []int) {
		for i, t := range headings {
			if test(t) {
				found = append(found, i)
			}
		}
		return found
	}
	// A pair with no z of its own takes a height, or a z that belongs to no other x.
	heights := where(func(t heading) bool {
		return t.axis == 2 && (t.alias || !slices.Contains(headings, heading{0, t.stem, false}))
	})
	if len(heights) == 0 {
		heights = []int{absent}
	}
	plainOnly := slices.Contains(headings, heading{axis: 0}) && slices.Contains(headings, heading{axis: 1})
	for x, t := range headings {
		if t.axis != 0 || plainOnly && t != (heading{axis: 0}) {
			continue
		}
		for _, y := range where(func(u heading) bool { return u == heading{1, t.stem, t.alias} }) {
			zs := where(func(u heading) bool { return u == heading{axis: 2, stem: t.stem} })
			if len(zs) == 0 {
				zs = heights
			}
			for _, z := range zs {
				tracks = append(tracks, newTrack(x, y, z, t.stem))
				if len(tracks) > maxTracks {
					return tracks
				}
			}
		}
	}
	if len(tracks) == 0 {
		tracks = findOffsets(names, heights)
	}
	if len(tracks) == 1 && tracks[0].Columns[2] == absent {
		tracks[0].findVertical(names, plainOnly)
	}
	return tracks
}

// findWord returns the first column whose name, in lower case and without its unit, matches; or absent.
func findWord(names []string, pattern *regexp.Regexp) int {
	return slices.IndexFunc(names, func(name string) bool {
		return pattern.MatchString(strings.Join(withoutUnitWord(splitWords(name)), " "))
	})
}

var (
	eastOffset  = regexp.MustCompile(`^(e|e ?w)$`)
	northOffset = regexp.MustCompile(`^(n|n ?s)$`)
	trueDepth   = regexp.MustCompile(`^(tvd|true vertical depth)$`)
	datumDepth  = regexp.MustCompile(`^(tvd ?(ss|msl|r?kb|rt|df)|ss ?tvd)$`)
	level       = regexp.MustCompile(`^(h|rl|level)$`)
	depth       = regexp.MustCompile(`^depth$`)
)

// findOffsets finds the short names of surveyors, which count only where there are no others.
func findOffsets(names []string, heights []int) (tracks []track) {
	x, y := findWord(names, eastOffset), findWord(names, northOffset)
	if x == absent || y == absent {
		return nil
	}
	for _, z := range heights {
		tracks = append(tracks, newTrack(x, y, z, "grid"))
	}
	return tracks
}

// findVertical gives a flat track a true vertical depth or, on a map, a level or a depth.
func (t *track) findVertical(names []string, plain bool) {
	patterns := []*regexp.Regexp{trueDepth, datumDepth}
	if !plain && (t.stem == "grid" || t.stem == geographic) {
		patterns = append(patterns, level, depth)
	}
	for _, pattern := range patterns {
		t.Columns[2] = findWord(names, pattern)
		if t.Columns[2] == absent {
			continue
		}
		if pattern != level {
			t.Scale[2] = -1
		}
		return
	}
}

const maxTracks = 1000

// sideBySide reports whether stems like 1, 2, 3 number three or more tracks. Two
// might as well be the ends of one segment in each row.
func sideBySide(tracks []track) bool {
	for i, t := range tracks {
		_, err := strconv.Atoi(t.stem)
		if err != nil || slices.ContainsFunc(tracks[:i], func(u track) bool { return u.stem == t.stem }) {
			return false
		}
	}
	return len(tracks) >= 3 && len(tracks) <= maxTracks
}

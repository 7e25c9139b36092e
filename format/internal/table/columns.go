package table

import (
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/graze/graze/format/internal/scan"
	"github.com/graze/graze/format/internal/tabular"
)

// A track is the positions of the columns x, y and z. It has z absent if it is flat.
type track [3]int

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

// A title is what a column's name says: "Pos_X (mm)" is axis 0 with the stem "pos".
type title struct {
	axis  int
	stem  string
	alias bool
}

func parseTitle(name string) title {
	name = wordBreak.ReplaceAllString(tabular.WithoutUnit(name), "$1 $2")
	name = joined.ReplaceAllString(strings.ToLower(name), "$1 $2$3 $4")
	words := word.FindAllString(name, 8)
	for i, w := range words {
		if len(w) == 1 && w >= "x" && w <= "z" {
			return title{axis: int(w[0] - 'x'), stem: strings.Join(slices.Delete(words, i, i+1), " ")}
		}
	}
	for i, w := range words {
		if alias, ok := aliases[w]; ok {
			return title{alias.axis, strings.TrimSpace(alias.stem + " " + strings.Join(slices.Delete(words, i, i+1), " ")), true}
		}
	}
	return title{axis: absent}
}

// findTracks returns the sets of columns that could be coordinates: more than
// one unless there is a plain x and y. It also returns their stems.
func findTracks(names []string) (tracks []track, stems []string) {
	titles := make([]title, len(names))
	for i, name := range names {
		titles[i] = parseTitle(name)
	}
	// where returns the columns that pass a test.
	where := func(test func(title) bool) (found []int) {
		for i, t := range titles {
			if test(t) {
				found = append(found, i)
			}
		}
		return found
	}
	// A pair with no z of its own takes a height, or a z that belongs to no other x.
	heights := where(func(t title) bool {
		return t.axis == 2 && (t.alias || !slices.Contains(titles, title{0, t.stem, false}))
	})
	if len(heights) == 0 {
		heights = []int{absent}
	}
	plainOnly := slices.Contains(titles, title{axis: 0}) && slices.Contains(titles, title{axis: 1})
	for x, t := range titles {
		if t.axis != 0 || plainOnly && t != (title{axis: 0}) {
			continue
		}
		for _, y := range where(func(u title) bool { return u == title{1, t.stem, t.alias} }) {
			zs := where(func(u title) bool { return u == title{axis: 2, stem: t.stem} })
			if len(zs) == 0 {
				zs = heights
			}
			for _, z := range zs {
				tracks, stems = append(tracks, track{x, y, z}), append(stems, t.stem)
				if len(tracks) > maxTracks {
					return tracks, stems
				}
			}
		}
	}
	return tracks, stems
}

const maxTracks = 1000

// sideBySide reports whether stems like 1, 2, 3 number three or more tracks. Two
// might as well be the ends of one segment in each row.
func sideBySide(stems []string) bool {
	for i, stem := range stems {
		if _, err := strconv.Atoi(stem); err != nil || slices.Contains(stems[:i], stem) {
			return false
		}
	}
	return len(stems) >= 3 && len(stems) <= maxTracks
}

// column returns the position of a column given by name, or by number from 1.
func (l *layout) column(wanted string) int {
	if i := tabular.FindName(l.names, wanted); i != absent {
		return i
	}
	if n, err := strconv.Atoi(strings.TrimSpace(wanted)); err == nil && n >= 1 && n <= l.width {
		return n - 1
	}
	return absent
}

// label names a column for a message.
func (l *layout) label(column int) string {
	if column < len(l.names) && l.names[column] != "" {
		return scan.Quote(l.names[column])
	}
	return strconv.Itoa(column + 1)
}

// list names all the columns for a message.
func (l *layout) list() string {
	const most = 30
	var labels []string
	for i := range min(l.width, most) {
		labels = append(labels, l.label(i))
	}
	if l.width > most {
		labels = append(labels, fmt.Sprintf("and %d more", l.width-most))
	}
	return strings.Join(labels, ", ")
}

func (l *layout) noColumn(wanted, flag string) error {
	return fmt.Errorf("there is no column %s for %s; the columns are %s", scan.Quote(wanted), flag, l.list())
}

// chosenTracks resolves Options.Columns.
func (l *layout) chosenTracks(columns [][]string) (tracks []track, err error) {
	for _, wanted := range columns {
		if len(wanted) != 2 && len(wanted) != 3 {
			return nil, fmt.Errorf("--columns needs 2 or 3 columns, and has %d", len(wanted))
		}
		t := track{absent, absent, absent}
		for axis, name := range wanted {
			t[axis] = l.column(name)
			if t[axis] == absent {
				return nil, l.noColumn(name, "--columns")
			}
		}
		tracks = append(tracks, t)
	}
	return tracks, nil
}

// doubtAboutZ returns a warning if Z may have been missed, or taken from a column like "speed_z".
func (l *layout) doubtAboutZ(z int, stem string, numericColumns int) string {
	switch {
	case z == absent && numericColumns > 2:
		return "no column is named z, so Z is 0; the columns are " + l.list() + ", and --columns picks others"
	case z != absent && !slices.Contains([]string{"", stem}, parseTitle(l.names[z]).stem):
		return "Z is taken from the column " + l.label(z) + "; --columns picks another"
	}
	return ""
}

// guessTracks finds the coordinates by the header or, if there is none, takes
// the only two or three columns of numbers. It may return a warning.
func (l *layout) guessTracks(others []int, isXYZ bool) (tracks []track, warning string, err error) {
	numeric := slices.DeleteFunc(l.numericColumns(), func(i int) bool { return slices.Contains(others, i) })
	tracks, stems := findTracks(l.names)
	switch {
	case len(tracks) == 1 && strings.HasPrefix(stems[0], geographic):
		l.inDegrees = true
		fallthrough
	case len(tracks) == 1:
		return tracks, l.doubtAboutZ(tracks[0][2], stems[0], len(numeric)), nil
	case sideBySide(stems):
		return tracks, fmt.Sprintf("the columns %s are read as %d tracks side by side; --columns picks others", l.list(), len(tracks)), nil
	case len(tracks) > 0, l.names != nil && !isXYZ:
	case len(numeric) == 2:
		return []track{{numeric[0], numeric[1], absent}}, "", nil
	case len(numeric) == 3, len(numeric) > 3 && isXYZ:
		return []track{track(numeric[:3])}, "", nil
	}
	return nil, "", fmt.Errorf("it is not clear which of the columns %s are x, y and z: give their names or numbers with --columns", l.list())
}

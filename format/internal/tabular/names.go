package tabular

import (
	"regexp"
	"slices"
	"strings"

	"github.com/graze/graze/format/internal/scan"
)

// unit matches the end of "x (mm)".
var unit = regexp.MustCompile(`\(.*\)|\[.*\]`)

// caption matches the start of "# columns: x y z".
var caption = regexp.MustCompile(`^[\pL ]+:\s`)

// WithoutUnit returns "x " for "x (mm)".
func WithoutUnit(name string) string { return unit.ReplaceAllString(name, "") }

// Unit returns "mm" for "x (mm)", and "" for a name with no brackets.
func Unit(name string) string { return strings.Trim(unit.FindString(name), "()[] ") }

// toNames returns the cells of a header as names.
func toNames(cells []string, separator byte) (names []string) {
	for _, cell := range cells {
		names = append(names, strings.Trim(scan.Text(cell), " '\u00a0\ufeff"))
	}
	if separator == ' ' {
		return attachUnits(names)
	}
	return names
}

// attachUnits makes one name of "x" and "(mm)".
func attachUnits(words []string) (names []string) {
	for _, w := range words {
		if len(names) > 0 && w != "" && unit.FindString(w) == w {
			names[len(names)-1] += " " + w
		} else {
			names = append(names, w)
		}
	}
	return names
}

// FindName returns the position of a name: as it is, else in any case, else without its unit; or -1.
func FindName(names []string, wanted string) int {
	wanted = strings.TrimSpace(wanted)
	for _, same := range []func(string) bool{
		func(name string) bool { return name == wanted },
		func(name string) bool { return strings.EqualFold(name, wanted) },
		func(name string) bool {
			return strings.EqualFold(strings.TrimSpace(WithoutUnit(name)), wanted)
		},
	} {
		if i := slices.IndexFunc(names, same); i >= 0 && wanted != "" {
			return i
		}
	}
	return -1
}

package table

import (
	"strings"

	"github.com/graze/graze/format/internal/codec"
	"github.com/graze/graze/format/internal/tabular"
	"github.com/graze/graze/format/model"
)

// isUnitWord reports whether the last word of a name, as in depth_ft, is a unit. That of x_in may well not be.
func isUnitWord(word string) bool {
	return word != "in" && (codec.UnitNamed(word) != 0 || angleUnits[word] != 0)
}

func withoutUnitWord(words []string) []string {
	if n := len(words); n > 1 && isUnitWord(words[n-1]) {
		return words[:n-1]
	}
	return words
}

// unitName returns, in lower case, the unit that the header gives a column: in
// brackets, in the row below or as the name's last word. It returns "" for none.
func unitName(l *tabular.Layout, column int) string {
	if column == absent || column >= len(l.Names) {
		return ""
	}
	text := tabular.Unit(l.Names[column])
	if text == "" && column < len(l.Units) {
		text = l.Units[column]
	}
	if words := word.FindAllString(strings.ToLower(text), 2); len(words) > 0 {
		if both := strings.Join(words, ""); codec.UnitNamed(both) != 0 { // "US ft"
			return both
		}
		return words[0] // "ft MSL"
	}
	if words := splitWords(l.Names[column]); len(words) > 1 && isUnitWord(words[len(words)-1]) {
		return words[len(words)-1]
	}
	return ""
}

func unitOf(l *tabular.Layout, column int) model.Unit {
	return codec.UnitNamed(unitName(l, column))
}

// conversion returns the factor from one unit to another, which is 1 if either is unknown.
func conversion(from, to model.Unit) float64 {
	if from == 0 || to == 0 {
		return 1
	}
	return float64(from / to)
}

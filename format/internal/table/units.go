package table

import (
	"strings"

	"github.com/graze/graze/format/internal/tabular"
	"github.com/graze/graze/format/model"
)

var lengthUnits = map[string]model.Unit{
	"um": model.Micrometre, "µm": model.Micrometre, "μm": model.Micrometre, "micron": model.Micrometre, "micrometre": model.Micrometre,
	"mm": model.Millimetre, "millimetre": model.Millimetre,
	"cm": model.Centimetre, "centimetre": model.Centimetre,
	"m": model.Metre, "metre": model.Metre,
	"km": model.Kilometre, "kilometre": model.Kilometre,
	"in": model.Inch, "inch": model.Inch, "inche": model.Inch,
	"ft": model.Foot, "foot": model.Foot, "feet": model.Foot,
	"usft": model.SurveyFoot, "ftu": model.SurveyFoot,
}

// lengthUnit returns the unit that a word in lower case names, in either spelling and number; or 0.
func lengthUnit(name string) model.Unit {
	if len(name) > 2 {
		name = strings.TrimSuffix(name, "s")
	}
	return lengthUnits[strings.Replace(name, "meter", "metre", 1)]
}

// isUnitWord reports whether the last word of a name, as in depth_ft, is a unit. That of x_in may well not be.
func isUnitWord(word string) bool {
	return word != "in" && (lengthUnit(word) != 0 || angleUnits[word] != 0)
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
		if both := strings.Join(words, ""); lengthUnit(both) != 0 { // "US ft"
			return both
		}
		return words[0] // "ft MSL"
	}
	if words := splitWords(l.Names[column]); len(words) > 1 && isUnitWord(words[len(words)-1]) {
		return words[len(words)-1]
	}
	return ""
}

func unitOf(l *tabular.Layout, column int) model.Unit { return lengthUnit(unitName(l, column)) }

// conversion returns the factor from one unit to another, which is 1 if either is unknown.
func conversion(from, to model.Unit) float64 {
	if from == 0 || to == 0 {
		return 1
	}
	return float64(from / to)
}

package codec

import (
	"regexp"
	"strings"

	"github.com/graze/graze/format/model"
)

var lengthUnits = map[string]model.Unit{
	"nm": 1e-9, "nanometre": 1e-9,
	"um": model.Micrometre, "µm": model.Micrometre, "μm": model.Micrometre, "micron": model.Micrometre, "micrometre": model.Micrometre,
	"mm": model.Millimetre, "millimetre": model.Millimetre,
	"cm": model.Centimetre, "centimetre": model.Centimetre,
	"m": model.Metre, "metre": model.Metre,
	"km": model.Kilometre, "kilometre": model.Kilometre,
	"in": model.Inch, "inch": model.Inch, "inche": model.Inch,
	"ft": model.Foot, "foot": model.Foot, "feet": model.Foot,
	"usft": model.SurveyFoot, "ftu": model.SurveyFoot,
}

// UnitNamed returns the unit of length that a word names, in any case, spelling and number; or 0.
func UnitNamed(name string) model.Unit {
	name = strings.ToLower(name)
	if len(name) > 2 {
		name = strings.TrimSuffix(name, "s")
	}
	return lengthUnits[strings.Replace(name, "meter", "metre", 1)]
}

var unitStatement = regexp.MustCompile(`(?i)\bunits\s*[=:]\s*(\pL+)|\buses (\pL+) as units`)

// DeclaredUnit returns the unit that a file's comments give, as in "Units = mm"
// or "This file uses inches as units"; or 0.
func DeclaredUnit(comments string) model.Unit {
	match := unitStatement.FindStringSubmatch(comments)
	if match == nil {
		return 0
	}
	return UnitNamed(match[1] + match[2])
}

// KeepUnit returns comments that are to be written, less the lines in which
// declared finds another unit than m has now.
func (out *Output) KeepUnit(m *model.Model, comments string, declared func(string) model.Unit) string {
	var kept strings.Builder
	for line := range strings.Lines(comments) {
		switch declared(line) {
		case 0:
		case m.Unit:
			out.Took(Unit)
		default:
			out.Lose("comments that give another unit", 1)
			continue
		}
		kept.WriteString(line)
	}
	return kept.String()
}

package swc

import (
	"cmp"
	"fmt"
	"regexp"
	"strings"

	"github.com/graze/graze/format/internal/codec"
	"github.com/graze/graze/format/internal/scan"
	"github.com/graze/graze/format/model"
	"github.com/graze/graze/geom"
)

// commentsField is the metadata that holds the file's comments.
const commentsField = "swc.comments"

const banner = "# SWC, written by graze"

var (
	// Horta centres each neuron, and notes its true place so.
	offsetPattern = regexp.MustCompile(`(?im)^#+[ \t]*OFFSET[ \t:=(\[]+([-+.\d].*)`)
	// The unit as navis notes it, such as "units": "8 nanometer".
	unitPattern = regexp.MustCompile(`(?m)^#.*"units": "(?:([\d.]+) )?(\pL+)"`)
)

// offsetIn returns what comments say must be added to every position.
func offsetIn(comments string) (offset geom.Vec3, warning string) {
	match := offsetPattern.FindStringSubmatch(comments)
	if match == nil {
		return offset, ""
	}
	var xyz [3]float64
	_, err := fmt.Sscan(strings.NewReplacer(",", " ", ";", " ", ")", " ", "]", " ").Replace(match[1]), &xyz[0], &xyz[1], &xyz[2])
	hasDecimalCommas := strings.Count(match[1], ",") > 2
	if err != nil || hasDecimalCommas || !geom.FromArray(xyz).IsFinite() {
		return offset, fmt.Sprintf("the OFFSET %s is not three numbers, so it is not applied", scan.Quote(match[1]))
	}
	return geom.FromArray(xyz), ""
}

// unitIn returns the unit that comments give, or 0.
func unitIn(comments string) model.Unit {
	match := unitPattern.FindStringSubmatch(comments)
	if match == nil {
		return codec.DeclaredUnit(comments)
	}
	factor, _ := scan.Float([]byte(cmp.Or(match[1], "1"))) // after an error it is 0, which is no unit
	return model.Unit(factor) * codec.UnitNamed(match[2])
}

package document

import (
	"cmp"
	"fmt"
	"regexp"
	"slices"

	"github.com/graze/graze/format/model"
)

// UnitOf returns the unit of the first file that declares one, or 0.
func UnitOf(files []File) (unit model.Unit) {
	for _, file := range files {
		unit = cmp.Or(unit, file.Model.Unit)
	}
	return unit
}

// UnifyUnits converts the files that declare a unit to that of the first that
// does, or to metres if any was converted from degrees. It returns a sentence
// for each file that it changes.
func UnifyUnits(files []File) (notes []string, err error) {
	unit := UnitOf(files)
	if slices.ContainsFunc(files, File.FromDegrees) {
		unit = model.Metre
	}
	for i, file := range files {
		files[i].Model, err = file.Model.InUnit(unit)
		if err != nil {
			return nil, fmt.Errorf("%s: %w", file.Name, err)
		}
		if files[i].Model != file.Model {
			notes = append(notes, fmt.Sprintf("%s is converted from %v to %v", file.Name, file.Model.Unit, unit))
		}
	}
	return notes, nil
}

// AssumedUnits returns a sentence for each file that declares no unit beside one that does.
func AssumedUnits(files []File) (notes []string) {
	declares := slices.IndexFunc(files, func(f File) bool { return f.Model.Unit != 0 })
	for _, file := range files {
		if declares >= 0 && file.Model.Unit == 0 {
			other := files[declares]
			notes = append(notes, fmt.Sprintf("distances are in %v, the unit of %s; %s declares none", other.Model.Unit, other.Name, file.Name))
		}
	}
	return notes
}

// FromDegrees reports whether the file's longitudes and latitudes were converted to metres.
func (f File) FromDegrees() bool { return f.Model.Frame != nil }

// epsgCode matches a name, a URN or a URL of the EPSG's register.
var epsgCode = regexp.MustCompile(`(?i)\bEPSG[:/](?:[\d.]*[:/])?(\d+)$`)

// system returns the coordinate system that a file is known to be in, or "".
func (f File) system() string {
	name := f.Model.CRS
	code := epsgCode.FindStringSubmatch(name)
	if code != nil {
		name = "EPSG:" + code[1]
	}
	if f.FromDegrees() || f.Model.Geographic {
		return cmp.Or(name, "WGS 84") + " degrees"
	}
	return name
}

// A SystemError says that two files are in different coordinate systems.
type SystemError struct{ Files, Systems [2]string }

func (e *SystemError) Error() string {
	a, b := SystemName(e.Systems[0]), SystemName(e.Systems[1])
	if a == b {
		return fmt.Sprintf("%s and %s define %.80s differently, so they may not line up", e.Files[0], e.Files[1], a)
	}
	return fmt.Sprintf("%s is in %.80s and %s in %.80s, so they do not line up", e.Files[0], a, e.Files[1], b)
}

// definition matches a coordinate system in well-known text, and its name.
var definition = regexp.MustCompile(`(?s)^\s*\w+\[\s*"([^"]+)".*\]`)

// SystemName shortens the definition of a coordinate system to its name.
func SystemName(system string) string { return definition.ReplaceAllString(system, "$1") }

// CheckSystems returns a *[SystemError] if two files are in different coordinate
// systems. A file that declares none goes with any.
func CheckSystems(files []File) error {
	known := slices.DeleteFunc(slices.Clone(files), func(f File) bool { return f.system() == "" })
	for _, file := range known {
		first := known[0]
		if file.system() != first.system() {
			return &SystemError{[2]string{first.Name, file.Name}, [2]string{first.system(), file.system()}}
		}
	}
	return nil
}

package cli

import (
	"errors"
	"fmt"
	"regexp"
	"strings"

	"github.com/spf13/cobra"

	"github.com/graze/graze/cmd/graze/internal/document"
	"github.com/graze/graze/format/model"
	"github.com/graze/graze/geom"
)

var inequality = regexp.MustCompile(`^\s*([xyzXYZ])\s*([<>])=?(.*)$`)

// parsePlane reads "z<5", a point and a normal, or a,b,c,d for ax + by + cz + d ≥ 0.
func parsePlane(text string) (geom.Plane, error) {
	match := inequality.FindStringSubmatch(text)
	if match != nil {
		limit, err := parseNumber(match[3])
		axis := map[string]geom.Vec3{"x": {X: 1}, "y": {Y: 1}, "z": {Z: 1}}[strings.ToLower(match[1])]
		plane := geom.Plane{Point: axis.Scale(limit), Normal: axis}
		if match[2] == "<" {
			plane.Normal = axis.Scale(-1)
		}
		return plane, err
	}
	const forms = "write 'z<5', or a point and a normal as x,y,z:nx,ny,nz"
	n, err := parseList(text)
	if err != nil {
		return geom.Plane{}, fmt.Errorf("%w; %s", err, forms)
	}
	var plane geom.Plane
	switch len(n) {
	case 4:
		plane.Normal = vec(n)
		length := plane.Normal.Len()
		plane.Point = plane.Normal.Scale(1 / length).Scale(-n[3] / length)
	case 6:
		plane = geom.Plane{Point: vec(n), Normal: vec(n[3:])}
	default:
		return plane, errors.New(forms)
	}
	if plane.Normal == (geom.Vec3{}) {
		return plane, errors.New("the normal is zero")
	}
	if err := checkNumber(plane.Point.Len() / 2); err != nil {
		return plane, fmt.Errorf("the plane's offset %w", err)
	}
	return plane, nil
}

// whereFlag adds a flag for a condition. If it is repeated, all must hold.
func whereFlag(cmd *cobra.Command, p **document.Where, name, usage string) {
	funcFlag(cmd, name, "EXPR", usage, func(text string) error {
		where, err := document.ParseWhere(text)
		if err == nil && *p != nil {
			where, err = document.ParseWhere(fmt.Sprintf("(%s) && (%s)", *p, text))
		}
		*p = where
		return err
	})
}

// parseSources reads "A:B", "A:", ":B" or a single record.
func parseSources(text string) (document.SourceRange, error) {
	from, to, isRange := strings.Cut(text, ":")
	if !isRange {
		to = from
	}
	r := document.SourceRange{From: model.ParseSource(from), To: model.ParseSource(to)}
	switch {
	case r.All():
		return r, errors.New("name a first or a last record")
	case to != "" && r.From.Compare(r.To) > 0:
		return r, fmt.Errorf("%q comes after %q", from, to)
	}
	return r, nil
}

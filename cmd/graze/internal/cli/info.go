package cli

import (
	"errors"
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/graze/graze/cmd/graze/internal/document"
	"github.com/graze/graze/format/model"
)

func newInfoCommand() *cobra.Command {
	cmd := newCommand("info [FILE...]", "Count what files hold",
		`Info gives the totals over all the files, after --layer, --source, --where and
--clip, and lists their attributes. The bounds leave out radii.`,
		`  graze info pipes.obj cables.csv
  graze info part.gcode --layer travel --format json`)
	format := addFormat(cmd)
	in := addInput(cmd)
	cmd.RunE = func(cmd *cobra.Command, paths []string) error {
		files, err := in.readFiltered(cmd, paths)
		if err != nil {
			return err
		}
		stats := document.Summarize(files)
		if math.IsInf(stats.Length, 0) || math.IsNaN(stats.Length) {
			return errors.New("the coordinates are so large that the length overflows")
		}
		var r record
		describeFiles(&r, files, stats, *format)
		return printOne(cmd, *format, &r)
	}
	return cmd
}

func describeFiles(r *record, files []document.File, stats model.Stats, format string) {
	var names, formats []string
	skipped := map[string]int{}
	var frame *model.Frame
	for _, file := range files {
		names = append(names, file.Name)
		f := file.Model.Format
		if f != "" && !slices.Contains(formats, f) {
			formats = append(formats, f)
		}
		for kind, n := range file.Model.Skipped {
			skipped[kind] += n
		}
		if file.Model.Frame != nil {
			frame = file.Model.Frame
		}
	}
	addList(r, "files", names, format)
	addList(r, "formats", formats, format)
	addCounts(r, stats)
	r.number("length", stats.Length)
	r.vector("min", stats.Min)
	r.vector("max", stats.Max)
	addList(r, "layers", slices.DeleteFunc(document.Layers(files), func(name string) bool { return name == "" }), format)
	r.compound("skipped", skipped, listCounts(skipped))
	if frame != nil {
		longitude, latitude, _ := frame.Origin()
		r.group = "origin"
		r.add("longitude", kindDegrees).numbers[0] = longitude
		r.add("latitude", kindDegrees).numbers[0] = latitude
		r.group = ""
	}
	addSystem(r, files, format)
	addAttributeKinds(r, files, format)
}

// addSystem adds the unit and the coordinate systems, if the files declare any.
func addSystem(r *record, files []document.File, format string) {
	unit := document.UnitOf(files)
	var systems []string
	for _, file := range files {
		crs := file.Model.CRS
		if format == formatTable {
			crs = document.SystemName(crs)
		}
		if crs != "" && !slices.Contains(systems, crs) {
			systems = append(systems, crs)
		}
	}
	if unit != 0 {
		r.text("unit", unit.String())
	}
	if systems != nil {
		r.text("crs", strings.Join(systems, ", "))
	}
}

// addAttributeKinds adds an object with the kind of each attribute.
func addAttributeKinds(r *record, files []document.File, format string) {
	const shown = 60
	var kinds []model.Field
	var items []string
	for _, a := range document.Attributes(files) {
		kinds = append(kinds, model.Field{Name: a.Name, Value: model.Text(a.Kind.String())})
		items = append(items, fmt.Sprintf("%s (%v)", a.Name, a.Kind))
	}
	if kinds != nil || format == formatJSON {
		r.object("attributes", kinds, joinList(items, format, shown))
	}
}

func addCounts(r *record, stats model.Stats) {
	r.integer("lines", stats.Lines)
	r.integer("segments", stats.Segments)
	r.integer("points", stats.Points)
	r.integer("triangles", stats.Triangles)
}

// addList adds a list of texts.
func addList(r *record, name string, items []string, format string) {
	const shown = 12
	r.compound(name, append([]string{}, items...), joinList(items, format, shown)) // never null
}

// joinList returns items as one text. A table shows only the start of a long list.
func joinList(items []string, format string, shown int) string {
	if format == formatTable && len(items) > shown {
		return fmt.Sprintf("%s and %d more", strings.Join(items[:shown], ", "), len(items)-shown)
	}
	return strings.Join(items, ", ")
}

package cli

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"maps"
	"math"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/graze/graze/cmd/graze/internal/document"
	"github.com/graze/graze/cmd/graze/internal/sample"
	"github.com/graze/graze/format"
	"github.com/graze/graze/format/model"
)

const (
	stdinName  = "stdin"
	sampleName = "sample"
)

// An input is the flags of every command that reads files, and the reading itself.
type input struct {
	// options have the Frame that all files of the command share.
	options format.ReadOptions
	style   document.Style
	// criteria are resolved once the files are read.
	criteria document.Criteria
	// compares says that the command measures from one file to another.
	compares, ignoreCRS bool
}

// addInput gives a command the reading flags.
func addInput(cmd *cobra.Command) *input {
	in := &input{options: format.ReadOptions{Frame: new(model.Frame)}, style: document.Style{Width: document.LineWidth}}
	flags := cmd.Flags()
	flags.SortFlags = false
	funcFlag(cmd, "layer", "NAME", "keep only this layer (repeatable)", func(name string) error {
		in.criteria.Layers = append(in.criteria.Layers, name)
		return nil
	})
	funcFlag(cmd, "clip", "PLANE", "keep one side of a plane: 'z<5', or x,y,z:nx,ny,nz (repeatable)", func(text string) error {
		plane, err := parsePlane(text)
		in.criteria.Planes = append(in.criteria.Planes, plane)
		return err
	})
	funcFlag(cmd, "source", "A:B", "keep only these source records; either end may be left out", func(text string) (err error) {
		in.criteria.Sources, err = parseSources(text)
		return err
	})
	whereFlag(cmd, &in.criteria.Where, "where", `keep only the segments for which it holds: 'feed > 1200 && layer == "travel"'`)
	sizeFlag(cmd, &in.style.Tube, "tube", "R", "give all lines and points this world radius")
	flags.StringVar(&in.options.TubeField, "tube-field", "", "take world radii from the column or property `NAME`")
	funcFlag(cmd, "columns", "x,y,z", "a table's coordinates, by name or number from 1 (repeatable)", func(text string) error {
		in.options.Columns = append(in.options.Columns, strings.Split(text, ","))
		return nil
	})
	flags.StringVar(&in.options.Group, "group", "", "make a line for each value in a table's `COLUMN`")
	flags.BoolVar(&in.options.Points, "points", false, "read a table's rows as points")
	addTextFlags(cmd, &in.options)
	flags.BoolVar(&in.options.Raw, "raw", false, "keep the degrees of GeoJSON, GPX, KML and the like as they are")
	flags.BoolVar(&in.options.Degrees, "degrees", false, "convert x and y from longitude and latitude to metres")
	flags.StringVar(&in.options.Format, "input-format", "", "read the files as `FORMAT`, whatever they look like")
	choiceFlag(cmd, &in.options.Dialect, "dialect", "the machine that G-code is for", "printer", "mill", "lathe", "laser")
	funcFlag(cmd, "max-expansion", "N", "let a file's curves, blocks and loops become this many vertices", func(text string) error {
		n, err := parseNumber(text)
		if err == nil && n < 1 {
			err = errors.New("it must be 1 or more")
		}
		in.options.MaxExpansion = int(min(n, math.MaxInt32))
		return err
	})
	cmd.MarkFlagsMutuallyExclusive("raw", "degrees")
	return in
}

// open reads the files, or the sample if there are none, and indexes them.
// It returns what the criteria keep.
func (in *input) open(cmd *cobra.Command, paths []string) (*document.Subset, error) {
	files, err := in.read(cmd, paths)
	if err != nil {
		return nil, err
	}
	doc, err := document.New(files, in.style)
	if err != nil {
		return nil, err
	}
	return doc.Subset(in.criteria), nil
}

// openFor is open for a command that prints hits.
func (in *input) openFor(cmd *cobra.Command, paths []string, fields *hitFields) (*document.Subset, error) {
	doc, err := in.open(cmd, paths)
	if err != nil {
		return nil, err
	}
	return doc, fields.bind(doc.Document)
}

// readFiltered reads the files and cuts them down to what the criteria keep.
func (in *input) readFiltered(cmd *cobra.Command, paths []string) ([]document.File, error) {
	files, err := in.read(cmd, paths)
	if err != nil {
		return nil, err
	}
	for i, file := range files {
		files[i].Model, err = in.criteria.Extract(file.Model)
		if err != nil {
			return nil, fmt.Errorf("%s: %w", file.Name, err)
		}
	}
	return files, nil
}

// read reads the files, or the sample if there are none, and warns of what it finds.
func (in *input) read(cmd *cobra.Command, paths []string) (files []document.File, err error) {
	first := slices.Index(paths, "-")
	if first >= 0 && slices.Contains(paths[first+1:], "-") {
		return nil, errStdinTwice
	}
	if len(paths) == 0 {
		note(cmd, "no file named: using the built-in sample")
		files = append(files, document.File{Name: sampleName, Model: sample.Model()})
	}
	for _, path := range paths {
		file, err := in.readFile(cmd, path)
		if err != nil {
			return nil, err
		}
		for _, warning := range file.Model.Warnings {
			warn(cmd, "%s: %s", file.Name, nameFlags(warning))
		}
		if len(file.Model.Skipped) > 0 {
			warn(cmd, "%s: skipped %s", file.Name, listCounts(file.Model.Skipped))
		}
		files = append(files, file)
	}
	if err := in.align(cmd, files); err != nil {
		return nil, err
	}
	field := in.options.TubeField
	if field != "" && !slices.ContainsFunc(files, hasRadii) {
		return nil, fmt.Errorf("--tube-field: no file has radii in a field %q", field)
	}
	in.criteria, err = in.criteria.Resolve(files)
	if err == nil && in.criteria.Where != nil && in.criteria.Where.KeepsNothing() {
		warn(cmd, "--where keeps nothing: %v holds nowhere", in.criteria.Where)
	}
	return files, cmp.Or(cmd.Context().Err(), err)
}

var errStdinTwice = errors.New(`standard input ("-") can be read only once`)

func hasRadii(file document.File) bool { return file.Model.Radii != nil }

func (in *input) readFile(cmd *cobra.Command, path string) (file document.File, err error) {
	file.Name = path
	if path == "-" {
		file.Name = stdinName
	}
	bar := newProgress(cmd, "reading "+file.Name)
	defer bar.clear()
	options := in.options
	options.Progress = bar.set
	file.Model, err = interruptible(cmd.Context(), func() (*model.Model, error) {
		if path == "-" {
			return format.Read(cmd.Context(), cmd.InOrStdin(), file.Name, options)
		}
		return format.ReadFile(cmd.Context(), path, options)
	})
	return file, err
}

// interruptible returns what work does, or ctx's error while work is still
// blocked, as on a pipe. Work is then abandoned, so it must have nothing to clean up.
func interruptible[T any](ctx context.Context, work func() (T, error)) (T, error) {
	var result, none T
	done := make(chan error, 1)
	go func() {
		var err error
		result, err = work()
		done <- err
	}()
	select {
	case err := <-done:
		return result, err
	case <-ctx.Done():
		return none, ctx.Err()
	}
}

// align converts the files to one unit, and objects to different coordinate systems.
func (in *input) align(cmd *cobra.Command, files []document.File) error {
	mixed := document.CheckSystems(files)
	converted := slices.IndexFunc(files, document.File.FromDegrees)
	plain := slices.IndexFunc(files, func(f document.File) bool { return !f.FromDegrees() })
	switch {
	case in.ignoreCRS:
	case mixed != nil && in.compares:
		return fmt.Errorf("%w; reproject one, as with ogr2ogr -t_srs, or give --ignore-crs", mixed)
	case mixed != nil:
		warn(cmd, "%v", mixed)
	case converted >= 0 && plain >= 0:
		warn(cmd, "%s was converted from degrees to metres and %s was not, so they may not line up; see --degrees and --raw",
			files[converted].Name, files[plain].Name)
	}
	notes, err := document.UnifyUnits(files)
	if in.compares && converted < 0 {
		notes = append(notes, document.AssumedUnits(files)...)
	}
	for _, text := range notes {
		note(cmd, "%s", text)
	}
	return err
}

// listCounts returns "2 HATCH, 5 TEXT".
func listCounts(counts map[string]int) string {
	var items []string
	for _, kind := range slices.Sorted(maps.Keys(counts)) {
		items = append(items, fmt.Sprintf("%d %s", counts[kind], kind))
	}
	return strings.Join(items, ", ")
}

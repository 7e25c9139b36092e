package viewer

import (
	"cmp"
	"errors"
	"net/url"
	"slices"
	"strings"

	"github.com/graze/graze/cmd/graze/internal/document"
	"github.com/graze/graze/format"
	"github.com/graze/graze/format/model"
)

// tableFields rewrites the options that the page's form for tables sets, as the form calls them.
var tableFields = strings.NewReplacer(
	"ReadOptions.Columns", "“Columns”", "ReadOptions.Group", "“Group”", "ReadOptions.Points", "“Each row is a point”",
	"ReadOptions.Decimal", "“Decimals”", "ReadOptions.Degrees", "“Longitude and latitude”", "ReadOptions.TubeField", "“Radius”",
)

// withTable returns options with the answers of the form for tables.
func withTable(o format.ReadOptions, form url.Values) format.ReadOptions {
	for track := range strings.SplitSeq(form.Get("columns"), ";") {
		names := strings.Split(track, ",")
		for i, name := range names {
			names[i] = strings.TrimSpace(name)
		}
		if names[0] != "" {
			o.Columns = append(o.Columns, names)
		}
	}
	o.Group, o.Points, o.Degrees = form.Get("group"), form.Has("points"), form.Has("degrees")
	o.Decimal, o.TubeField = cmp.Or(form.Get("decimal"), o.Decimal), cmp.Or(form.Get("radius"), o.TubeField)
	o.Raw = o.Raw && !o.Degrees
	return o
}

// A tableQuestion is the error that makes the page ask how to read a table.
type tableQuestion struct {
	File    string `json:"file"`
	Message string `json:"message"`
	// Columns are those that are no coordinates, if they are known, and Group is the likeliest to name lines.
	Columns []string `json:"columns"`
	Group   string   `json:"group"`
}

func (q *tableQuestion) Error() string { return q.Message }

// questionOf returns a *tableQuestion if the form would settle a read that has failed, and otherwise the error.
func questionOf(name string, err error) error {
	unsettled, ok := errors.AsType[*format.OptionError](err)
	if !ok || tableFields.Replace("ReadOptions."+unsettled.Option) == "ReadOptions."+unsettled.Option {
		return err
	}
	return &tableQuestion{File: name, Message: tableFields.Replace(err.Error())}
}

// askAboutGroups returns a *tableQuestion for a table whose rows became one line, though another column could part them.
func askAboutGroups(file document.File) error {
	if file.Model.Format != "csv" || file.Model.Lines() > 1 {
		return nil
	}
	attributes := slices.DeleteFunc(document.Attributes([]document.File{file}), func(a document.Attribute) bool { return a.Scope == model.PerRecord })
	if len(attributes) == 0 {
		return nil
	}
	q := &tableQuestion{File: file.Name, Message: "Without a group, all rows form one line."}
	for _, a := range attributes {
		q.Columns = append(q.Columns, a.Name)
		if a.Kind == model.KindText {
			q.Group = cmp.Or(q.Group, a.Name)
		}
	}
	return q
}

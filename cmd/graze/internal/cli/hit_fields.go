package cli

import (
	"encoding/json"
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/graze/graze"
	"github.com/graze/graze/cmd/graze/internal/document"
	"github.com/graze/graze/format/model"
)

// hitFields add a hit to a record: the fields that every kind has, and the attributes of --fields.
type hitFields struct {
	format *string
	// wanted is what --fields gave.
	wanted []string

	// These are set by bind.
	doc        *document.Document
	geographic bool
	names      []string // of the attributes
	all        bool
}

// addFields gives a command --fields.
func addFields(cmd *cobra.Command, format *string) *hitFields {
	h := &hitFields{format: format}
	funcFlag(cmd, "fields", "a,b|all", "add these attributes to each result", func(text string) error {
		h.wanted = append(h.wanted, text)
		return nil
	})
	return h
}

// bind looks the attributes up in a document.
func (h *hitFields) bind(doc *document.Document) error {
	h.doc, h.geographic = doc, slices.ContainsFunc(doc.Files, document.File.FromDegrees)
	if h.wanted == nil {
		return nil
	}
	attributes := document.Attributes(doc.Files)
	if slices.Contains(h.wanted, "all") {
		h.all = true
		for _, a := range attributes {
			h.names = append(h.names, a.Name)
		}
		return nil
	}
	for _, entry := range h.wanted {
		names := []string{entry}
		if _, err := document.FindAttribute(attributes, entry); err != nil { // a name may hold a comma
			names = strings.Split(entry, ",")
		}
		for _, name := range names {
			a, err := document.FindAttribute(attributes, strings.TrimSpace(name))
			if err != nil {
				return fmt.Errorf("--fields: %w", err)
			}
			if !slices.Contains(h.names, a.Name) {
				h.names = append(h.names, a.Name)
			}
		}
	}
	return nil
}

// add adds a hit's fields.
func (h *hitFields) add(r *record, hit graze.Hit) {
	var p document.Place
	if !r.blank {
		p = h.doc.Locate(hit)
	}
	r.flag("hit", !r.blank)
	r.last().absent, r.last().minor = false, r.group != ""
	r.text("file", p.File)
	r.last().minor = len(h.doc.Files) == 1
	r.text("kind", p.Kind.String())
	r.last().minor = r.group != ""
	r.integer("line", p.Line)
	r.text("name", p.Name)
	r.text("layer", p.Layer)
	r.integer("segment", p.Segment)
	r.number("t", p.T)
	r.last().minor = r.group != ""
	r.vector("point", p.Point)
	r.number("along", p.Along)
	r.value("source", p.SourceValue())
	if h.geographic {
		for i, x := range [3]float64{p.Degrees.X, p.Degrees.Y, p.Degrees.Z} {
			f := r.add([3]string{"longitude", "latitude", "altitude"}[i], [3]fieldKind{kindDegrees, kindDegrees, kindNumber}[i])
			f.numbers[0], f.absent = x, !p.Geographic
		}
	}
	h.addAttributes(r, p)
}

// addPair adds the hits of a pair, under "a" and "b".
func (h *hitFields) addPair(r *record, pair graze.Pair) {
	r.group = "a"
	h.add(r, pair.A)
	r.group = "b"
	h.add(r, pair.B)
}

// addAttributes adds an object for JSON, without the names that the place lacks, and otherwise a column for each name.
func (h *hitFields) addAttributes(r *record, p document.Place) {
	if h.wanted == nil {
		return
	}
	if *h.format != formatJSON {
		for _, name := range h.names {
			r.value("attributes_"+name, p.Value(name))
		}
		return
	}
	if h.all {
		r.object("attributes", p.Attributes(), "")
		return
	}
	var fields []model.Field
	for _, name := range h.names {
		v := p.Value(name)
		if v.Kind() != model.KindNone {
			fields = append(fields, model.Field{Name: name, Value: v})
		}
	}
	r.object("attributes", fields, "")
}

// value adds a value with its own type. What is not a finite number is null.
func (r *record) value(name string, v model.Value) {
	switch value := v.Any().(type) {
	case bool:
		r.flag(name, value)
	case int64:
		r.add(name, kindInteger).integer = value
	case float64:
		r.number(name, value)
		if math.IsNaN(value) || math.IsInf(value, 0) {
			r.last().kind = kindNull
		}
	case string:
		r.text(name, value)
	default:
		r.add(name, kindNull)
	}
}

// object adds fields, in their order, with a text for tables and CSV.
func (r *record) object(name string, fields []model.Field, text string) {
	members := make([]string, len(fields))
	for i, f := range fields {
		key, _ := json.Marshal(f.Name) // neither can fail
		value, _ := json.Marshal(f.Value)
		members[i] = string(key) + ":" + string(value)
	}
	f := r.add(name, kindCompound)
	f.json, f.text = "{"+strings.Join(members, ",")+"}", text
}

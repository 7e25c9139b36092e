// Package kml reads the placemarks of KML. It follows a link only to another
// file of the same KMZ archive, and fetches nothing.
package kml

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"net/url"
	"path"
	"slices"
	"strings"

	"github.com/graze/graze/format/internal/codec"
	"github.com/graze/graze/format/internal/limit"
	"github.com/graze/graze/format/internal/markup"
	"github.com/graze/graze/format/internal/scan"
	"github.com/graze/graze/format/model"
)

// Format is KML, and KMZ once it is unpacked.
var Format = &codec.Format{Name: "kml", Extensions: []string{".kml", ".kmz"}, Sniff: sniff, Read: read}

var roots = []string{"kml", "Document", "Folder", "Placemark"}

func sniff(head []byte) codec.Match {
	return codec.SureIf(slices.Contains(roots, markup.RootName(head)))
}

type reader struct {
	*markup.Reader // of the current file
	in             *codec.Input
	b              *model.Builder

	files   []string        // being read, each linked from the one before
	visited map[string]bool // files, in lower case
	types   map[schemaField]string

	records, vertices int // so far
	attributes        markup.Fields
}

type schemaField struct{ schema, name string }

func read(in *codec.Input, b *model.Builder) error {
	r := reader{in: in, b: b, visited: map[string]bool{}, types: map[schemaField]string{}}
	in.Geographic = true
	err := r.file(in.Name, in.Reader, "")
	b.Ignore("values whose name is repeated", r.attributes.Surplus)
	return err
}

func (r *reader) file(name string, content io.Reader, layer string) error {
	outer := r.Reader
	r.Reader = markup.NewReader(r.in.Context, content, r.in.Encoding != "")
	r.files, r.visited[strings.ToLower(name)] = append(r.files, name), true
	err := r.Document(func(root markup.Element) error {
		if !slices.Contains(roots, root.Name.Local) {
			return fmt.Errorf(`the outermost element is %s, not "kml"`, scan.Quote(root.Name.Local))
		}
		return r.feature(root, layer)
	})
	r.Reader, r.files = outer, r.files[:len(r.files)-1]
	return err
}

// feature reads what a folder holds. The layer is the folder's name.
func (r *reader) feature(e markup.Element, layer string) error {
	switch name := e.Name.Local; name {
	case "kml", "Document", "Folder":
		return r.folder(layer)
	case "Placemark":
		return r.placemark(e, layer)
	case "NetworkLink":
		return r.link(layer)
	case "Schema":
		return r.schema(e)
	default:
		r.ignore(e)
		return nil
	}
}

func (r *reader) ignore(e markup.Element) {
	if e.Name.Local != "open" { // it only says how a list was unfolded
		r.b.Ignore(fmt.Sprintf("%.40s elements", e.Name.Local), 1)
	}
}

func (r *reader) folder(outer string) error {
	layer, before, direct := outer, r.records, 0
	err := r.Children(func(e markup.Element) error {
		if e.Name.Local == "Placemark" {
			direct++
		}
		if e.Name.Local != "name" {
			return r.feature(e, layer)
		}
		name, err := r.String()
		if r.records > before {
			r.b.Warn("a folder's name follows some of its placemarks, which keep the layer of the folder around it")
		}
		layer = cmp.Or(name, outer)
		return err
	})
	if layer != outer && direct == 0 {
		r.b.Ignore("names of folders without a placemark of their own", 1)
	}
	return err
}

// schema notes the types of the fields that placemarks will have.
func (r *reader) schema(schema markup.Element) error {
	id := cmp.Or(schema.Attribute("id"), schema.Attribute("name"))
	return r.Children(func(e markup.Element) error {
		r.types[schemaField{id, e.Attribute("name")}] = e.Attribute("type")
		return nil
	})
}

func (r *reader) link(layer string) error {
	var target, name string
	var child func(e markup.Element) error
	child = func(e markup.Element) (err error) {
		switch e.Name.Local {
		case "Link", "Url":
			err = r.Children(child)
		case "href":
			target, err = r.String()
		case "name":
			name, err = r.String()
		}
		return err
	}
	if err := r.Children(child); err != nil {
		return err
	}
	err := r.follow(target, cmp.Or(name, layer))
	if errors.Is(err, fs.ErrNotExist) {
		r.b.Skip("network links", 1)
		r.b.Warn("the link to " + scan.Quote(target) + " is not followed: nothing is fetched")
		return nil
	}
	return err
}

// follow reads another file of the archive, unless it has been read.
func (r *reader) follow(target, layer string) error {
	if plain, err := url.PathUnescape(target); err == nil {
		target = plain
	}
	name := path.Join(path.Dir(r.files[len(r.files)-1]), strings.ReplaceAll(target, `\`, "/"))
	switch {
	case !r.in.Archived || !strings.EqualFold(path.Ext(name), ".kml"):
		return fs.ErrNotExist
	case r.visited[strings.ToLower(name)]:
		return nil
	case len(r.files) == limit.Depth:
		return limit.ErrDepth
	}
	file, err := r.in.OpenBeside(name)
	if err == nil {
		defer file.Close()
		e, _ := scan.Encoding(r.in.Encoding) // it served for the first file
		err = r.file(name, scan.UTF8(file, e), layer)
	}
	if err != nil {
		return fmt.Errorf("in the linked file %s: %w", scan.Quote(name), err)
	}
	return nil
}

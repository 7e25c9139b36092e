// Package format reads and writes files of lines, points and triangles.
//
//	m, err := format.ReadFile(ctx, "part.dxf", format.ReadOptions{})
//	lost, err := format.WriteFile(ctx, "part.obj", m, format.WriteOptions{})
//
// [Formats] lists the formats, and which of them can be written. Files may be
// gzipped, zipped or in UTF-16. The page docs/formats.md says what becomes of each,
// and lists the limits. All functions are safe for concurrent use.
package format

import (
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"github.com/graze/graze/format/internal/codec"
	"github.com/graze/graze/format/model"
)

// ReadOptions control reading. The zero value suits most files, and a field that
// does not apply to a file's format is ignored. They may be shared by
// concurrent reads if Frame and Progress may.
type ReadOptions struct {
	// Format forces a format, by a name or an extension from [Formats], in any
	// case. If it is empty, the content decides, and then the file's extension.
	Format string
	// Columns picks a table's coordinates. Each entry holds x, y and optionally
	// z, as names in the header or numbers from 1, and gives lines of its own. A
	// minus before a name negates the column. One name alone picks a column of geometry.
	Columns [][]string
	// Group is a table's column, by name or number, whose rows form one line for each value.
	Group string
	// Points reads each row of a table as a point, as the extension .xyz does.
	Points bool
	// Decimal is "point" or "comma": the decimal mark of a table whose numbers,
	// such as 1,234, do not show it.
	Decimal string
	// Encoding is that of text without a byte order mark, by a name such as
	// "windows-1251" or "utf-16le". If it is empty, text is UTF-8, and a name that
	// cannot be that is Windows-1252.
	Encoding string
	// TubeField is the column or property that holds radii; for SWC, "radius".
	// A file that lacks it gives a Model whose Radii are nil, and a warning.
	TubeField string
	// Raw keeps degrees, such as those of GeoJSON, GPX and KML, as they are.
	Raw bool
	// Degrees takes X and Y of any format as longitude and latitude, and converts them to metres.
	Degrees bool
	// Frame is where degrees are converted to. Give all files of one scene the
	// same new(model.Frame). If it is nil, each file gets a frame of its own.
	Frame *model.Frame
	// Folder is where the side files of glTF and shapefiles are looked for; they cannot lie
	// outside it. If it is empty, [ReadFile] uses the file's folder and [Read] opens no file.
	Folder string
	// Dialect is the kind of machine that G-code is for: "printer", "mill",
	// "lathe" or "laser". If it is empty, the program's words decide.
	Dialect string
	// MaxExpansion is how many vertices the file's curves, blocks, instances and
	// loops may become; more is an [OptionError]. If it is not positive, the
	// limit is four million, or four for each stored byte read so far if that is more.
	MaxExpansion int
	// Progress, if set, is called on the reading goroutine with the bytes read
	// so far and the file's size, which is -1 if unknown.
	Progress func(done, total int64)
}

// Info describes a format. It is a plain value.
type Info struct {
	// Name is in lower case, as in [model.Model.Format].
	Name string
	// Extensions are in lower case, with the dot; the usual one is first.
	Extensions []string
	// Writable is true for a format that can be written as well as read.
	Writable bool
}

// Formats lists the formats, by name.
func Formats() []Info {
	var list []Info
	for _, f := range formats {
		list = append(list, Info{f.Name, slices.Clone(f.Extensions), f.Write != nil})
	}
	slices.SortFunc(list, func(a, b Info) int { return strings.Compare(a.Name, b.Name) })
	return list
}

// extension returns a name's extension in lower case, looking behind ".gz".
func extension(name string) (ext string, gzipped bool) {
	name, gzipped = strings.CutSuffix(strings.ToLower(name), ".gz")
	return filepath.Ext(name), gzipped
}

func byExtension(ext string) *codec.Format {
	for _, f := range formats {
		if slices.Contains(f.Extensions, ext) {
			return f
		}
	}
	return nil
}

// byName finds a format by its name or an extension. It also returns the
// extension in force: "tsv" and "xyz" say more than "csv" does.
func byName(name, ext string) (*codec.Format, string, error) {
	key := strings.TrimPrefix(strings.ToLower(name), ".")
	if f := byExtension("." + key); f != nil {
		return f, "." + key, nil
	}
	for _, f := range formats {
		if f.Name == key {
			return f, ext, nil
		}
	}
	return nil, "", fmt.Errorf("there is no format %q; the formats are %s", name, names(false))
}

// names lists formats for a message.
func names(onlyWritable bool) string {
	var list []string
	for _, f := range Formats() {
		if f.Writable || !onlyWritable {
			list = append(list, f.Name)
		}
	}
	return strings.Join(list, ", ")
}

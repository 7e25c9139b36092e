// Package shp reads Esri's shapefiles: the shapes in .shp, with their places in
// .shx, their attributes in .dbf, its encoding in .cpg and the coordinate system in .prj.
package shp

import (
	"bytes"
	"encoding/binary"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"path"
	"strings"

	"github.com/graze/graze/format/internal/codec"
	"github.com/graze/graze/format/internal/crs"
	"github.com/graze/graze/format/internal/scan"
	"github.com/graze/graze/format/model"
)

// Format is the shapefile.
var Format = &codec.Format{Name: "shp", Extensions: []string{".shp", ".zip", ".shz"}, Sniff: sniff, Read: read}

const (
	signature = "\x00\x00\x27\x0a"
	// headerBytes is the size of the header of .shp and .shx.
	headerBytes = 100
	// entryBytes is the size of what precedes a shape (its number and size), and of an entry in .shx (its offset and size).
	entryBytes = 8
)

func sniff(head []byte) codec.Match {
	return codec.SureIf(bytes.HasPrefix(head, []byte(signature)) && len(head) >= headerBytes && order.Uint32(head[28:]) == 1000)
}

// order is that of all but sizes and offsets.
var order = binary.LittleEndian

// words decodes a size or an offset, which counts 16-bit words, to bytes.
func words(data []byte) int64 { return 2 * int64(binary.BigEndian.Uint32(data)) }

type reader struct {
	in *codec.Input
	b  *model.Builder

	// shapes is the whole .shp: an editor may have left gaps, and moved shapes to the end.
	shapes []byte
	index  []byte // the entries of .shx, or nil
	table  *table // or nil

	vertices int             // of lines, so far
	line     codec.Positions // scratch

	// Of the current record.
	name, layer string
	source      model.Source
}

func read(in *codec.Input, b *model.Builder) error {
	r := reader{in: in, b: b}
	if err := r.load(); err != nil {
		return err
	}
	system, err := r.readBeside(".prj", crs.MaxText)
	if err != nil {
		return err
	}
	crs.FromText(system).Declare(in, b)
	file, err := r.openBeside(".dbf")
	if errors.Is(err, fs.ErrNotExist) {
		b.Warn("there is no .dbf file beside the shapes, so they have no attributes; a zip archive keeps the files together")
		return r.readRecords()
	}
	if err != nil {
		return inSideFile(".dbf", err)
	}
	defer file.Close()
	page, err := r.readBeside(".cpg", 64)
	if err != nil {
		return err
	}
	r.table, err = newTable(file, b, in.Encoding, string(page))
	if err != nil {
		return inSideFile(".dbf", err)
	}
	return r.readRecords()
}

func inSideFile(extension string, err error) error {
	if err == nil {
		return nil
	}
	return fmt.Errorf("its %s file: %w", extension, err)
}

func (r *reader) openBeside(extension string) (io.ReadCloser, error) {
	return r.in.OpenBeside(strings.TrimSuffix(r.in.Name, path.Ext(r.in.Name)) + extension)
}

// readBeside returns the start of a side file, and nil if there is none.
func (r *reader) readBeside(extension string, most int64) ([]byte, error) {
	file, err := r.openBeside(extension)
	if errors.Is(err, fs.ErrNotExist) {
		return nil, nil
	}
	if err != nil {
		return nil, inSideFile(extension, err)
	}
	defer file.Close()
	content, err := io.ReadAll(io.LimitReader(file, most))
	return content, inSideFile(extension, err)
}

// load reads .shp and .shx.
func (r *reader) load() (err error) {
	if head, _ := r.in.Peek(len(signature)); !strings.HasPrefix(signature, string(head)) {
		return scan.AtOffset(0, errors.New("a shapefile starts with the number 9994"))
	}
	r.shapes, err = io.ReadAll(r.in)
	size := int64(len(r.shapes))
	switch {
	case err != nil:
		return scan.AtOffset(size, err)
	case size < headerBytes:
		return scan.AtOffset(size, errors.New("the file ends inside the header"))
	case size < words(r.shapes[24:]):
		return scan.AtOffset(size, fmt.Errorf("the file ends before the %d bytes that its header gives", words(r.shapes[24:])))
	}
	index, err := r.readBeside(".shx", size+headerBytes) // an entry is smaller than any shape
	if err != nil || len(index) == 0 {
		return err
	}
	if len(index) < headerBytes || int64(len(index)) < words(index[24:]) || words(index[24:]) < headerBytes {
		return inSideFile(".shx", errors.New("it is cut short or damaged; without it, the shapes are read in the order of the file"))
	}
	r.index = index[headerBytes:words(index[24:])]
	return nil
}

func (r *reader) readRecords() error {
	number, size := 0, int64(len(r.shapes))
	end := words(r.shapes[24:])
	if end <= headerBytes { // the header was never finished
		end = size
	}
	// The sum of the shapes' sizes is the next one's offset if there is no index, and shows one that repeats shapes.
	for used := int64(headerBytes); r.index == nil && used < end || len(r.index) >= (number+1)*entryBytes; number++ {
		offset := used
		if r.index != nil {
			offset = words(r.index[number*entryBytes:])
		}
		if offset < headerBytes || offset+entryBytes > size {
			return scan.AtOffset(offset, fmt.Errorf("shape %d would start outside the file", number))
		}
		length := words(r.shapes[offset+4:])
		used += entryBytes + length
		if offset+entryBytes+length > size || used > size {
			return scan.AtOffset(offset, fmt.Errorf("the file has no room for the %d bytes of shape %d", length, number))
		}
		if err := r.record(number, offset, r.shapes[offset+entryBytes:][:length]); err != nil {
			return err
		}
	}
	if r.table != nil && r.table.rows != int64(number) {
		r.b.Warn(fmt.Sprintf("there are %d shapes and %d rows of attributes, so they may not belong together", number, r.table.rows))
	}
	return nil
}

func (r *reader) record(number int, offset int64, content []byte) error {
	var row []model.Field
	if r.table != nil && int64(number) < r.table.rows {
		isDeleted, err := r.table.next()
		if err != nil || isDeleted {
			r.b.Ignore("deleted records", 1)
			return inSideFile(".dbf", err)
		}
		row = r.table.row
	}
	r.b.BeginRecord(model.Int(int64(number)))
	r.name, r.layer, r.source = "", "", model.Number(int64(number))
	for _, field := range row {
		r.b.Attribute(field.Name, field.Value)
		if strings.EqualFold(field.Name, "name") {
			r.name = field.Value.String()
		} else if strings.EqualFold(field.Name, "layer") {
			r.layer = field.Value.String()
		}
	}
	s, err := decode(content)
	if err == nil {
		err = r.add(&s)
	}
	if err != nil {
		return scan.AtOffset(offset, fmt.Errorf("shape %d: %w", number, err))
	}
	return r.in.Context.Err()
}

package shp

import (
	"bufio"
	"bytes"
	"cmp"
	"fmt"
	"io"
	"strings"

	"github.com/graze/graze/format/internal/codec"
	"github.com/graze/graze/format/internal/scan"
	"github.com/graze/graze/format/model"
)

// A table is a dBASE file, which has a row for each shape.
type table struct {
	data     *scan.Binary
	rows     int64
	rowBytes int
	fields   []field
	row      []model.Field // the current one
	text     func(raw []byte) string
}

type field struct {
	kind        byte
	start, size int
	isWhole     bool
}

// blockBytes is the size of the header, and of the description of a field.
const blockBytes = 32

// newTable reads the header. The encoding is the user's, else the one in page, which is the .cpg file, else the header's.
func newTable(file io.Reader, b *model.Builder, encoding, page string) (*table, error) {
	t := &table{data: scan.NewBinary(bufio.NewReaderSize(file, codec.HeadBytes), 0)}
	header, err := t.data.Take(blockBytes, "the header")
	if err != nil {
		return nil, err
	}
	t.rows, t.rowBytes = int64(order.Uint32(header[4:])), int(order.Uint16(header[10:]))
	t.text = textDecoder(b, encoding, cmp.Or(strings.Trim(page, " \t\r\n\ufeff"), languagePages[header[29]]))
	descriptions, err := t.data.Take(max(int(order.Uint16(header[8:]))-blockBytes, 0), "the header")
	if err != nil {
		return nil, err
	}
	start, taken := 1, map[string]bool{} // a row's first byte marks it as deleted
	for ; len(descriptions) >= blockBytes && descriptions[0] != '\r'; descriptions = descriptions[blockBytes:] {
		f := field{kind: descriptions[11], start: start, size: int(descriptions[16]), isWhole: descriptions[17] == 0}
		start += f.size
		if f.size == 0 || !strings.ContainsRune("CNFLD", rune(f.kind)) {
			b.Ignore("memo and binary fields", 1)
			continue
		}
		raw, _, _ := bytes.Cut(descriptions[:11], []byte{0})
		name := strings.TrimSpace(t.text(raw))
		for first, use := name, 2; taken[name]; use++ { // names are cut to ten bytes, which makes some alike
			name = fmt.Sprint(first, "_", use)
		}
		taken[name] = true
		t.fields, t.row = append(t.fields, f), append(t.row, model.Field{Name: name})
	}
	if start > t.rowBytes {
		return nil, t.data.Errorf("the fields need %d bytes, and a row has %d", start, t.rowBytes)
	}
	return t, nil
}

// languagePages gives the code page for the header's language driver. Windows-1252 is the default.
var languagePages = map[byte]string{
	0x01: "437", 0x02: "850", 0x08: "865", 0x09: "437", 0x0a: "850", 0x0b: "437", 0x0d: "437", 0x0e: "850", 0x0f: "437", 0x10: "850",
	0x11: "437", 0x12: "850", 0x13: "932", 0x14: "850", 0x15: "437", 0x16: "850", 0x17: "865", 0x18: "437", 0x19: "437", 0x1a: "850",
	0x1b: "437", 0x1c: "863", 0x1d: "850", 0x1f: "852", 0x22: "852", 0x23: "852", 0x24: "860", 0x25: "850", 0x26: "866", 0x37: "850",
	0x40: "852", 0x4d: "936", 0x4e: "949", 0x4f: "950", 0x50: "874", 0x64: "852", 0x65: "866", 0x66: "865", 0x6c: "863", 0x78: "950",
	0x79: "949", 0x7a: "936", 0x7b: "932", 0x7c: "874", 0x7d: "1255", 0x7e: "1256", 0x87: "852",
	0xc8: "1250", 0xc9: "1251", 0xca: "1254", 0xcb: "1253", 0xcc: "1257",
}

func textDecoder(b *model.Builder, encoding, page string) func([]byte) string {
	declared, multibyte := scan.CodePage(page)
	e, err := scan.Encoding(cmp.Or(encoding, declared))
	if err != nil {
		b.Warn("the code page " + scan.Quote(page) + " of the attributes is not known; ReadOptions.Encoding names one")
	}
	if encoding == "" && !multibyte {
		return func(raw []byte) string { return scan.TextIn(raw, declared) }
	}
	decoder := e.NewDecoder()
	return func(raw []byte) string {
		text, _ := decoder.Bytes(raw) // what has no meaning is replaced
		return string(text)
	}
}

// next reads a row into t.row.
func (t *table) next() (isDeleted bool, err error) {
	raw, err := t.data.Take(t.rowBytes, "its rows")
	if err != nil {
		return false, err
	}
	for i, f := range t.fields {
		cell, _, _ := bytes.Cut(raw[f.start:][:f.size], []byte{0})
		t.row[i].Value = t.value(f, bytes.Trim(cell, " "))
	}
	return raw[0] == '*', nil
}

// value types a cell. One that does not fit its field's type stays text.
func (t *table) value(f field, cell []byte) model.Value {
	switch {
	case len(cell) == 0, f.kind != 'C' && (cell[0] == '*' || cell[0] == '?'), f.kind == 'D' && len(bytes.Trim(cell, "0")) == 0:
		return model.Null()
	case f.kind == 'L':
		return model.Bool(strings.ContainsRune("TtYy", rune(cell[0])))
	case f.kind == 'D' && len(cell) == len("YYYYMMDD"):
		return model.Text(scan.Text(fmt.Sprintf("%s-%s-%s", cell[:4], cell[4:6], cell[6:])))
	case f.kind == 'N' || f.kind == 'F':
		stored := scan.Float64
		if f.isWhole {
			stored = scan.Int64
		}
		v, err := codec.ParseValue(stored, bytes.Replace(cell, []byte(","), []byte("."), 1))
		if err == nil {
			return v
		}
	}
	return model.Text(t.text(cell))
}

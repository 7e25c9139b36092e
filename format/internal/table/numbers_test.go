package table_test

import (
	"errors"
	"fmt"
	"io"
	"maps"
	"slices"
	"strings"
	"testing"
	"testing/iotest"

	"golang.org/x/text/encoding/unicode"

	"github.com/graze/graze/format"
	"github.com/graze/graze/format/internal/formattest"
	"github.com/graze/graze/format/model"
	"github.com/graze/graze/geom"
)

var layouts = [][]string{{"x", "y"}, {"u0", "v0", "u1"}}

// readRows returns a table's other columns and rows as text, then its warnings.
func readRows(r io.Reader, layouts [][]string, options format.ReadOptions) (string, error) {
	table, err := format.OpenTable(r, layouts, options)
	if err != nil {
		return "", err
	}
	text, index := fmt.Sprint(table.Others()), 0
	for row, err := range table.Rows() {
		if err != nil {
			return text, err
		}
		text += fmt.Sprintf(" %d:%v%q", index, row.Numbers, row.Others)
		index++
	}
	return strings.Join(slices.Insert(table.Warnings(), 0, text), "; "), nil
}

func readAll(r io.Reader) (string, error) { return readRows(r, layouts, format.ReadOptions{}) }

func TestTablesAsPeopleSaveThem(t *testing.T) {
	const bare, named = `[] 0:[1.5 -2][] 1:[3 4][]`, `[id] 0:[1.5 -2]["a"] 1:[3 4]["b"]`
	utf16, err := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String("id\tx\ty\r\na\t1.5\t-2\r\nb\t3\t4\r\n")
	if err != nil {
		t.Fatal(err)
	}
	for text, want := range map[string]string{
		"1.5,-2\n3,4":                                       bare,
		"1.5, -2\r3, 4\r":                                   bare,
		"1,5;-2\r\n;\r\n3;4;\r\n":                           bare,
		"1,5 -2\n\n# a remark on x and y\n3  4\n":           bare,
		"# made from x and y\n1.5 -2\n3 4\n":                bare,
		"# columns: x y\n1.5,-2\n3,4\n":                     bare,
		"\uFEFFY,X,\n-2,1.5,\n4,3,\n":                       bare,
		"x (px)|y (px)\n---|---\n1.5|-2\n3|4\n":             bare,
		"x,y\nmm,mm\n\"1,5\",-2\n3,4\n":                     bare,
		"id;x;y\na;1,5;-2\nb;3;4\n":                         named,
		"# id x y\na 1.5 -2\nb 3 4\n":                       named,
		utf16:                                               named,
		"Survey of 2 May\n\nx,id,y\n1.5,a,-2\n3,b,4":        named + "; title rows skipped: 1, from line 1",
		"col,row\n1.5,-2\n3,4\n":                            bare + `; line 1: the columns "col,row" are taken as x,y, in that order`,
		"id,x,y\n#12,1,2\n# a remark\n":                     `[id] 0:[1 2]["#12"]; full rows that start with # are read as data, not as comments`,
		"x,y,note\n1,2,\"a,\n\n\"\"b\"\"\"\n3,4\n5,6,2\"\n": `[note] 0:[1 2]["a,\n\n\"b\""] 1:[3 4][""] 2:[5 6]["2\""]`,
		"u1,v0,u0\n1,2,3\n":                                 `[] 0:[3 2 1][]`,
		"x;y\n1.234,5;1.000\n":                              `[] 0:[1234.5 1000][]`,
		"x,y\n":                                             "[]",
		"":                                                  "[]",
	} {
		if got, err := readAll(strings.NewReader(text)); got != want || err != nil {
			t.Errorf("%q:\n got %s, %v\nwant %s", text, got, err, want)
		}
	}
}

func TestBadTablesNameThePlace(t *testing.T) {
	for text, want := range map[string]string{
		"1,2,3\n":                `line 1: it is not clear which of the columns 1, 2, 3 are the 2 numbers x,y`,
		"1\n1,2\n":               `line 1: "1" is neither a header with the columns x,y nor a row of their numbers`,
		"1,abc\n1,2\n":           `line 1: "1,abc" is neither a header with the columns x,y nor a row of their numbers`,
		"nan,nan\n1,2\n":         `line 1: column 1: "nan" is not a finite number`,
		"1,2\n3\n":               "line 2: column 2: a number is missing",
		"x,y\n1,5,2,5\n":         "line 2: the row has 4 cells, and the table has 2 columns",
		"x,y\nabc,def\n":         `line 2: column x: "abc" is not a number`,
		"x,y\n1,2\n\n3,-Inf\n":   `line 4: column y: "-Inf" is not a finite number`,
		"x,y\n1,1e400\n":         `line 2: column y: "1e400" is not a finite number`,
		"x,z\n1,2\n":             `line 1: it is not clear which of the columns "x", "z" are`,
		"id,a,b\nq,1,2\n":        `line 1: it is not clear which of the columns "id", "a", "b" are`,
		"x,y,X\n1,2,3\n":         `line 1: two columns are named "x"`,
		"x,y,n\n1,2,\"a\n3,4,b":  "line 2: a quote is not closed",
		"x y name\n1 2 two word": "line 2: the row has 4 cells, and the table has 3 columns",
	} {
		if _, err := readAll(strings.NewReader(text)); err == nil || !strings.HasPrefix(err.Error(), want) {
			t.Errorf("%q: got error %v, want %s", text, err, want)
		}
	}
}

func TestReadErrorIsNotTheEnd(t *testing.T) {
	r := io.MultiReader(strings.NewReader("1,2\n3,4"), iotest.ErrReader(io.ErrClosedPipe))
	got, err := readAll(r)
	if got != "[] 0:[1 2][]" || err == nil || err.Error() != "line 2: "+io.ErrClosedPipe.Error() {
		t.Errorf("got %s, %v", got, err)
	}
}

var xyz = [][]string{{"x", "y", "z"}}

// points returns the numbers of each row as a point.
func points(r io.Reader, options format.ReadOptions) (points []geom.Vec3, err error) {
	table, err := format.OpenTable(r, xyz, options)
	if err != nil {
		return nil, err
	}
	for row, err := range table.Rows() {
		if err != nil {
			return nil, err
		}
		points = append(points, geom.FromArray([3]float64(row.Numbers)))
	}
	return points, nil
}

func TestRowsMeanWhatGeometryDoes(t *testing.T) {
	files := append(slices.Collect(maps.Values(spellings)),
		"1.000;0;0\n2,5;0;0\n", "a\t1,234\t0\t0\nb\t2.5\t0\t0\n", "MD,INC,AZI\n0,0,0\n100,30,45\n", "N,E,H\n1,2,3\n",
		"MD,TVD,North,East\n5,4,3,2\n", "y (m),x (m),z (ft)\n1,2,3\n", "northing,easting\n1,2\n")
	for _, file := range files {
		want := formattest.Read(t, "a.csv", file, format.ReadOptions{Points: true}).Vertices
		if got, err := points(strings.NewReader(file), format.ReadOptions{}); err != nil || !slices.Equal(got, want) {
			t.Errorf("%q: got %v, %v; want %v", file, got, err, want)
		}
	}
}

func TestOptionsOfRows(t *testing.T) {
	frame, err := model.NewFrame(8, 47)
	if err != nil {
		t.Fatal(err)
	}
	for _, c := range []struct {
		file    string
		options format.ReadOptions
		want    geom.Vec3
	}{
		{"lat,lon,alt (ft)\n47.5,8.5,100\n", format.ReadOptions{Frame: frame}, frame.ToMetres(geom.Vec3{X: 8.5, Y: 47.5, Z: 30.48})},
		{"x,y,z\n8.5,47.5,1\n", format.ReadOptions{Frame: frame}, geom.Vec3{X: 8.5, Y: 47.5, Z: 1}},
		{"a,b,c,d\n1,2,3,4\n", format.ReadOptions{Columns: [][]string{{"d", "2", "-a"}}}, geom.Vec3{X: 4, Y: 2, Z: -1}},
		{"1.000;0;0\n", format.ReadOptions{Decimal: "comma"}, geom.Vec3{X: 1000}},
		{"1.000;0;0\n", format.ReadOptions{Decimal: "point"}, geom.Vec3{X: 1}},
		{"1.125,0,0\n", format.ReadOptions{Decimal: "comma"}, geom.Vec3{X: 1.125}},
		{"1\x00 \x002\x00 \x003\x00", format.ReadOptions{Encoding: "utf-16le"}, geom.Vec3{X: 1, Y: 2, Z: 3}},
	} {
		if got, err := points(strings.NewReader(c.file), c.options); err != nil || len(got) != 1 || got[0] != c.want {
			t.Errorf("%q: got %v, %v; want %v", c.file, got, err, c.want)
		}
	}
}

func TestAmbiguityNamesItsOption(t *testing.T) {
	for file, want := range map[string]string{
		"1.000;0;0\n2;0;0\n":        "Decimal",
		"1,234\t0\t0\n":             "Decimal",
		"1.125 0 0\n2,5 0 0\n":      "Decimal",
		"1.125;0;0\n1,125;0;0\n":    "Decimal",
		"east,north,speed\n1,2,3\n": "Columns",
		"1,2,3,4\n":                 "Columns",
		"1\x00 \x002\x00 \x003\x00": "Encoding",
	} {
		_, err := points(strings.NewReader(file), format.ReadOptions{})
		if fault, ok := errors.AsType[*format.OptionError](err); !ok || fault.Option != want {
			t.Errorf("%q: got error %v, want one for %s", file, err, want)
		}
	}
}

// A program that has sent a row and waits for the answer sends nothing more.
func TestARowIsYieldedBeforeTheNextIsRead(t *testing.T) {
	for _, file := range []string{
		"1,2,3\n", "1.000,2.000,3\n", "1.500 0 0\n", "1.000;2.000;3.000\n", "1.125;0;0\n", "1,500;0;0\r\n", "1,500 2,500 3,500\n",
		"Title\n# x y z\n1 2 3\n", "id,x,y,z\nm,m,m,m\n\"a\nb\",1,2,3\n", "id,x,y,z\n#1,1,2,3\n", "a,b,c\n1,2,3\n", "\uFEFF1,2,3\n",
	} {
		next := strings.NewReader("4,5,6\n")
		table, err := format.OpenTable(io.MultiReader(strings.NewReader(file), next), xyz, format.ReadOptions{})
		if err != nil {
			t.Fatalf("%q: %v", file, err)
		}
		for row, err := range table.Rows() {
			if err != nil || next.Len() < int(next.Size()) {
				t.Errorf("%q: got %v, %v, with %d bytes unread", file, row, err, next.Len())
			}
			break
		}
	}
}

// However the bytes arrive, the rows, the warnings and the error are the same.
// Where the table is also geometry, and neither reading had to guess, it has the same points.
func FuzzTable(f *testing.F) {
	for _, seed := range slices.Sorted(maps.Values(spellings)) {
		f.Add(seed)
	}
	f.Add("1.000;0;0\n2,5;0;0\n")
	f.Add("\xff\xfe1\x00 \x002\x00 \x003\x00")
	f.Fuzz(func(t *testing.T, text string) {
		whole, err := readRows(strings.NewReader(text), xyz, format.ReadOptions{})
		bytewise, bytewiseErr := readRows(iotest.OneByteReader(strings.NewReader(text)), xyz, format.ReadOptions{})
		if bytewise != whole || fmt.Sprint(err) != fmt.Sprint(bytewiseErr) {
			t.Fatalf("whole: %s, %v\nbyte by byte: %s, %v", whole, err, bytewise, bytewiseErr)
		}
		if err != nil || !strings.HasSuffix(whole, "]") {
			return
		}
		m, err := format.Read(t.Context(), strings.NewReader(text), "a.csv", format.ReadOptions{Format: "csv", Points: true})
		if err != nil || len(m.Warnings)+len(m.Skipped) > 0 {
			return
		}
		if rows, _ := points(strings.NewReader(text), format.ReadOptions{}); !slices.Equal(rows, m.Vertices) {
			t.Fatalf("as rows %v, as geometry %v", rows, m.Vertices)
		}
	})
}

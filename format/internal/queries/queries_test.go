package queries

import (
	"fmt"
	"io"
	"slices"
	"strings"
	"testing"
	"testing/iotest"

	"golang.org/x/text/encoding/unicode"
)

var forms = []Form{{"x", "y"}, {"u0", "v0", "u1"}}

// readAll returns a table's other columns and rows as text, then its warnings.
func readAll(r io.Reader) (string, error) {
	table, err := Open(r, forms)
	if err != nil {
		return "", err
	}
	text := fmt.Sprint(table.Others)
	var rowErr error
	err = table.Blocks(func(b *Block) bool {
		rowErr = b.Rows(func(row Row) error {
			text += fmt.Sprintf(" %d:%v%q", row.Index, row.Numbers, row.Others)
			return nil
		})
		return rowErr == nil
	})
	if rowErr != nil {
		err = rowErr
	}
	return strings.Join(slices.Insert(table.Warnings, 0, text), "; "), err
}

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
		"id,x,y\n#12,1,2\n# a remark\n":                     `[id] 0:[1 2]["#12"]`,
		"x,y,note\n1,2,\"a,\n\n\"\"b\"\"\"\n3,4\n5,6,2\"\n": `[note] 0:[1 2]["a,\n\n\"b\""] 1:[3 4][""] 2:[5 6]["2\""]`,
		"u1,v0,u0\n1,2,3\n":                                 `[] 0:[3 2 1][]`,
		"x;y\n1.234,5;1.000\n":                              `[] 0:[1234.5 1000][]`,
		"x,y\n":                                             "[]; there are no queries",
		"":                                                  "[]; there are no queries",
	} {
		if got, err := readAll(strings.NewReader(text)); got != want || err != nil {
			t.Errorf("%q:\n got %s, %v\nwant %s", text, got, err, want)
		}
	}
}

func TestBadTablesNameThePlace(t *testing.T) {
	for text, want := range map[string]string{
		"1,2,3\n":                `line 1: "1,2,3" is not the 2 numbers x,y`,
		"1\n1,2\n":               `line 1: "1" is not the 2 numbers x,y`,
		"1,abc\n1,2\n":           `line 1: "1,abc" is not the 2 numbers x,y`,
		"nan,nan\n1,2\n":         `line 1: column 1: "nan" is not a finite number`,
		"1,2\n3\n":               "line 2: want 2 cells, not 1",
		"x,y\n1,5,2,5\n":         "line 2: want 2 cells, not 4",
		"x,y\nabc,def\n":         `line 2: column x: "abc" is not a number`,
		"x,y\n1,2\n\n3,-Inf\n":   `line 4: column y: "-Inf" is not a finite number`,
		"x,y\n1,1e200\n":         `line 2: column y: "1e200" is not a finite number within`,
		"x,z\n1,2\n":             `line 1: the header "x,z" has no column "y"`,
		"id,a,b\nq,1,2\n":        `line 1: the header "id,a,b" has no column "x"`,
		"x,y,X\n1,2,3\n":         `line 1: two columns are named "x"`,
		"x,y,n\n1,2,\"a\n3,4,b":  "line 2: a quote is not closed",
		"x y name\n1 2 two word": "line 2: want 3 cells, not 4",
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

// However the bytes arrive, the rows are the same.
func FuzzTable(f *testing.F) {
	f.Add("id,x,y\n\"a\nb\",1,2\r\nc,3,4\n")
	f.Add("title\nx;y\nmm;mm\n1,5;2\n")
	f.Add("id;x;y\r\n\"a\nb\";1;2\r\nc;3;4\r\n")
	f.Fuzz(func(t *testing.T, text string) {
		whole, err := readAll(strings.NewReader(text))
		if strings.ContainsAny(text, "#%/.,\x00") {
			return // commented headers, decimal marks and UTF-16 are judged by what has arrived
		}
		if bytewise, err2 := readAll(iotest.OneByteReader(strings.NewReader(text))); bytewise != whole || (err == nil) != (err2 == nil) {
			t.Errorf("whole: %s, %v\nbyte by byte: %s, %v", whole, err, bytewise, err2)
		}
	})
}

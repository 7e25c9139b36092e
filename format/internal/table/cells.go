package table

import (
	"bytes"
	"math"
	"regexp"
	"strconv"
	"strings"
	"unicode"

	"github.com/graze/graze/format/internal/codec"
	"github.com/graze/graze/format/internal/tabular"
	"github.com/graze/graze/format/model"
)

// A cellWriter writes rows, one cell after another.
type cellWriter struct {
	out                *codec.Output
	separator, decimal byte
	missing            string // stands for null
	// own says that the reader will take the text mark off again.
	own bool

	inRow              bool
	controlled, marked int // texts that lost control characters, and that gained the mark
	scratch            []byte
}

// harmless matches what only starts like a formula: a signed quantity such as -2%, or a rule.
var harmless = regexp.MustCompile(`^([-+][\d., ]+([eE][-+]?\d+|[%°\pL]*)|-+|=+)$`)

func newCellWriter(out *codec.Output) *cellWriter {
	w := &cellWriter{out: out, separator: ',', decimal: '.'}
	if out.Extension == ".tsv" {
		w.separator = '\t'
	}
	return w
}

// raw starts a cell with text that needs no quotes.
func (w *cellWriter) raw(text string) {
	if w.inRow {
		_ = w.out.WriteByte(w.separator)
	}
	w.inRow = true
	w.out.Text(text)
}

func (w *cellWriter) endRow() {
	w.out.Text("\n")
	w.inRow = false
}

func (w *cellWriter) text(text string) {
	plain := strings.Map(func(r rune) rune {
		if unicode.IsControl(r) && r != '\n' && r != '\t' {
			return ' '
		}
		return r
	}, text)
	if plain != text {
		w.controlled++
	}
	switch defused := tabular.Defuse(plain); {
	case w.own:
		plain = defused
	case defused != plain && !strings.HasPrefix(plain, tabular.TextMark) && !harmless.MatchString(plain):
		plain = defused
		w.marked++
	}
	cell := tabular.Quote(plain, w.separator)
	if !w.inRow && cell != "" && strings.Contains("#%/", cell[:1]) { // it would start a comment
		cell = `"` + cell + `"`
	}
	w.raw(cell)
}

// textRow writes a whole row, if there is one.
func (w *cellWriter) textRow(texts []string) {
	for _, text := range texts {
		w.text(text)
	}
	if len(texts) > 0 {
		w.endRow()
	}
}

func (w *cellWriter) number(x float64) {
	if w.decimal == '.' && w.separator != ';' {
		w.raw("")
		w.out.Float(x)
		return
	}
	w.scratch = strconv.AppendFloat(w.scratch[:0], x, 'f', -1, 64)
	w.fraction(w.scratch)
}

// fraction writes a number with the table's decimal mark.
func (w *cellWriter) fraction(digits []byte) {
	at := bytes.IndexByte(digits, '.')
	if at >= 0 {
		digits[at] = w.decimal
	}
	if at >= 0 && w.decimal == w.separator {
		w.raw(`"` + string(digits) + `"`)
		return
	}
	w.raw(string(digits))
}

func (w *cellWriter) value(v model.Value) {
	x, _ := v.Float()
	switch kind := v.Kind(); {
	case kind == model.KindNull:
		w.text(w.missing)
	case kind == model.KindFloat && !math.IsNaN(x) && !math.IsInf(x, 0):
		digits, _ := v.MarshalJSON() // 1.0 stays a real number
		w.fraction(digits)
	case kind == model.KindInt, kind == model.KindFloat, kind == model.KindBool:
		w.raw(v.String())
	default:
		w.text(v.String())
	}
}

// close reports the texts that were changed.
func (w *cellWriter) close() {
	w.out.Lose("control characters of texts", w.controlled)
	if w.marked > 0 {
		w.out.Note("texts that a spreadsheet would run as formulas, now after an apostrophe: " + strconv.Itoa(w.marked))
	}
}

// valueAt returns a column's value in the row of a line's i-th vertex.
func valueAt(m *model.Model, c *model.Column, line, i int) model.Value {
	return m.Value(c, line, max(i-1, 0), float64(min(i, 1)))
}

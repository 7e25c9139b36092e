package tabular

import (
	"cmp"
	"fmt"
	"math"
	"strings"

	"github.com/graze/graze/format/internal/codec"
	"github.com/graze/graze/format/internal/scan"
)

// A notation is what a table's coordinates have shown of how they are written.
// It settles a number like 1,234, whose mark may be decimal or group thousands.
type notation struct {
	point, comma bool // seen as a decimal mark beyond doubt
	// assumed is the decimal mark on which an earlier result rests, unless a later cell has proved it.
	assumed     byte
	assumedLine int
}

// lookAhead is how many rows are searched for a cell that shows the decimal mark.
const lookAhead = 1000

func (n *notation) learn(x number) {
	if !x.ambiguous {
		n.point, n.comma = n.point || x.mark == '.', n.comma || x.mark == ','
	}
}

// Number returns the finite number in a cell of the current row.
func (r *Reader) Number(column int) (float64, error) {
	cell := r.Cell(column)
	if r.notation.point && !r.notation.comma { // the usual case
		if x, err := scan.Float(cell); err == nil {
			return x, nil
		}
	}
	x, err := r.settle(cell)
	if err != nil {
		return 0, fmt.Errorf("column %s: %w", r.Name(column), err)
	}
	return x, nil
}

// DecimalMark returns the decimal mark that the coordinates so far suggest.
func (r *Reader) DecimalMark() byte {
	n := &r.notation
	switch {
	case n.point:
		return '.'
	case n.comma:
		return ','
	}
	return cmp.Or(n.assumed, r.options.Decimal, '.')
}

// Quantity returns the number in a cell that is not a coordinate, if it is one beyond doubt.
func (r *Reader) Quantity(cell string) (float64, bool) {
	x, ok := parseNumber(cell)
	isShown := r.notation.point || r.notation.comma || r.notation.assumed != 0 || r.options.Decimal != 0
	switch {
	case !ok:
		return 0, false
	case x.mark == 0, !x.ambiguous && (x.mark == '.' || r.Separator != ','):
		return x.value, true
	case r.Separator == ';' && !isShown:
		return x.value, x.mark == ','
	case x.mark == r.DecimalMark():
		return x.value, true
	}
	return math.Round(1000 * x.value), x.ambiguous && isShown
}

func (r *Reader) settle(cell string) (float64, error) {
	n := &r.notation
	x, ok := parseNumber(cell)
	if !ok {
		return scan.Float(cell) // for its error
	}
	if x.mark == 0 {
		return x.value, nil
	}
	if !x.ambiguous {
		if n.assumed != 0 && n.assumed != x.mark {
			return 0, decimalError("%s has a decimal %s, and line %d was read with a decimal %s", scan.Quote(cell), markName(x.mark), n.assumedLine, markName(n.assumed))
		}
		n.learn(x)
		return x.value, nil
	}
	decimal := r.decimalMark(x.mark)
	switch {
	case decimal == 0:
		return 0, decimalError("%s is ambiguous, since its %s may be decimal or group thousands", scan.Quote(cell), markName(x.mark))
	case decimal == x.mark:
		return x.value, nil
	case n.assumed == 0:
		n.assumed, n.assumedLine = decimal, r.Line
	}
	return math.Round(1000 * x.value), nil
}

// decimalMark returns the table's decimal mark, or 0 if that is not known. The
// current row has an ambiguous number with the given mark.
func (r *Reader) decimalMark(mark byte) byte {
	n, chosen := &r.notation, r.options.Decimal
	if r.Separator == ',' && mark == '.' {
		chosen = 0 // it is meant for another table
	}
	if !n.point && !n.comma && n.assumed == 0 {
		r.seekMark(mark, chosen)
	}
	switch {
	case n.point && n.comma:
		return chosen
	case n.point:
		return '.'
	case n.comma:
		return ','
	case n.assumed == mark:
		return mark
	}
	return chosen
}

// seekMark looks for a cell that shows the decimal mark, and failing that assumes one if it can.
func (r *Reader) seekMark(mark, chosen byte) {
	n := &r.notation
	likely, doubted := r.likelyMark(mark)
	likely = cmp.Or(chosen, likely)
	rows := lookAhead
	if chosen != 0 || likely != 0 && r.options.Stream {
		rows = 0
	}
	row := &r.Row
	for i := 0; row.Cells != nil; i++ {
		for _, column := range r.Coordinates {
			x, _ := parseNumber(row.Cell(column)) // an error comes when the row is used
			n.learn(x)
		}
		if n.point || n.comma {
			return
		}
		if i == rows {
			break
		}
		row = r.peek(i)
	}
	n.assumed, n.assumedLine = likely, r.Line
	if chosen == 0 && likely != 0 && doubted {
		r.Warn(fmt.Sprintf("line %d: a %s before three digits is read as a decimal mark; see ReadOptions.Decimal", r.Line, markName(likely)))
	}
}

// likelyMark returns the mark of the current row's ambiguous numbers if it is very likely decimal, else 0,
// and whether that deserves a warning. A program prints all numbers with three decimals, or none
// with a last 0. Grouping comes from spreadsheets, whose semicolons go with decimal commas.
func (r *Reader) likelyMark(mark byte) (likely byte, doubted bool) {
	uniform, padded := true, false
	for _, column := range r.Coordinates {
		x, _ := parseNumber(r.Cell(column))
		uniform = uniform && x.ambiguous && x.mark == mark
		padded = padded || x.ambiguous && strings.HasSuffix(r.Cell(column), "0")
	}
	switch {
	case mark == '.' && (r.Separator != ';' || uniform || !padded):
		return mark, !uniform && (r.Separator == ';' || r.Separator == '\t')
	case mark == ',' && (r.Separator == ';' || uniform && r.Separator != ','):
		return mark, true
	}
	return 0, false
}

func markName(mark byte) string {
	if mark == ',' {
		return "comma"
	}
	return "point"
}

func decimalError(format string, args ...any) error {
	return &codec.OptionError{Option: "Decimal", Err: fmt.Errorf(format, args...)}
}

// ParseDecimal returns the mark that ReadOptions.Decimal names, or 0 for "".
func ParseDecimal(name string) (byte, error) {
	switch strings.ToLower(name) {
	case "":
		return 0, nil
	case "point", ".":
		return '.', nil
	case "comma", ",":
		return ',', nil
	}
	return 0, decimalError("the decimal mark is point or comma, not %s", scan.Quote(name))
}

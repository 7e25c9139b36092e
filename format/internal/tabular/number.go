package tabular

import (
	"bytes"
	"fmt"
	"regexp"
	"strings"

	"github.com/graze/graze/format/internal/scan"
)

// A Notation is what a table's coordinates have shown of how they are written.
// It settles a number like 1,234, whose mark may be decimal or group thousands.
type Notation struct {
	point, comma                 bool // seen as a decimal mark beyond doubt
	doubtfulPoint, doubtfulComma bool // seen before exactly three digits
	CommaSeparated               bool
}

var (
	typography = strings.NewReplacer("\u2212", "-", "\u00a0", " ", "\u202f", " ", "\u2009", " ", "\u2019", "'")
	grouped    = regexp.MustCompile(`^[-+]?[1-9]\d{0,2}(?:((?:,\d{3})+)(?:\.\d*)?|((?:\.\d{3})+)(?:,\d*)?|((?:[ ']\d{3})+)(?:[.,]\d*)?)$`)
)

// doubtful reports whether a number reads as well with its one mark grouping thousands.
func doubtful(cell []byte, mark byte) bool {
	digits := bytes.TrimLeft(cell, "+-")
	at := len(digits) - 4
	if at < 1 || at > 3 || digits[at] != mark || digits[0] == '0' {
		return false
	}
	for i, c := range digits {
		if i != at && c-'0' >= 10 {
			return false
		}
	}
	return true
}

// standard rewrites a number with a decimal point and no grouping, and returns the decimal mark it had, or 0.
func standard(cell []byte) ([]byte, byte) {
	text := typography.Replace(scan.Text(cell))
	if strings.Count(text, ".")+strings.Count(text, ",") > 1 || strings.ContainsAny(text, " '") {
		if parts := grouped.FindStringSubmatch(text); parts != nil {
			groups := parts[1] + parts[2] + parts[3]
			text = strings.Replace(text, groups, strings.NewReplacer(",", "", ".", "", " ", "", "'", "").Replace(groups), 1)
		}
	}
	var mark byte
	if i := strings.IndexAny(text, ".,"); i >= 0 {
		mark = text[i]
	}
	return []byte(strings.Replace(text, ",", ".", 1)), mark
}

// IsNumber reports whether a cell is a finite number in any notation.
func IsNumber(cell []byte) bool {
	if len(cell) == 0 || cell[len(cell)-1] == ',' || cell[0] == ',' {
		return false
	}
	text, _ := standard(cell)
	_, err := scan.Float(text)
	return err == nil
}

// Learn takes in what a cell shows.
func (n *Notation) Learn(cell []byte) {
	switch _, mark := standard(cell); {
	case !IsNumber(cell):
	case doubtful(cell, '.'):
		n.doubtfulPoint = true
	case doubtful(cell, ','):
		n.doubtfulComma = true
	case mark == '.':
		n.point = true
	case mark == ',':
		n.comma = true
	}
}

// Parse returns the finite number in a cell. It is safe for concurrent use once learning is over.
func (n *Notation) Parse(cell []byte) (float64, error) {
	if !n.comma && (n.point || !n.doubtfulComma) { // the usual case
		if x, err := scan.Float(cell); err == nil {
			return x, nil
		}
	}
	for _, mark := range []byte{'.', ','} {
		if !doubtful(cell, mark) {
			continue
		}
		switch decimal := n.decimalMark(); decimal {
		case 0:
			return 0, fmt.Errorf("%s is ambiguous, since its mark may be decimal or group thousands: save the table without grouping", scan.Quote(cell))
		case mark:
		default:
			return scan.Float(bytes.Replace(cell, []byte{mark}, nil, 1))
		}
	}
	text, _ := standard(cell)
	if x, err := scan.Float(text); err == nil {
		return x, nil
	}
	return scan.Float(cell) // for an error that shows the cell as it is
}

// decimalMark returns the table's decimal mark, or 0 if that is not known.
func (n *Notation) decimalMark() byte {
	point, comma := n.point, n.comma
	if !point && !comma {
		point, comma = n.doubtfulPoint || n.CommaSeparated, n.doubtfulComma || !n.doubtfulPoint
	}
	switch {
	case point == comma:
		return 0
	case point:
		return '.'
	}
	return ','
}

// Doubt returns a warning if commas are taken as decimal marks with nothing to prove it, else "".
func (n *Notation) Doubt() string {
	if n.doubtfulComma && !n.comma && n.decimalMark() == ',' {
		return "every comma in the numbers has three digits after it, and is read as a decimal mark"
	}
	return ""
}

package tabular

import (
	"regexp"
	"strings"

	"github.com/graze/graze/format/internal/scan"
)

var (
	typography = strings.NewReplacer("\u2212", "-", "\u00a0", " ", "\u202f", " ", "\u2009", " ", "\u2019", "'")
	grouped    = regexp.MustCompile(`^[-+]?[1-9]\d{0,2}(?:((?:,\d{3})+)(?:\.\d*)?|((?:\.\d{3})+)(?:,\d*)?|((?:[ ']\d{3})+)(?:[.,]\d*)?)$`)
	ungroup    = strings.NewReplacer(",", "", ".", "", " ", "", "'", "")
	notFinite  = regexp.MustCompile(`(?i)^[-+]?(nan|inf|infinity)$`)
	missing    = regexp.MustCompile(`(?i)^(#?n/?a|null|none)$`)
)

// A number is a cell as far as it can be read without the rest of the table.
type number struct {
	// value takes a lone mark as decimal.
	value float64
	// mark is the decimal mark that the cell shows, or 0.
	mark byte
	// ambiguous says that the mark may as well group thousands, as in 1,234.
	ambiguous bool
}

// parseNumber reads a finite number with a decimal point or comma, and with or without grouping.
func parseNumber(cell string) (n number, ok bool) {
	n, ok = parseUngrouped(cell)
	if ok || len(cell) > longestGrouped {
		return n, ok
	}
	text := strings.TrimSpace(typography.Replace(scan.Text(cell)))
	parts := grouped.FindStringSubmatch(text)
	if parts == nil {
		return parseUngrouped(text)
	}
	n, ok = parseUngrouped(text)
	if ok {
		return n, true
	}
	groups := parts[1] + parts[2] + parts[3]
	n, ok = parseUngrouped(strings.Replace(text, groups, ungroup.Replace(groups), 1))
	switch groups[0] {
	case ',':
		n.mark = '.'
	case '.':
		n.mark = ','
	}
	return n, ok
}

// longestGrouped is in bytes.
const longestGrouped = 64

func parseUngrouped(text string) (n number, ok bool) {
	at := -1
	for i := range len(text) {
		switch c := text[i]; {
		case c-'0' < 10:
		case (c == '.' || c == ',') && at < 0:
			at, n.mark = i, c
		case c != '-' && c != '+' && c|0x20 != 'e':
			return number{}, false
		}
	}
	if n.mark == ',' {
		text = text[:at] + "." + text[at+1:]
	}
	value, err := scan.Float(text)
	if err != nil {
		return number{}, false
	}
	n.value, n.ambiguous = value, n.mark != 0 && isAmbiguous(text)
	return n, true
}

// isAmbiguous reports whether a number has one to three digits, a point, and three more.
func isAmbiguous(text string) bool {
	digits := strings.TrimLeft(text, "+-")
	at := len(digits) - 4
	return at >= 1 && at <= 3 && digits[at] == '.' && digits[0] != '0' && digits[at+1]|0x20 != 'e' && digits[at+2]|0x20 != 'e'
}

// IsNumber reports whether a cell is a finite number in any notation.
func IsNumber(cell string) bool {
	if cell == "" || cell[len(cell)-1] == ',' || cell[0] == ',' || 'A' <= cell[0] && cell[0] <= 'z' {
		return false
	}
	_, ok := parseNumber(cell)
	return ok
}

// IsMissing reports whether a cell is a word for a number that is not there, such as NA.
func IsMissing(cell string) bool { return missing.MatchString(cell) || notFinite.MatchString(cell) }

// CountNumbers counts the cells that are meant as numbers, finite or not.
func CountNumbers(cells []string) (n int) {
	for _, cell := range cells {
		if IsNumber(cell) || len(cell) <= len("-infinity") && notFinite.MatchString(cell) {
			n++
		}
	}
	return n
}

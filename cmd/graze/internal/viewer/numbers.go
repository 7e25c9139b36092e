package viewer

import (
	"fmt"
	"math"
	"regexp"
	"strconv"
	"strings"

	"golang.org/x/text/language"
	"golang.org/x/text/message"
)

// thousands matches a number whose comma may as well group its digits.
var thousands = regexp.MustCompile(`^[-+]?[1-9]\d{0,2},\d{3}$`)

// parseNumber reads a finite number that was typed with a decimal point or comma.
func parseNumber(text string) (float64, error) {
	text = strings.TrimSpace(text)
	if thousands.MatchString(text) {
		return 0, fmt.Errorf("%q may be %s or %s: type one of those", text, strings.Replace(text, ",", ".", 1), strings.Replace(text, ",", "", 1))
	}
	x, err := strconv.ParseFloat(strings.Replace(text, ",", ".", 1), 64)
	if err != nil || math.IsNaN(x) || math.IsInf(x, 0) {
		return 0, fmt.Errorf("%q is not a number", text)
	}
	return x, nil
}

// rounded formats x to some significant digits, or as a whole number if that has more.
func rounded(x float64, digits int) string {
	whole := strconv.FormatFloat(math.Abs(x), 'f', 0, 64)
	if len(whole) <= 16 {
		digits = max(digits, len(whole))
	}
	return strconv.FormatFloat(x, 'g', digits, 64)
}

func length(x float64) string { return rounded(x, 6) }

// exact formats x with all its digits.
func exact(x float64) string { return strconv.FormatFloat(x+0, 'f', -1, 64) }

// count returns "1 line" or "1,200 lines".
func count(n int, noun string) string {
	if n != 1 {
		noun += "s"
	}
	return message.NewPrinter(language.English).Sprintf("%d %s", n, noun)
}

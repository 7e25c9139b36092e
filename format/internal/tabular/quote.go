package tabular

import "strings"

// TextMark at the start of a cell keeps a spreadsheet from running it as a formula.
const TextMark = "'"

// Defuse puts [TextMark] before what starts like a formula, or with that mark.
func Defuse(text string) string {
	if trimmed := strings.TrimSpace(text); trimmed != "" && strings.Contains("=+-@"+TextMark, trimmed[:1]) {
		return TextMark + text
	}
	return text
}

// Quote returns text that has no control characters as one cell, under any separator but the space.
func Quote(text string) string {
	if strings.ContainsAny(text, `",;|`) || strings.TrimSpace(text) != text {
		return `"` + strings.ReplaceAll(text, `"`, `""`) + `"`
	}
	return text
}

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

// Quote returns text as one cell. It quotes every separator but the space, so that none can be mistaken for the table's.
func Quote(text string, separator byte) string {
	if strings.ContainsAny(text, "\",;|\t\n") || strings.TrimSpace(text) != text || separator == ' ' && (text == "" || strings.Contains(text, " ")) {
		return `"` + strings.ReplaceAll(text, `"`, `""`) + `"`
	}
	return text
}

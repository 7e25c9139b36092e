package cli

import (
	"regexp"
	"strings"
)

var (
	readOption = regexp.MustCompile(`\bReadOptions\.[A-Z]\w*`)
	capital    = regexp.MustCompile(`[A-Z]`)
)

// nameFlags rewrites a message of package format for the command line:
// "ReadOptions.TubeField" becomes "--tube-field".
func nameFlags(message string) string {
	return readOption.ReplaceAllStringFunc(message, func(option string) string {
		field := strings.TrimPrefix(option, "ReadOptions.")
		if field == "Format" {
			return "--input-format"
		}
		return "-" + strings.ToLower(capital.ReplaceAllString(field, "-$0"))
	})
}

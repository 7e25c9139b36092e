package scan

import (
	"regexp"
	"strings"
)

// multibytePages are the code pages of East Asia, whose characters can pass for UTF-8.
var multibytePages = map[string]string{
	"932": "Shift_JIS", "936": "GBK", "949": "EUC-KR", "950": "Big5",
	"SJIS": "Shift_JIS", "SHIFT_JIS": "Shift_JIS", "GB2312": "GBK", "GBK": "GBK", "KSC5601": "EUC-KR", "EUC-KR": "EUC-KR", "BIG5": "Big5",
}

var pagePattern = regexp.MustCompile(`^(?:ANSI|DOS|OEM|CP|ISO|WINDOWS)?[-_ ]?(8859)?[-_ ]?(\d+)$`)

// CodePage returns the name for [Encoding] of a code page as CAD and GIS files
// spell it: "ANSI_1251", "DOS850", "1252" or "88591". Other names stay as they are.
func CodePage(spelling string) (name string, multibyte bool) {
	name = strings.ToUpper(strings.TrimSpace(spelling))
	var iso, number string
	if parts := pagePattern.FindStringSubmatch(name); parts != nil {
		iso, number, name = parts[1], parts[2], parts[2]
	}
	switch {
	case iso != "":
		return "ISO-8859-" + number, false
	case multibytePages[name] != "":
		return multibytePages[name], true
	case name == "65001":
		return "UTF-8", false
	case name == "MAC-ROMAN":
		return "macintosh", false
	case len(number) == 4 || number == "874":
		return "windows-" + number, false
	case number != "":
		return "IBM" + number, false
	}
	return name, false
}

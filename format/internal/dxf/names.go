package dxf

import (
	"encoding/hex"
	"regexp"
	"strconv"
	"strings"
	"unicode/utf16"
	"unicode/utf8"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/ianaindex"

	"github.com/graze/graze/format/internal/scan"
)

// names decodes the names of layers and blocks.
type names struct {
	unicode bool              // from AutoCAD 2007 on, whatever the code page says
	page    encoding.Encoding // nil if unknown
	asian   bool
	known   map[string]string
}

// asianPages are the code pages whose characters can pass for UTF-8.
var asianPages = map[string]string{
	"932": "Shift_JIS", "936": "GBK", "949": "EUC-KR", "950": "Big5", "GB2312": "GBK", "KSC5601": "EUC-KR", "BIG5": "Big5",
}

// escapedPages are the code pages of \M+1 to \M+5.
var escapedPages = map[byte]string{'1': "932", '2': "950", '3': "949", '5': "936"}

func (n *names) setVariable(variable, value string) {
	value = strings.ToUpper(value)
	switch variable {
	case "$ACADVER":
		n.unicode = value >= "AC1021"
	case "$DWGCODEPAGE":
		n.page, n.asian = codePage(value)
	}
}

func codePage(name string) (page encoding.Encoding, asian bool) {
	iana, asian := asianPages[strings.TrimPrefix(strings.TrimPrefix(name, "ANSI_"), "DOS")]
	if !asian {
		iana = strings.NewReplacer("ANSI_", "windows-", "DOS", "IBM", "ISO8859_", "ISO-8859-", "ISO8859-", "ISO-8859-", "MAC-ROMAN", "macintosh").Replace(name)
	}
	page, _ = ianaindex.IANA.Encoding(iana) // nil if unknown
	return page, asian
}

var escapePattern = regexp.MustCompile(`(?i)(\\U\+[0-9A-F]{4})+|\\M\+[1235][0-9A-F]{4}`)

func (n *names) decode(raw []byte) string {
	if name, ok := n.known[string(raw)]; ok {
		return name
	}
	text := raw
	// Many writers put UTF-8 in old versions too.
	if n.page != nil && (!utf8.Valid(raw) || n.asian && !n.unicode) {
		text, _ = n.page.NewDecoder().Bytes(raw) // what has no meaning is replaced
	}
	name := escapePattern.ReplaceAllStringFunc(scan.Text(text), unescape)
	if n.known == nil {
		n.known = map[string]string{}
	}
	n.known[string(raw)] = name
	return name
}

// unescape decodes a match of escapePattern, whose digits are thus valid.
func unescape(escape string) string {
	if escape[1]|0x20 == 'm' {
		page, _ := codePage(escapedPages[escape[3]])
		character, _ := hex.DecodeString(escape[4:])
		character, _ = page.NewDecoder().Bytes(character)
		return string(character)
	}
	var units []uint16
	for ; escape != ""; escape = escape[len(`\U+0000`):] {
		unit, _ := strconv.ParseUint(escape[3:7], 16, 16)
		units = append(units, uint16(unit))
	}
	return string(utf16.Decode(units))
}

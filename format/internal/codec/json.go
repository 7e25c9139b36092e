package codec

import (
	"bytes"
	"strconv"

	"github.com/go-json-experiment/json/jsontext"

	"github.com/graze/graze/format/internal/scan"
	"github.com/graze/graze/format/model"
)

// JSONValue returns the Value that valid JSON stands for.
func JSONValue(raw jsontext.Value) model.Value {
	switch raw.Kind() {
	case 'n':
		return model.Null()
	case 't', 'f':
		return model.Bool(raw.Kind() == 't')
	case '"':
		return model.Text(JSONText(raw))
	case '0':
		if bytes.ContainsAny(raw, ".eE") {
			if x, err := scan.Float(raw); err == nil {
				return model.Float(x)
			}
		} else if n, err := strconv.ParseInt(string(raw), 10, 64); err == nil {
			return model.Int(n)
		}
	}
	compact := jsontext.Value(scan.Text(raw))
	_ = compact.Compact() // it is valid
	return model.JSON(string(compact))
}

// JSONText returns the content of a valid JSON string.
func JSONText(quoted []byte) string {
	if bytes.IndexByte(quoted, '\\') < 0 {
		return scan.Text(quoted[1 : len(quoted)-1])
	}
	text, _ := jsontext.AppendUnquote(nil, scan.Text(quoted)) // a lone surrogate is replaced
	return string(text)
}

package codec

import (
	"slices"
	"strings"

	"github.com/graze/graze/format/model"
)

// TookMetadata returns the text of m's first metadata with a name, which the
// output is to hold. A model that was joined from several files may have more.
func (out *Output) TookMetadata(m *model.Model, name string) (text string) {
	found := 0
	for _, field := range slices.Backward(m.Metadata) {
		if field.Name == name {
			text, found = field.Value.String(), found+1
		}
	}
	out.TookField(name)
	out.Lose("the headers of further files", found-1)
	return text
}

// Comments writes each line of a text as a comment that starts with "#".
func (out *Output) Comments(text string) {
	for line := range strings.Lines(text) {
		line = strings.TrimSpace(strings.ReplaceAll(line, "\r", " "))
		out.Text("#" + strings.TrimPrefix(line, "#") + "\n")
	}
}

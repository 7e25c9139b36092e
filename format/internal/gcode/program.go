package gcode

import (
	"bytes"
	"sort"

	"github.com/graze/graze/format/internal/codec"
	"github.com/graze/graze/format/internal/scan"
)

// A program is a whole file. It is held in memory because calls and loops jump about in it.
type program struct {
	text []byte // lines end in LF; the CR of a CRLF has become a space

	// Set by index.
	subs, headers map[string]cursor    // after "o<name> sub" and "O1234", by label
	calls         map[string]bool      // the labels in "o<name> call"
	starts        []int                // the offsets of the headers
	numbered      map[float64][]cursor // before the blocks with an N word
}

// A cursor is a place between two lines.
type cursor struct {
	offset int
	line   int // the number of the line before it
}

func load(in *codec.Input) (*program, error) {
	content := bytes.NewBuffer(make([]byte, 0, max(in.Size, 0)+bytes.MinRead))
	_, err := content.ReadFrom(in)
	text := content.Bytes()
	for rest := text; ; {
		i := bytes.IndexByte(rest, '\r')
		if i < 0 {
			break
		}
		rest[i] = '\n'
		if i+1 < len(rest) && rest[i+1] == '\n' {
			rest[i] = ' '
		}
		rest = rest[i+1:]
	}
	if err != nil {
		return nil, scan.AtLine(bytes.Count(text, []byte("\n"))+1, err)
	}
	return &program{text: text}, nil
}

func (p *program) ended(c cursor) bool { return c.offset >= len(p.text) }

// next returns the line after c, and moves c past it.
func (p *program) next(c *cursor) []byte {
	line := p.text[c.offset:]
	if end := bytes.IndexByte(line, '\n'); end >= 0 {
		line = line[:end]
	}
	c.offset += len(line) + 1
	c.line++
	return line
}

// index finds the places that can be jumped to, once.
func (p *program) index() {
	if p.subs != nil {
		return
	}
	p.subs, p.headers, p.numbered = map[string]cursor{}, map[string]cursor{}, map[float64][]cursor{}
	p.calls = map[string]bool{}
	var b block
	for c := (cursor{}); !p.ended(c); {
		before := c
		b.parse(p.next(&c), syntax{})
		if b.has('N') {
			p.numbered[b.value('N')] = append(p.numbered[b.value('N')], before)
		}
		if b.hasG(70) {
			p.calls[numberLabel(b.value('Q'))] = true
		}
		switch b.keyword {
		case "sub":
			p.subs[b.label] = c
		case "header":
			p.headers[b.label], p.starts = c, append(p.starts, before.offset)
		case "call":
			p.calls[b.label] = true
		}
	}
}

// partAt tells apart the numbered programs of a file, which may use the same N words.
func (p *program) partAt(c cursor) int { return sort.SearchInts(p.starts, c.offset) }

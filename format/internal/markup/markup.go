// Package markup walks XML one element at a time, so that a file is never held whole.
package markup

import (
	"bytes"
	"context"
	"encoding/xml"
	"errors"
	"fmt"
	"io"
	"strings"
	"unicode"

	"github.com/graze/graze/format/internal/codec"
	"github.com/graze/graze/format/internal/limit"
	"github.com/graze/graze/format/internal/scan"
)

// An Element is a start tag. Its Name.Space is the prefix as written: programs
// disagree on the namespaces of GPX and KML, and often leave them out.
type Element struct{ xml.StartElement }

// Attribute returns the value of an attribute, or "".
func (e Element) Attribute(name string) string {
	for _, a := range e.Attr {
		if a.Name.Local == name && a.Name.Space != "xmlns" {
			return a.Value
		}
	}
	return ""
}

func spelled(name xml.Name) string {
	if name.Space == "" {
		return name.Local
	}
	return name.Space + ":" + name.Local
}

// A Reader stands inside an element, the current one. It expands no entity that
// a document defines, and so opens nothing that one refers to.
type Reader struct {
	ctx     context.Context
	decoder *xml.Decoder
	open    []xml.Name
	text    []byte // since the last start tag
	tokens  int
}

// NewReader returns a Reader that stands before the root. If decoded is set,
// the content is UTF-8 whatever it declares.
func NewReader(ctx context.Context, content io.Reader, decoded bool) *Reader {
	decoder := xml.NewDecoder(content)
	decoder.Strict, decoder.Entity = false, xml.HTMLEntity // people type "R&D" and "&nbsp;"
	decoder.CharsetReader = func(name string, r io.Reader) (io.Reader, error) {
		if decoded || strings.HasPrefix(strings.ToLower(name), "utf") { // to come this far, UTF-16 was decoded
			return r, nil
		}
		e, err := scan.Encoding(name)
		if err != nil {
			return nil, &codec.OptionError{Option: "Encoding", Err: err}
		}
		return e.NewDecoder().Reader(r), nil
	}
	return &Reader{ctx: ctx, decoder: decoder}
}

// RootName returns the name of the first element in the start of a file, or "" if that is not XML.
func RootName(head []byte) string {
	if !bytes.HasPrefix(bytes.TrimSpace(head), []byte("<")) {
		return ""
	}
	r := NewReader(context.Background(), bytes.NewReader(bytes.ToValidUTF8(head, nil)), true)
	root, _, _ := r.next() // after a failure the name is empty
	return root.Name.Local
}

// Document calls visit in each root element: files that were joined have several.
// An error gets the line that has been reached.
func (r *Reader) Document(visit func(Element) error) error {
	err := r.Children(visit)
	line, _ := r.decoder.InputPos()
	if early, ok := errors.AsType[*TextError](err); ok {
		blank := r.text[len(bytes.TrimRightFunc(r.text, unicode.IsSpace)):]
		line -= early.LinesBack + bytes.Count(blank, []byte("\n"))
	}
	return scan.AtLine(line, err)
}

// A TextError is a fault in what [Reader.Text] has just returned, some lines before its end.
type TextError struct {
	LinesBack int
	Err       error
}

func (e *TextError) Error() string { return e.Err.Error() }

// Children calls visit in each element within the current one, up to its end.
// What visit leaves unread of an element is passed over.
func (r *Reader) Children(visit func(Element) error) error {
	for depth := len(r.open); ; {
		e, isStart, err := r.next()
		switch {
		case err != nil:
			return err
		case !isStart && (len(r.open) < depth || e.Name.Local == ""):
			return nil
		case isStart && len(r.open) == depth+1:
			if err := visit(e); err != nil {
				return err
			}
		}
	}
}

// Text reads to the end of the current element, and returns the text in it and
// in its children. That is valid until the next read.
func (r *Reader) Text() ([]byte, error) {
	var before []byte
	for depth := len(r.open); ; {
		_, _, err := r.next()
		if err != nil {
			return nil, err
		}
		if len(r.open) < depth && before == nil {
			return bytes.TrimSpace(r.text), nil
		}
		before = append(before, r.text...)
		if len(r.open) < depth {
			return bytes.TrimSpace(before), nil
		}
	}
}

// String is [Reader.Text] as a string of its own.
func (r *Reader) String() (string, error) {
	text, err := r.Text()
	return string(text), err
}

// next reads a tag, and leaves the text before it in r.text. At the end of a whole document it returns no name.
func (r *Reader) next() (e Element, isStart bool, err error) {
	r.text = r.text[:0]
	for {
		r.tokens++
		if r.tokens%(1<<12) == 0 && r.ctx.Err() != nil {
			return e, false, r.ctx.Err()
		}
		token, err := r.decoder.RawToken()
		if err != nil {
			return e, false, r.explain(err)
		}
		switch token := token.(type) {
		case xml.CharData:
			r.text = append(r.text, token...)
		case xml.StartElement:
			if len(r.open) == limit.Depth {
				return e, false, limit.ErrDepth
			}
			r.open = append(r.open, token.Name)
			return Element{token}, true, nil
		case xml.EndElement:
			e.Name = token.Name
			return e, false, r.close(token.Name)
		}
	}
}

func (r *Reader) close(name xml.Name) error {
	last := len(r.open) - 1
	if last < 0 {
		return fmt.Errorf("the element %s ends, and never started", scan.Quote(spelled(name)))
	}
	if r.open[last] != name {
		return fmt.Errorf("the element %s is ended by %s", scan.Quote(spelled(r.open[last])), scan.Quote("/"+spelled(name)))
	}
	r.open = r.open[:last]
	return nil
}

// explain rewords an error of the decoder. It returns nil for the end of a whole document.
func (r *Reader) explain(err error) error {
	syntax, isSyntax := errors.AsType[*xml.SyntaxError](err)
	switch ended := errors.Is(err, io.EOF) || isSyntax && strings.HasPrefix(syntax.Msg, "unexpected EOF"); {
	case ended && len(r.open) > 0:
		return fmt.Errorf("the file ends inside the element %s", scan.Quote(spelled(r.open[len(r.open)-1])))
	case !isSyntax && ended:
		return nil
	case !isSyntax:
		return err
	case syntax.Msg == "invalid UTF-8":
		return &codec.OptionError{Option: "Encoding", Err: errors.New("the text is not UTF-8, and declares no other encoding")}
	}
	return fmt.Errorf("this is not XML: %.80s", codec.OneLine(scan.Text(syntax.Msg)))
}

package geojson

import (
	"encoding/json"
	"errors"
	"fmt"
	"io"

	"github.com/graze/graze/format/internal/scan"
)

// A stream is a JSON decoder whose errors have an offset.
type stream struct {
	*json.Decoder
	source *unseparated
}

func newStream(r io.Reader) stream {
	source := &unseparated{r: r}
	return stream{json.NewDecoder(source), source}
}

// unseparated turns the record separators of a sequence into spaces.
type unseparated struct {
	r    io.Reader
	done int64
}

func (u *unseparated) Read(p []byte) (int, error) {
	n, err := u.r.Read(p)
	for i, c := range p[:n] {
		if c == 0x1e {
			p[i] = ' '
		}
	}
	u.done += int64(n)
	return n, err
}

func (s stream) token() (json.Token, error) {
	token, err := s.Token()
	return token, s.explain(err)
}

func (s stream) decode(v any) error { return s.explain(s.Decode(v)) }

// each calls item until the open array or object closes.
func (s stream) each(item func() error) error {
	for s.More() {
		if err := item(); err != nil {
			return err
		}
	}
	_, err := s.token()
	return err
}

func (s stream) explain(err error) error {
	if err == nil {
		return nil
	}
	if errors.Is(err, io.EOF) || errors.Is(err, io.ErrUnexpectedEOF) {
		return scan.AtOffset(s.source.done, errors.New("the file ends inside a JSON value"))
	}
	offset := s.InputOffset()
	if wrong, ok := errors.AsType[*json.UnmarshalTypeError](err); ok {
		err = fmt.Errorf("the object that ends here has a JSON %s for %s", wrong.Value, scan.Quote(wrong.Field))
		if wrong.Field == "" {
			err = fmt.Errorf("a feature is a JSON %s, not an object", wrong.Value)
		}
	} else if _, ok := errors.AsType[*json.SyntaxError](err); ok {
		// The decoder's own offset leaves out the tokens, so scan the value again.
		again := json.NewDecoder(s.Buffered()).Decode(new(json.RawMessage))
		if syntax, ok := errors.AsType[*json.SyntaxError](again); ok && syntax.Error() == err.Error() {
			offset += syntax.Offset - 1
		}
		err = fmt.Errorf("the JSON is not valid: %w", err)
	}
	return scan.AtOffset(offset, err)
}

// text returns a JSON string's content or a number's digits, and "" for all else.
func text(value json.RawMessage) (s string) {
	switch {
	case len(value) == 0:
	case value[0] == '"':
		_ = json.Unmarshal([]byte(scan.Text(value)), &s) // the decoder has checked it
	case value[0] == '-' || value[0]-'0' < 10:
		s = string(value)
	}
	return s
}

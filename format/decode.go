package format

import (
	"bufio"
	"bytes"
	"cmp"
	"compress/gzip"
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"regexp"

	"golang.org/x/text/encoding"

	"github.com/graze/graze/format/internal/codec"
	"github.com/graze/graze/format/internal/limit"
	"github.com/graze/graze/format/internal/scan"
)

// newMeter returns r as a file that reports progress, and fails once ctx is done.
func newMeter(ctx context.Context, r io.Reader, progress func(done, total int64)) (*meter, error) {
	total := sizeOf(r)
	if total > limit.Bytes {
		return nil, limit.ErrBytes
	}
	return &meter{r: r, total: total, check: func(done int64) error {
		if progress != nil {
			progress(done, total)
		}
		return ctx.Err()
	}}, nil
}

// decode returns the content of a file as the formats expect it: decompressed,
// in UTF-8, and without a byte order mark.
func decode(ctx context.Context, file *meter, encodingName string) (*bufio.Reader, error) {
	content := bufio.NewReaderSize(file, codec.HeadBytes)
	// A failure to peek comes back at the next read, because a meter's errors stick.
	if head, _ := content.Peek(2); bytes.Equal(head, []byte{0x1f, 0x8b}) {
		unpacked, err := gzip.NewReader(content)
		if err != nil {
			return nil, fmt.Errorf("offset 0: %w", explainGzip(err))
		}
		check := func(done int64) error { return cmp.Or(checkRatio("gzip", done, file.done), ctx.Err()) }
		return toText(&meter{r: gzipReader{unpacked}, check: check}, encodingName)
	}
	return toText(content, encodingName)
}

// checkRatio refuses a bomb: data that is far larger unpacked than as it is stored.
func checkRatio(method string, unpacked, stored int64) error {
	if unpacked > limit.RatioAfter && unpacked/limit.Ratio > stored {
		return fmt.Errorf("the %s data expands over the limit of %d to 1; unpack it first if that is intended", method, limit.Ratio)
	}
	return nil
}

// toText returns unpacked content in UTF-8, unless it is binary.
func toText(r io.Reader, encodingName string) (*bufio.Reader, error) {
	e, err := findEncoding(encodingName)
	if err != nil {
		return nil, err
	}
	content := bufio.NewReaderSize(r, codec.HeadBytes)
	if encodingName != "" && isBinary(content, e) { // one encoding may be given for several files
		e = encoding.Nop
	}
	return bufio.NewReaderSize(scan.UTF8(content, e), codec.HeadBytes), nil
}

func findEncoding(name string) (encoding.Encoding, error) {
	e, err := scan.Encoding(name)
	if err != nil {
		return nil, &codec.OptionError{Option: "Encoding", Err: err}
	}
	return e, nil
}

// isBinary reports whether content starts with more than text: it has a NUL even when it is decoded.
func isBinary(content *bufio.Reader, e encoding.Encoding) bool {
	head, _ := content.Peek(codec.HeadBytes)
	text, _ := e.NewDecoder().Bytes(head)
	return bytes.IndexByte(text, 0) >= 0
}

// wideText matches the start of UTF-16, in which every other byte of ASCII is 0.
var wideText = regexp.MustCompile(`^(([\t-~]\x00){2}|(\x00[\t-~]){2})`)

// isWideText is only for a clear refusal. Three NULs in a row show binary data with a title in UTF-16.
func isWideText(head []byte) bool {
	return wideText.Match(head) && !bytes.Contains(head, []byte{0, 0, 0})
}

var errWideText = &codec.OptionError{Option: "Encoding", Err: errors.New("offset 0: the text looks like utf-16le or utf-16be, and has no byte order mark")}

// sizeOf returns the size of a file or a buffer, or -1.
func sizeOf(r io.Reader) int64 {
	switch r := r.(type) {
	case fs.File:
		if info, err := r.Stat(); err == nil && info.Mode().IsRegular() {
			return info.Size()
		}
	case interface{ Len() int }:
		return int64(r.Len())
	}
	return -1
}

// A meter counts the bytes read, and asks after each read whether to go on.
// Its first error is returned ever after.
type meter struct {
	r     io.Reader
	check func(done int64) error
	done  int64
	total int64        // or -1
	ahead bytes.Buffer // counted, but not yet handed on
	err   error
}

// sizeUpTo returns the file's size, or a part of it that is at least enough. It
// reads a pipe ahead, so that the answer does not depend on buffering.
func (m *meter) sizeUpTo(enough float64) int64 {
	for m.total < 0 && m.err == nil && float64(m.done) < enough {
		m.ahead.Grow(codec.HeadBytes)
		space := m.ahead.AvailableBuffer()[:codec.HeadBytes]
		n, _ := m.count(space) // the error sticks
		m.ahead.Write(space[:n])
	}
	return max(m.total, m.done)
}

func (m *meter) Read(p []byte) (int, error) {
	if m.ahead.Len() > 0 {
		return m.ahead.Read(p)
	}
	return m.count(p)
}

func (m *meter) count(p []byte) (int, error) {
	if m.err != nil {
		return 0, m.err
	}
	n, err := m.r.Read(p)
	m.done += int64(n)
	if pathError, ok := errors.AsType[*fs.PathError](err); ok {
		err = pathError.Err // the caller adds the name
	}
	if m.done > limit.Bytes {
		err = limit.ErrBytes
	}
	m.err = m.check(m.done)
	if m.err == nil {
		m.err = err
	}
	return n, m.err
}

// A gzipReader says that its errors are gzip's.
type gzipReader struct{ r *gzip.Reader }

func (g gzipReader) Read(p []byte) (int, error) {
	n, err := g.r.Read(p)
	return n, explainGzip(err)
}

func explainGzip(err error) error {
	if errors.Is(err, io.ErrUnexpectedEOF) {
		return errors.New("the gzip data is cut short")
	}
	return err
}

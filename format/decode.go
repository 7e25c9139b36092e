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
	"slices"
	"unicode/utf8"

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
		stored := func() int64 { return file.done - int64(content.Buffered()) }
		check := func(int64) error { return ctx.Err() }
		return toText(&meter{r: &gzipReader{r: unpacked, stored: stored}, check: check}, encodingName)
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
	if first, _ := content.Peek(1); e == encoding.Nop && len(first) == 1 && first[0] < utf8.RuneSelf {
		return content, nil // no byte order mark starts so, and two copies are spared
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

// isWideText reports whether content is mostly ASCII in UTF-16. It is only for a
// clear refusal. A pair of NULs shows binary data.
func isWideText(head []byte) bool {
	var little, big int
	for pair := range slices.Chunk(head[:len(head)&^1], 2) {
		switch {
		case pair[0] == 0 && pair[1] == 0:
			return false
		case pair[1] == 0 && pair[0] < utf8.RuneSelf:
			little++
		case pair[0] == 0 && pair[1] < utf8.RuneSelf:
			big++
		}
	}
	return max(little, big) > max(len(head)/8, 1)
}

var errWideText = &OptionError{Option: "Encoding", Err: errors.New("the text looks like utf-16le or utf-16be, and has no byte order mark")}

// narrowText is [isWideText] for a stream that cannot be peeked at: it fails at a
// byte between two NULs near the start.
type narrowText struct {
	r    io.Reader
	head []byte
}

func (t *narrowText) Read(p []byte) (int, error) {
	const headBytes = 1024
	n, err := t.r.Read(p)
	for i, c := range p[:min(n, headBytes-len(t.head))] {
		if at := len(t.head); at >= 2 && t.head[at-2] == 0 && t.head[at-1] != 0 && c == 0 {
			return i, errWideText
		}
		t.head = append(t.head, c)
	}
	return n, err
}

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

// A meter counts the bytes read, and asks after each read whether to go on. It
// fills each buffer, so that the count does not depend on how a pipe delivers.
// Its first error is returned ever after.
type meter struct {
	r     io.Reader
	check func(done int64) error
	done  int64
	total int64 // or -1
	err   error
}

func (m *meter) Read(p []byte) (filled int, err error) {
	for filled < len(p) && m.err == nil {
		n, err := m.r.Read(p[filled:min(filled+codec.HeadBytes, len(p))])
		filled, m.done = filled+n, m.done+int64(n)
		if pathError, ok := errors.AsType[*fs.PathError](err); ok {
			err = pathError.Err // the caller adds the name
		}
		if m.done > limit.Bytes {
			err = limit.ErrBytes
		}
		m.err = cmp.Or(m.check(m.done), err)
		if n == 0 { // bufio gives up on a reader that makes no progress
			break
		}
	}
	return filled, m.err
}

// A gzipReader unpacks a file. While that looks like a bomb, it hands nothing on
// and unpacks ahead, since to parse as much as the limit allows would take seconds.
type gzipReader struct {
	r      *gzip.Reader
	stored func() int64 // the bytes that r has taken
	done   int64
	ahead  bytes.Buffer
	err    error
}

func (g *gzipReader) Read(p []byte) (int, error) {
	for g.err == nil && (g.ahead.Len() == 0 || g.done/limit.Ratio > g.stored()) {
		var n int
		n, g.err = g.r.Read(p)
		g.ahead.Write(p[:n])
		g.done += int64(n)
		if err := checkRatio("gzip", g.done, g.stored()); err != nil {
			g.ahead, g.err = bytes.Buffer{}, err
		}
	}
	if g.ahead.Len() > 0 {
		return g.ahead.Read(p)
	}
	return 0, explainGzip(g.err)
}

func explainGzip(err error) error {
	if errors.Is(err, io.ErrUnexpectedEOF) {
		return errors.New("the gzip data is cut short")
	}
	return err
}

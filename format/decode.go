package format

import (
	"bufio"
	"bytes"
	"compress/gzip"
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"

	"github.com/graze/graze/format/internal/codec"
	"github.com/graze/graze/format/internal/limit"
	"github.com/graze/graze/format/internal/scan"
)

// decode returns the content of r as the formats expect it: decompressed, in
// UTF-8, and without a byte order mark.
func decode(ctx context.Context, r io.Reader, progress func(done, total int64)) (*bufio.Reader, error) {
	total := sizeOf(r)
	if total > limit.Bytes {
		return nil, limit.ErrBytes
	}
	file := &meter{r: r, check: func(done int64) error {
		if progress != nil {
			progress(done, total)
		}
		return ctx.Err()
	}}
	content := bufio.NewReaderSize(file, codec.HeadBytes)
	// A failure to peek comes back at the next read, because a meter's errors stick.
	if head, _ := content.Peek(2); bytes.Equal(head, []byte{0x1f, 0x8b}) {
		unpacked, err := gzip.NewReader(content)
		if err != nil {
			return nil, fmt.Errorf("offset 0: %w", explainGzip(err))
		}
		content = bufio.NewReaderSize(&meter{r: gzipReader{unpacked}, check: func(done int64) error {
			if done > limit.RatioAfter && done/limit.Ratio > file.done {
				return fmt.Errorf("the gzip data expands over the limit of %d to 1; unpack it first if that is intended", limit.Ratio)
			}
			return ctx.Err()
		}}, codec.HeadBytes)
	}
	return scan.UTF8(content), nil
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

// A meter counts the bytes read, and asks after each read whether to go on.
// Its first error is returned ever after.
type meter struct {
	r     io.Reader
	check func(done int64) error
	done  int64
	err   error
}

func (m *meter) Read(p []byte) (int, error) {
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

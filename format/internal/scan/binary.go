package scan

import (
	"bufio"
	"errors"
	"fmt"
	"io"
)

// Binary reads records of known size.
type Binary struct {
	// Offset is that of the next byte, from the start of the content.
	Offset int64

	r    *bufio.Reader
	last int64 // offset of the record taken last
}

// NewBinary returns a Binary for r, which stands at the given offset.
func NewBinary(r *bufio.Reader, offset int64) *Binary {
	return &Binary{Offset: offset, r: r, last: offset}
}

// Take returns the next n bytes, valid until the next read. They must fit the
// reader's buffer: a count from the file belongs in Skip, or in a loop. The
// error names what was being read.
func (b *Binary) Take(n int, what string) ([]byte, error) {
	record, err := b.r.Peek(n)
	if err != nil {
		b.Offset += int64(len(record))
		return nil, b.failure(err, what)
	}
	_, _ = b.r.Discard(n) // they are buffered
	b.last = b.Offset
	b.Offset += int64(n)
	return record, nil
}

// Skip passes over n bytes.
func (b *Binary) Skip(n int64, what string) error {
	for n > 0 {
		done, err := b.r.Discard(int(min(n, 1<<30)))
		b.Offset += int64(done)
		n -= int64(done)
		if err != nil {
			return b.failure(err, what)
		}
	}
	return nil
}

// AtEnd reports whether the content has ended. After a failure to read it
// returns false, and leaves the error to the next Take.
func (b *Binary) AtEnd() bool {
	_, err := b.r.Peek(1)
	return errors.Is(err, io.EOF)
}

func (b *Binary) failure(err error, what string) error {
	if errors.Is(err, io.EOF) {
		err = fmt.Errorf("the file ends inside %s", what)
	}
	return AtOffset(b.Offset, err)
}

// Wrap gives an error the offset of the record taken last. It returns nil for nil.
func (b *Binary) Wrap(err error) error { return AtOffset(b.last, err) }

// Errorf returns an error at the record taken last.
func (b *Binary) Errorf(format string, args ...any) error {
	return b.Wrap(fmt.Errorf(format, args...))
}

// AtOffset gives an error a byte offset. It returns nil for nil.
func AtOffset(offset int64, err error) error {
	if err == nil {
		return nil
	}
	return fmt.Errorf("offset %d: %w", offset, err)
}

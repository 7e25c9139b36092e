package format

import (
	"bufio"
	"compress/gzip"
	"context"
	"fmt"
	"io"
	"strings"

	"github.com/graze/graze/format/internal/codec"
	"github.com/graze/graze/format/model"
	"github.com/graze/graze/internal/replace"
)

// WriteOptions control writing. The zero value goes by the file's name. It is a plain value.
type WriteOptions struct {
	// Format forces a format, by a name or an extension from [Formats], in any case.
	Format string
}

// Write writes m to w, in the format that the name's extension gives, and
// gzipped if the name ends in ".gz". The name also starts every error.
//
// It returns a sentence for each kind of thing that the format cannot hold or
// that the reader skipped, such as "triangles left out: 12". Nothing is written if the format is unknown.
func Write(ctx context.Context, w io.Writer, name string, m *model.Model, options WriteOptions) (losses []string, err error) {
	losses, err = write(ctx, w, name, m, options)
	if err != nil {
		return nil, named(name, err)
	}
	return losses, nil
}

// WriteFile is [Write] to a file, which it replaces in one step: after an error
// or a cancelled ctx the old file is as it was, and no other is left behind. The
// new file keeps the old one's permissions, and a symbolic link is followed. A
// path that is not a regular file, such as a pipe, is written to directly.
func WriteFile(ctx context.Context, path string, m *model.Model, options WriteOptions) (losses []string, err error) {
	if _, _, err := target(path, options); err != nil {
		return nil, named(path, err)
	}
	err = replace.File(path, func(w io.Writer) error {
		losses, err = write(ctx, w, path, m, options)
		return err
	})
	if err != nil {
		return nil, err
	}
	return losses, nil
}

// Losses returns what [Write] would, and writes nothing.
func Losses(ctx context.Context, name string, m *model.Model, options WriteOptions) ([]string, error) {
	plain, _ := strings.CutSuffix(name, ".gz")
	losses, err := write(ctx, io.Discard, plain, m, options)
	if err != nil {
		return nil, named(name, err)
	}
	return losses, nil
}

// target returns the format to write, and the extension in force.
func target(name string, options WriteOptions) (f *codec.Format, ext string, err error) {
	ext, _ = extension(name)
	f = byExtension(ext)
	if options.Format != "" {
		f, ext, err = byName(options.Format, ext)
		if err != nil {
			return nil, "", err
		}
	}
	switch {
	case f == nil:
		return nil, "", fmt.Errorf("the extension %q names no format; those that can be written are %s", ext, names(true))
	case f.Write == nil:
		return nil, "", fmt.Errorf("%s can only be read; the formats that can be written are %s", f.Name, names(true))
	}
	return f, ext, nil
}

func write(ctx context.Context, w io.Writer, name string, m *model.Model, options WriteOptions) ([]string, error) {
	f, ext, err := target(name, options)
	if err != nil {
		return nil, err
	}
	finish := func() error { return nil }
	if _, gzipped := extension(name); gzipped {
		packed := gzip.NewWriter(w)
		w, finish = packed, packed.Close
	}
	out := &codec.Output{Writer: bufio.NewWriterSize(cancellable{ctx, w}, 64<<10), Extension: ext}
	if err := f.Write(out, m); err != nil {
		return nil, err
	}
	if err := out.Flush(); err != nil {
		return nil, err
	}
	if err := finish(); err != nil {
		return nil, err
	}
	return out.Losses(m), ctx.Err()
}

// A cancellable writer fails once its context is done.
type cancellable struct {
	ctx context.Context
	w   io.Writer
}

func (c cancellable) Write(p []byte) (int, error) {
	if err := c.ctx.Err(); err != nil {
		return 0, err
	}
	return c.w.Write(p)
}

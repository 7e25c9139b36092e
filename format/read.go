package format

import (
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/graze/graze/format/internal/codec"
	"github.com/graze/graze/format/internal/scan"
	"github.com/graze/graze/format/model"
)

// ReadFile reads the file at path, as [Read] does.
func ReadFile(ctx context.Context, path string, options ReadOptions) (*model.Model, error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, named(path, err)
	}
	defer file.Close()
	if options.Folder == "" {
		options.Folder = filepath.Dir(path)
	}
	return Read(ctx, file, path, options)
}

// Read reads a file from r. The name starts every error, and its extension
// settles the format where the content does not.
//
// An error gives the line or the byte offset (after decompression) and the
// cause, and wraps that of r or ctx. A file with no line, point or triangle is
// an error. Cancelling ctx does not interrupt a call to r that is blocked.
func Read(ctx context.Context, r io.Reader, name string, options ReadOptions) (*model.Model, error) {
	m, err := read(ctx, r, name, options)
	if err != nil {
		return nil, named(name, err)
	}
	return m, nil
}

func read(ctx context.Context, r io.Reader, name string, options ReadOptions) (*model.Model, error) {
	file, err := newMeter(ctx, r, options.Progress)
	if err != nil {
		return nil, err
	}
	content, err := decode(ctx, file, options.Encoding)
	if err != nil {
		return nil, err
	}
	in := &codec.Input{Reader: content, Options: codec.Options(options), Context: ctx, Size: file.total}
	in.Name, in.OpenBeside = filepath.Base(name), inFolder(options.Folder)
	if _, gzipped := extension(name); gzipped {
		in.Name = in.Name[:max(len(in.Name)-len(".gz"), 0)]
	}
	if err := unzip(in, file); err != nil {
		return nil, err
	}
	m, err := readContent(in, &budget{in: in, file: file})
	if err != nil && in.Archived {
		err = fmt.Errorf("%s: %w", scan.Quote(in.Name), err)
	}
	return m, err
}

func readContent(in *codec.Input, expansion *budget) (*model.Model, error) {
	in.Expand = expansion.spend
	in.Extension, _ = extension(in.Name)
	f, err := choose(in)
	if err != nil {
		return nil, err
	}
	var b model.Builder
	if err := f.Read(in, &b); err != nil {
		return nil, err
	}
	// A reader may stop at its format's end mark, and gzip's checksum comes last.
	if _, err := in.WriteTo(io.Discard); err != nil {
		return nil, err
	}
	m := b.Model()
	m.CRS, m.Geographic = in.OtherCRS, m.Geographic || in.Geographic
	if m.Lines() == 0 && len(m.Meshes) == 0 {
		return nil, nothingFound(f, m)
	}
	if in.TubeField != "" {
		if err := takeRadii(m, in.TubeField); err != nil {
			return nil, err
		}
	}
	scaleHeights(in, m)
	checkHeights(m)
	m, err = toMetres(in, m, expansion)
	if err != nil {
		return nil, err
	}
	m.Format = f.Name
	return m, nil
}

// choose decides on the format: by the options, the content, then the extension.
func choose(in *codec.Input) (f *codec.Format, err error) {
	head, err := in.Peek(codec.HeadBytes)
	if err != nil && !errors.Is(err, io.EOF) {
		return nil, scan.AtOffset(int64(len(head)), err)
	}
	if len(head) == 0 {
		return nil, errors.New("the file is empty")
	}
	if err := refuseContent(head); err != nil {
		return nil, err
	}
	if isWideText(head) {
		return nil, scan.AtOffset(0, errWideText)
	}
	if in.Format != "" {
		f, in.Extension, err = byName(in.Format, in.Extension)
		return f, err
	}
	expected := byExtension(in.Extension)
	if expected != nil && expected.Sniff(head) == codec.Sure {
		return expected, nil
	}
	f = expected
	for _, candidate := range formats {
		switch match := candidate.Sniff(head); {
		case match == codec.Sure:
			return candidate, nil
		case match == codec.Maybe && f == nil:
			f = candidate
		}
	}
	if f == nil || expected == nil && isForeign(head, in.Extension) {
		return nil, unknownFormat(head, in.Extension)
	}
	return f, nil
}

func nothingFound(f *codec.Format, m *model.Model) error {
	message := "read as " + f.Name + ", the file has no lines, points or triangles"
	var skipped []string
	for _, kind := range slices.Sorted(maps.Keys(m.Skipped)) {
		skipped = append(skipped, fmt.Sprintf("%d %s", m.Skipped[kind], scan.Quote(kind)))
	}
	if len(skipped) > 0 {
		message += "; skipped: " + strings.Join(skipped[:min(len(skipped), 10)], ", ")
	}
	if len(m.Warnings) > 0 {
		message += "; " + m.Warnings[0]
	}
	return errors.New(message)
}

// named starts an error with a file's name, in place of the one the system gave.
func named(name string, err error) error {
	if pathError, ok := err.(*fs.PathError); ok { //nolint:errorlint // a wrapped one is about another file
		err = pathError.Err
	}
	return fmt.Errorf("%s: %w", name, err)
}

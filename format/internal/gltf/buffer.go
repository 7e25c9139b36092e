package gltf

import (
	"encoding/base64"
	"errors"
	"fmt"
	"io/fs"
	"net/url"
	"os"
	"path"
	"path/filepath"
	"regexp"
	"strings"

	"github.com/graze/graze/format/internal/limit"
	"github.com/graze/graze/format/internal/scan"
)

// A file is a document with the means to load its buffers, each when first needed.
type file struct {
	document
	chunk  []byte // of a GLB
	folder string

	sideFiles map[string][]byte
	sideBytes int64
	unpacked  int64 // bytes of the accessors that are sparse or have no view
}

// view returns the bytes of a buffer view, and its stride or 0.
func (f *file) view(index whole) (data []byte, stride int64, err error) {
	v, err := element(f.BufferViews, "bufferViews", index)
	if err != nil {
		return nil, 0, err
	}
	b, err := element(f.Buffers, "buffers", v.Buffer)
	if err != nil {
		return nil, 0, within("bufferViews", index, err)
	}
	if b.data == nil {
		b.data, err = f.load(b.URI, v.Buffer)
		if err == nil && int64(len(b.data)) < int64(b.ByteLength) {
			err = scan.AtOffset(int64(len(b.data)), fmt.Errorf("the data ends before its byteLength of %d", b.ByteLength))
		}
		if err != nil {
			return nil, 0, within("buffers", v.Buffer, err)
		}
	}
	end := int64(v.ByteOffset) + int64(v.ByteLength)
	if end > int64(len(b.data)) {
		return nil, 0, within("bufferViews", index, fmt.Errorf("it ends at offset %d of a buffer of %d bytes", end, len(b.data)))
	}
	return b.data[v.ByteOffset:end], int64(v.ByteStride), nil
}

var schemePattern = regexp.MustCompile(`^([A-Za-z][A-Za-z0-9+.-]+:|//)`)

func (f *file) load(uri string, index whole) ([]byte, error) {
	switch scheme := schemePattern.FindString(uri); {
	case uri == "" && index == 0 && f.chunk != nil:
		return f.chunk, nil
	case uri == "":
		return nil, errors.New("it has no uri, and is not the binary chunk of a GLB")
	case strings.EqualFold(scheme, "data:"):
		return decodeData(uri)
	case scheme != "":
		return nil, fmt.Errorf("%s is a URL, and none is fetched", scan.Quote(uri))
	}
	name := path.Clean(strings.ReplaceAll(unescape(uri), `\`, "/"))
	if f.sideFiles[name] == nil {
		data, err := f.readSideFile(filepath.FromSlash(name))
		if pathError, ok := errors.AsType[*fs.PathError](err); ok {
			err = pathError.Err // its text has the name unquoted
		}
		if err != nil {
			return nil, fmt.Errorf("%s: %w", scan.Quote(name), err)
		}
		if f.sideFiles == nil {
			f.sideFiles = map[string][]byte{}
		}
		f.sideFiles[name] = data
	}
	return f.sideFiles[name], nil
}

// readSideFile reads a file in the folder or below it. A Root keeps symbolic links inside too.
func (f *file) readSideFile(name string) ([]byte, error) {
	if !filepath.IsLocal(name) {
		return nil, errors.New("the path leaves the file's folder")
	}
	if f.folder == "" {
		return nil, errors.New("there is no folder to look in; read the glTF by its path, or use GLB")
	}
	root, err := os.OpenRoot(f.folder)
	if err != nil {
		return nil, err
	}
	defer root.Close()
	info, err := root.Stat(name)
	if err != nil {
		return nil, err
	}
	if !info.Mode().IsRegular() { // a pipe would block
		return nil, errors.New("it is not a regular file")
	}
	f.sideBytes += info.Size()
	if f.sideBytes > limit.Bytes {
		return nil, limit.ErrBytes
	}
	return root.ReadFile(name)
}

func decodeData(uri string) ([]byte, error) {
	kind, content, _ := strings.Cut(uri, ",")
	content = unescape(content)
	if !strings.HasSuffix(strings.ToLower(kind), ";base64") {
		return []byte(content), nil
	}
	data, err := base64.RawStdEncoding.DecodeString(strings.TrimRight(content, "=\r\n"))
	if err != nil {
		return nil, fmt.Errorf("its data URI has %w", err)
	}
	return data, nil
}

// unescape decodes %20 and the like. Some writers do not escape, not even a %.
func unescape(uri string) string {
	if plain, err := url.PathUnescape(uri); err == nil {
		return plain
	}
	return uri
}

// Package gltf reads the default scene of glTF 2.0, as JSON or in the binary container GLB.
package gltf

import (
	"bytes"
	"encoding/binary"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"regexp"
	"slices"
	"strings"

	"github.com/graze/graze/format/internal/codec"
	"github.com/graze/graze/format/internal/scan"
	"github.com/graze/graze/format/model"
)

// Format is glTF.
var Format = &codec.Format{Name: "gltf", Extensions: []string{".gltf", ".glb"}, Sniff: sniff, Read: read}

const signature = "glTF"

// startPattern goes by the first key, since "asset" may come after megabytes of others.
var startPattern = regexp.MustCompile(`^\s*\{\s*"(asset|accessors|animations|buffers|bufferViews|cameras|extensionsUsed|extensionsRequired|images|materials|meshes|nodes|samplers|scene|scenes|skins|textures)"\s*:`)

var assetPattern = regexp.MustCompile(`(?s)^\s*\{.*"asset"\s*:\s*\{[^{}]*"version"\s*:\s*"[12]\.`)

func sniff(head []byte) codec.Match {
	isJSON := !bytes.Contains(head, []byte(`"Feature`)) && (startPattern.Match(head) || assetPattern.Match(head))
	return codec.SureIf(isJSON || bytes.HasPrefix(head, []byte(signature)))
}

func read(in *codec.Input, b *model.Builder) error {
	text, err := io.ReadAll(in)
	if err != nil {
		return scan.AtOffset(int64(len(text)), err)
	}
	f := file{folder: in.Folder}
	offset := 0
	if bytes.HasPrefix(text, []byte(signature)) {
		text, f.chunk, err = splitContainer(text)
		if err != nil {
			return err
		}
		offset = headerBytes + chunkHeaderBytes
	}
	if err := f.parse(text, int64(offset)); err != nil {
		return err
	}
	if err := f.checkExtensions(b); err != nil {
		return err
	}
	b.HasZ, b.Unit = true, model.Metre
	f.describe(b)
	b.Skip("animations", len(f.Animations))
	b.Skip("other scenes", len(f.Scenes)-1)
	return drawScene(in, &f, b)
}

// describe adds what the file says of itself, and counts what is no geometry.
func (d *document) describe(b *model.Builder) {
	if d.Asset.Copyright != "" {
		b.Metadata("gltf.copyright", model.Text(d.Asset.Copyright))
	}
	all := slices.Concat(d.Asset.Extras, d.Extras)
	if int64(d.Scene) < int64(len(d.Scenes)) {
		all = append(all, d.Scenes[d.Scene].Extras...)
	}
	for _, field := range all {
		b.Metadata("gltf."+field.Name, field.Value)
	}
	b.Ignore("materials", len(d.Materials))
	b.Ignore("textures", len(d.Textures))
	b.Ignore("cameras", len(d.Cameras))
	for _, name := range d.ExtensionsUsed {
		if !followedPattern.MatchString(name) {
			b.Ignore("data of the extension "+scan.Quote(name), 1)
		}
	}
	for _, m := range d.Meshes {
		for _, p := range m.Primitives {
			for name := range p.Attributes {
				if name != "POSITION" {
					b.Ignore("vertex attributes "+scan.Quote(name), 1)
				}
			}
		}
	}
}

const headerBytes, chunkHeaderBytes = 12, 8

// splitContainer returns the JSON of a GLB file, and its binary chunk if it has one.
func splitContainer(data []byte) (text, chunk []byte, err error) {
	word := func(at int64) int64 { return int64(binary.LittleEndian.Uint32(data[at:])) }
	size := int64(len(data))
	switch {
	case size < headerBytes:
		return nil, nil, scan.AtOffset(size, errors.New("the file ends inside the GLB header"))
	case word(4) != 2:
		return nil, nil, scan.AtOffset(4, fmt.Errorf("this is GLB version %d, and only 2 is read", word(4)))
	case word(8) > size:
		return nil, nil, scan.AtOffset(size, fmt.Errorf("the file ends before the %d bytes that its header gives", word(8)))
	}
	for at, size := int64(headerBytes), word(8); at+chunkHeaderBytes <= size; {
		start := at + chunkHeaderBytes
		end := start + word(at)
		switch kind := string(data[at+4 : start]); {
		case end > size:
			return nil, nil, scan.AtOffset(at, errors.New("the chunk runs past the end of the file"))
		case kind == "JSON" && at == headerBytes:
			text = bytes.TrimRight(data[start:end], "\x00")
		case kind == "BIN\x00" && chunk == nil:
			chunk = data[start:end]
		}
		at = end
	}
	if text == nil {
		return nil, nil, scan.AtOffset(headerBytes, errors.New("the first chunk is not JSON"))
	}
	return text, chunk, nil
}

// parse decodes the JSON, which starts at an offset in the file.
func (d *document) parse(text []byte, offset int64) error {
	err := json.Unmarshal(text, d)
	if syntax, ok := errors.AsType[*json.SyntaxError](err); ok {
		if strings.Contains(syntax.Error(), "unexpected end") || syntax.Offset == int64(len(text)) {
			return scan.AtOffset(offset+syntax.Offset, errors.New("the file ends inside a JSON value"))
		}
		return scan.AtOffset(offset+syntax.Offset-1, fmt.Errorf("the JSON is not valid: %w", err))
	}
	if version := d.Asset.Version; version != "" && !strings.HasPrefix(version, "2") {
		return fmt.Errorf("asset.version: this is glTF %s, and only 2 is read", scan.Quote(version))
	}
	if wrong, ok := errors.AsType[*json.UnmarshalTypeError](err); ok {
		return fmt.Errorf("%s cannot be a JSON %s", scan.Quote(wrong.Field), wrong.Value)
	}
	return err
}

var (
	compressionPattern = regexp.MustCompile(`^(KHR|EXT)_(draco_mesh|meshopt)_compression$`)
	followedPattern    = regexp.MustCompile(`_mesh_(quantization|gpu_instancing|primitive_restart)$|_node_visibility$`)
	// harmlessPattern matches the extensions that change no geometry.
	harmlessPattern = regexp.MustCompile(`_(materials|texture|lights|techniques)_|_node_(selectability|hoverability)$`)
)

// checkExtensions looks at what a reader is required to know. An extension that
// is merely used must leave plain data to fall back on.
func (d *document) checkExtensions(b *model.Builder) error {
	for _, name := range d.ExtensionsRequired {
		if compressionPattern.MatchString(name) {
			return fmt.Errorf("extensionsRequired: the geometry is compressed with %s; export the file without compression", name)
		}
		if !followedPattern.MatchString(name) && !harmlessPattern.MatchString(name) {
			b.Warn(fmt.Sprintf("the required extension %s is not known, so geometry may be missing or misplaced", scan.Quote(name)))
		}
	}
	return nil
}

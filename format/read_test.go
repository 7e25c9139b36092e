package format_test

import (
	"bytes"
	"compress/gzip"
	"context"
	"errors"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"testing/iotest"

	"golang.org/x/text/encoding/unicode"

	"github.com/graze/graze/format"
	"github.com/graze/graze/format/internal/formattest"
)

// oneSegment holds the same segment in several text formats.
var oneSegment = map[string]string{
	"obj": "v 1 2 3\nv 4 5 6\nl 1 2\n",
	"csv": "x,y,z\n1,2,3\n4,5,6\n",
	"swc": "# id type x y z r parent\n1 1 1 2 3 1 -1\n2 1 4 5 6 1 1\n",
	"vtk": "# vtk DataFile Version 2.0\nt\nASCII\nDATASET POLYDATA\nPOINTS 2 float\n1 2 3 4 5 6\nLINES 1 3\n2 0 1\n",
	"ply": "ply\nformat ascii 1.0\nelement vertex 2\nproperty int x\nproperty int y\nproperty int z\n" +
		"element edge 1\nproperty int vertex1\nproperty int vertex2\nend_header\n1 2 3\n4 5 6\n0 1\n",
}

func gzipped(text string) string {
	var out strings.Builder
	w, _ := gzip.NewWriterLevel(&out, gzip.BestSpeed)
	_, _ = io.WriteString(w, text)
	w.Close()
	return out.String()
}

func TestContentDecidesInEveryEncoding(t *testing.T) {
	for name, text := range oneSegment {
		want := formattest.Describe(formattest.Read(t, "a."+name, text, format.ReadOptions{}))
		variants := []string{
			text, "\uFEFF" + text, gzipped(text), gzipped(text[:5]) + gzipped(text[5:]), strings.TrimSpace(text),
			strings.ReplaceAll(text, "\n", "\r\n"), strings.ReplaceAll(text, "\n", "\r"),
		}
		for _, order := range []unicode.Endianness{unicode.LittleEndian, unicode.BigEndian} {
			wide, _ := unicode.UTF16(order, unicode.UseBOM).NewEncoder().String(text)
			variants = append(variants, wide, gzipped(wide))
		}
		for _, content := range variants {
			for _, file := range []string{"-", "wrong.trk", "wrong.txt"} {
				m, err := format.Read(t.Context(), iotest.OneByteReader(strings.NewReader(content)), file, format.ReadOptions{})
				if err != nil || m.Format != name || formattest.Describe(m) != want {
					t.Fatalf("%q as %s: got %+v, %v", content, file, m, err)
				}
			}
		}
	}
}

func TestANamedEncoding(t *testing.T) {
	const text = "o Труба\nv 1 2 3\np 1\n"
	wide, _ := unicode.UTF16(unicode.BigEndian, unicode.IgnoreBOM).NewEncoder().String(text)
	formattest.Refuse(t, "a.obj", wide, format.ReadOptions{}, "ReadOptions.Encoding")
	formattest.Refuse(t, "a.obj", text, format.ReadOptions{Encoding: "morse"}, `there is no encoding "morse"`)
	for name, content := range map[string]string{"UTF-16BE": wide, "cp1251": "o \xd2\xf0\xf3\xe1\xe0\nv 1 2 3\np 1\n", "ibm850": "\uFEFF" + text} {
		if m := formattest.Read(t, "a.obj", content, format.ReadOptions{Encoding: name}); m.Name(0) != "Труба" {
			t.Errorf("%s: got %q", name, m.Name(0))
		}
	}
	binary, _ := formattest.Write(t, "a.tck", formattest.Read(t, "a.obj", text, format.ReadOptions{}))
	formattest.Expect(t, formattest.Read(t, "a.tck", binary, format.ReadOptions{Encoding: "cp1251"}), "/: 1 2 3 @0")
}

func TestRefusals(t *testing.T) {
	packed := gzipped(oneSegment["obj"])
	for content, want := range map[string]string{
		"":                                      "the file is empty",
		gzipped(""):                             "the file is empty",
		"\x89HDF\r\n\x1a\n\x00\x00\x00":         "not recognised: the file is not text",
		"Dear reader,\nwe met on 3 May 2024.\n": "not recognised",
		packed[:5]:                              "offset 0: the gzip data is cut short",
		packed[:len(packed)-1]:                  "offset 22: the gzip data is cut short",
		packed[:len(packed)-1] + "\x01":         "checksum",
	} {
		formattest.Refuse(t, "notes", content, format.ReadOptions{}, want)
	}
	formattest.Refuse(t, "a.obj", oneSegment["obj"], format.ReadOptions{Format: "step"}, `there is no format "step"; the formats are csv, `)
	formattest.Refuse(t, "a.obj", oneSegment["obj"], format.ReadOptions{Format: "PLY"}, "line 1: a PLY file starts")
	_, err := format.ReadFile(t.Context(), "missing.obj", format.ReadOptions{})
	if !errors.Is(err, fs.ErrNotExist) || strings.Count(err.Error(), "missing.obj") != 1 {
		t.Errorf("got %v", err)
	}
}

func TestUTF16WithoutAMarkNamesTheOption(t *testing.T) {
	layouts := [][]string{{"x", "y", "z"}}
	if _, err := format.OpenTable(strings.NewReader("n,x,y,z\na\x00b,1,2,3\n"), layouts, format.ReadOptions{}); err != nil {
		t.Errorf("a stray NUL gives the error %v", err)
	}
	for _, order := range []unicode.Endianness{unicode.LittleEndian, unicode.BigEndian} {
		for _, first := range []string{"n", "N°", "имя", "名称", "Отчёт\nn"} {
			text, err := unicode.UTF16(order, unicode.IgnoreBOM).NewEncoder().String(first + ",x,y,z\na,1,2,3\nb,4,5,6\n")
			if err != nil {
				t.Fatal(err)
			}
			formattest.Refuse(t, "a.csv", text, format.ReadOptions{}, "ReadOptions.Encoding")
			_, err = format.OpenTable(strings.NewReader(text), layouts, format.ReadOptions{})
			if refusal, ok := errors.AsType[*format.OptionError](err); !ok || refusal.Option != "Encoding" {
				t.Errorf("as queries, %q gives the error %v", text, err)
			}
		}
	}
}

func TestGzipBombIsRefused(t *testing.T) {
	bomb := gzipped(oneSegment["obj"]) + strings.Repeat(gzipped("#"+strings.Repeat(" ", 1<<20)+"\n"), 1000)
	formattest.Refuse(t, "a.obj.gz", bomb, format.ReadOptions{}, "expands over the limit of 200 to 1")

	// The early fault shows whether a bomb is parsed before it is refused.
	faulty := gzipped("#" + strings.Repeat(" ", 2<<20) + "\nv 0 0\n")
	formattest.Refuse(t, "a.obj.gz", faulty, format.ReadOptions{}, "a vertex needs")
	formattest.Refuse(t, "a.obj.gz", strings.Repeat(faulty, 30), format.ReadOptions{}, "expands over the limit of 200 to 1")
}

func TestMissingTubeFieldIsWarnedOf(t *testing.T) {
	for name, text := range oneSegment {
		if m := formattest.Read(t, "-", text, format.ReadOptions{TubeField: "bore"}); m.Radii != nil || len(m.Warnings) != 1 {
			t.Errorf("%s: got radii %v and warnings %q", name, m.Radii, m.Warnings)
		}
	}
}

func TestProgressAndCancellation(t *testing.T) {
	content := bytes.Repeat([]byte(oneSegment["obj"]), 20_000)
	path := filepath.Join(t.TempDir(), "a.obj")
	if err := os.WriteFile(path, content, 0o600); err != nil {
		t.Fatal(err)
	}
	size, calls, last := int64(len(content)), 0, int64(0)
	_, err := format.ReadFile(t.Context(), path, format.ReadOptions{Progress: func(done, total int64) {
		if done < last || total != size {
			t.Errorf("got %d of %d after %d", done, total, last)
		}
		calls, last = calls+1, done
	}})
	if err != nil || calls < 5 || last != size {
		t.Errorf("got %d calls up to %d, and error %v", calls, last, err)
	}

	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	_, err = format.ReadFile(ctx, path, format.ReadOptions{Progress: func(done, _ int64) {
		last = done
		if done > size/4 {
			cancel()
		}
	}})
	if !errors.Is(err, context.Canceled) || last > size/2 {
		t.Errorf("read %d of %d bytes, with error %v", last, size, err)
	}
}

// FuzzDetect covers decoding and every format's Sniff.
func FuzzDetect(f *testing.F) {
	seeds := []string{gzipped(oneSegment["obj"]), "\xff\xfe1\x00 \x002\x00"}
	for _, text := range oneSegment {
		seeds = append(seeds, text)
	}
	formattest.Fuzz(f, format.ReadOptions{Raw: true}, seeds...)
}

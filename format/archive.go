package format

import (
	"archive/zip"
	"bytes"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/graze/graze/format/internal/codec"
	"github.com/graze/graze/format/internal/limit"
	"github.com/graze/graze/format/internal/scan"
)

// inFolder is [codec.Input.OpenBeside] for a file that is in a folder, which may be "" for none.
func inFolder(folder string) func(name string) (io.ReadCloser, error) {
	return func(name string) (io.ReadCloser, error) {
		if folder == "" {
			return nil, fs.ErrNotExist
		}
		info, err := os.Stat(filepath.Join(folder, name))
		if err != nil {
			entries, _ := os.ReadDir(folder) // what cannot be listed is not found
			i := slices.IndexFunc(entries, func(e fs.DirEntry) bool { return strings.EqualFold(e.Name(), name) })
			if i < 0 {
				return nil, fs.ErrNotExist
			}
			name = entries[i].Name()
			info, err = os.Stat(filepath.Join(folder, name))
		}
		if err != nil {
			return nil, err
		}
		if !info.Mode().IsRegular() { // a pipe would block
			return nil, errors.New("it is not a regular file")
		}
		return os.Open(filepath.Join(folder, name))
	}
}

const zipSignature = "PK\x03\x04"

// unzip makes in the file that matters in a zip archive, if in is one.
func unzip(in *codec.Input, file *meter) error {
	if head, _ := in.Peek(len(zipSignature)); string(head) != zipSignature {
		return nil
	}
	packed, err := io.ReadAll(in) // the list of files comes last
	if err != nil {
		return scan.AtOffset(int64(len(packed)), err)
	}
	archive, err := zip.NewReader(bytes.NewReader(packed), int64(len(packed)))
	if err != nil {
		return scan.AtOffset(int64(len(packed)), errors.New("the zip archive is cut short or damaged"))
	}
	members, names := map[string]*zip.File{}, []string{}
	var size float64 // package zip refuses to give more than a file declares
	for _, member := range archive.File {
		name := path.Clean(strings.ReplaceAll(member.Name, `\`, "/"))
		if !member.FileInfo().IsDir() && !strings.HasPrefix(path.Base(name), "._") { // those are macOS's notes on other files
			members[strings.ToLower(name)], names = member, append(names, name)
			size += float64(member.UncompressedSize64)
		}
	}
	if size > float64(limit.Bytes) {
		return limit.ErrBytes
	}
	if err := checkRatio("zip", int64(size), file.done); err != nil {
		return err
	}
	in.Name, err = mainMember(names, in.Format)
	if err != nil {
		return err
	}
	in.Archived, in.Folder, in.Size = true, "", -1
	in.OpenBeside = func(name string) (io.ReadCloser, error) { return openMember(members[strings.ToLower(name)]) }
	member, err := in.OpenBeside(in.Name) // it holds nothing that needs closing
	if err != nil {
		return err
	}
	in.Reader, err = toText(&meter{r: member, check: func(int64) error { return in.Context.Err() }}, in.Encoding)
	return err
}

func openMember(member *zip.File) (io.ReadCloser, error) {
	const encrypted = 1
	switch {
	case member == nil:
		return nil, fs.ErrNotExist
	case member.Flags&encrypted != 0:
		return nil, errors.New("it needs a password; unpack the archive first")
	}
	return member.Open()
}

// mainMember picks the file to read: KML as Google Earth picks it, else the only
// shapefile, else the only file of a known format. A format that is given limits the choice.
func mainMember(names []string, format string) (string, error) {
	var wanted *codec.Format
	if format != "" {
		var err error
		wanted, _, err = byName(format, "")
		if err != nil {
			return "", err
		}
	}
	var known []string
	byType := map[string][]string{}
	for _, name := range names {
		ext := strings.ToLower(path.Ext(name))
		if ext == ".model" {
			return "", threeMF
		}
		f := byExtension(ext)
		if f != nil && (wanted == nil || f == wanted) && !slices.Contains([]string{".zip", ".kmz", ".shz"}, ext) {
			known, byType[ext] = append(known, name), append(byType[ext], name)
		}
	}
	if pages := byType[".kml"]; pages != nil && byType[".shp"] == nil {
		outermost := slices.IndexFunc(pages, func(name string) bool { return !strings.Contains(name, "/") })
		usual := slices.IndexFunc(pages, func(name string) bool { return strings.EqualFold(name, "doc.kml") })
		return pages[max(usual, outermost, 0)], nil
	}
	if byType[".shp"] != nil {
		known = byType[".shp"]
	}
	switch {
	case len(known) == 1:
		return known[0], nil
	case len(known) > 1:
		return "", fmt.Errorf("the zip archive holds %d files to choose from, such as %s and %s; unpack it and name one",
			len(known), scan.Quote(known[0]), scan.Quote(known[1]))
	case len(names) == 1:
		return names[0], nil // its content may tell
	}
	return "", errors.New("the zip archive holds no file of a format that is read")
}

// Package replace writes a file whole, or leaves the old one as it was. Package
// renameio does not build for Windows, and replaces a link or a pipe instead of writing through it.
package replace

import (
	"crypto/rand"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
)

// File fills a new file beside path, and renames it over path once it is on disk.
// It keeps the old file's permissions and follows a symbolic link. What is not a
// regular file, such as a pipe, is filled directly. An error starts with path.
func File(path string, fill func(io.Writer) error) error {
	err := replace(path, fill)
	switch cause := err.(type) { //nolint:errorlint // only these name the temporary file
	case nil:
		return nil
	case *fs.PathError:
		err = cause.Err
	case *os.LinkError:
		err = cause.Err
	}
	return fmt.Errorf("%s: %w", path, err)
}

func replace(path string, fill func(io.Writer) error) error {
	mode := fs.FileMode(0o666) // less the umask
	old, err := os.Stat(path)
	switch {
	case err == nil:
		// Opening is the test of permission: a rename would replace a read-only file.
		file, err := os.OpenFile(path, os.O_WRONLY, 0)
		if err != nil {
			return err
		}
		defer file.Close()
		if !old.Mode().IsRegular() {
			return fill(file)
		}
		file.Close() // Windows cannot rename over an open file
		mode = old.Mode().Perm()
	case !errors.Is(err, fs.ErrNotExist):
		return err
	}
	path = followLinks(path)
	folder, _ := filepath.Split(path)
	file, err := os.OpenFile(folder+".graze-"+rand.Text()+".tmp", os.O_WRONLY|os.O_CREATE|os.O_EXCL, mode)
	if err != nil {
		return err
	}
	defer os.Remove(file.Name()) // finds nothing after the rename
	defer file.Close()
	if old != nil {
		_ = file.Chmod(mode) // undoes the umask; some file systems have no permissions
	}
	if err := fill(file); err != nil {
		return err
	}
	if err := file.Sync(); err != nil {
		return err
	}
	if err := file.Close(); err != nil {
		return err
	}
	return os.Rename(file.Name(), path)
}

// followLinks returns the file that a symbolic link names, even if that does not
// exist yet. The path is not cleaned, since ".." may follow a linked folder.
func followLinks(path string) string {
	for range 255 {
		link, err := os.Readlink(path)
		if err != nil {
			break
		}
		if folder, _ := filepath.Split(path); !filepath.IsAbs(link) {
			link = folder + link
		}
		path = link
	}
	return path
}

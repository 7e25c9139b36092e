package viewer

import (
	"archive/zip"
	"bytes"
	"fmt"
	"io"
	"path"
	"slices"
	"strings"
)

// shapefileParts are the extensions of a shapefile and of the files that go with it.
var shapefileParts = []string{".shp", ".shx", ".dbf", ".prj", ".cpg", ".sbn", ".sbx", ".qix"}

func isShapefilePart(name string) bool {
	return slices.Contains(shapefileParts, strings.ToLower(path.Ext(name)))
}

// A looseShapefile gathers the parts of a shapefile into a zip, in which a reader
// finds them together though no file is written.
type looseShapefile struct {
	// name is that of the .shp, once that has come.
	stem, name string
	zipped     bytes.Buffer
	writer     *zip.Writer
}

// addPart adds a part to the shapefile of its name, which may be a new one.
func addPart(all []*looseShapefile, name string, content io.Reader) ([]*looseShapefile, error) {
	stem := strings.TrimSuffix(name, path.Ext(name))
	i := slices.IndexFunc(all, func(s *looseShapefile) bool { return strings.EqualFold(s.stem, stem) })
	if i < 0 {
		i, all = len(all), append(all, &looseShapefile{stem: stem})
		all[i].writer = zip.NewWriter(&all[i].zipped)
	}
	if strings.EqualFold(path.Ext(name), ".shp") {
		all[i].name = name
	}
	entry, err := all[i].writer.CreateHeader(&zip.FileHeader{Name: name})
	if err == nil {
		_, err = io.Copy(entry, content)
	}
	return all, err
}

// close finishes the zip.
func (s *looseShapefile) close() error {
	if s.name == "" {
		return fmt.Errorf("%s.shp is missing: drop all the files of a shapefile together", s.stem)
	}
	return s.writer.Close()
}

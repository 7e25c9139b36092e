package docs

import (
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"
)

func TestDiagramHoldsEveryPackage(t *testing.T) {
	page := read(t, `docs/architecture\.md$`)[filepath.Join("..", "docs", "architecture.md")]
	section, _, _ := strings.Cut(page, "## A query")
	words := regexp.MustCompile(`\w+`).FindAllString(section, -1)
	for file := range read(t, `^\.\./[^.].*/[^/]*\.go$`) {
		folder := path.Dir(filepath.ToSlash(file))
		apart := strings.HasPrefix(folder, "../js/") || strings.Contains(folder, "/testdata")
		if !apart && !slices.Contains(words, path.Base(folder)) {
			t.Errorf("the diagram lacks %s, the package of %s", folder, file)
		}
	}
}

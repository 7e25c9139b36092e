package format_test

import (
	"bytes"
	"os"
	"testing"

	"github.com/graze/graze/format"
	"github.com/graze/graze/format/model"
	"github.com/graze/graze/internal/testenv"
)

func TestCorpusAgreesWithIncoming(t *testing.T) {
	for _, row := range manifest(t, "incoming.tsv") {
		t.Run(row["file"], func(t *testing.T) {
			t.Parallel()
			file := testenv.Shared(t, "corpus/"+row["file"])
			m, err := format.ReadFile(t.Context(), file, format.ReadOptions{Raw: true})
			if err != nil {
				t.Fatal(err)
			}
			compare(t, model.Summarize(m), row)

			content, err := os.ReadFile(file)
			if err != nil {
				t.Fatal(err)
			}
			unnamed, err := format.Read(t.Context(), bytes.NewReader(content), "-", format.ReadOptions{Raw: true})
			if err != nil || unnamed.Format != m.Format {
				t.Errorf("without its name the file is not read as %s: error %v", m.Format, err)
			}
		})
	}
}

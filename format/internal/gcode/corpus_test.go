package gcode_test

import (
	"bytes"
	"math"
	"os"
	"testing"

	"github.com/graze/graze/format"
	"github.com/graze/graze/format/model"
	"github.com/graze/graze/internal/testenv"
)

func corpusFile(t testing.TB, name string) []byte {
	text, err := os.ReadFile(testenv.Shared(t, "corpus/gcode/"+name))
	if err != nil {
		t.Fatal(err)
	}
	return text
}

// The manifest ignores G28. This file homes four times during its start-up, and
// the moves after those start from 0, not from where the head was.
func TestOnlyHomingDiffersFromTheManifest(t *testing.T) {
	const manifest, flattening = 314386.944, 4e-4 * 55744.12 // the arcs are that long
	text := corpusFile(t, "bambu_arcs.gcode")
	without := model.Summarize(read(t, string(bytes.ReplaceAll(text, []byte("G28"), []byte(";"))))).Length
	with := model.Summarize(read(t, string(text))).Length
	if math.Abs(without-manifest) > flattening || math.Abs(with-manifest) <= flattening {
		t.Errorf("the length is %v, and %v without G28; the manifest has %v", with, without, manifest)
	}
}

func TestLevelsByHeightAgreeWithTheSlicer(t *testing.T) {
	text := corpusFile(t, "prusa_benchy.gcode")
	marked := read(t, string(text))
	plain := read(t, string(bytes.ReplaceAll(text, []byte(";LAYER_CHANGE"), nil)))
	want, got, pushed := values(marked, "level"), values(plain, "level"), values(marked, "extrusion")
	for i := range want {
		// By height alone, the priming line is a level of its own, for it lies below the first.
		level, _ := want[i].Int()
		if e, _ := pushed[i].Float(); e > 0 && i >= 10 && got[i] != model.Int(level+1) {
			t.Fatalf("segment %d is on level %v, want %v", i, got[i], level+1)
		}
	}
	if last := want[len(want)-1]; last != model.Int(159) {
		t.Errorf("the last level is %v, want 159", last)
	}
}

func BenchmarkBenchy(b *testing.B) {
	text := corpusFile(b, "prusa_benchy.gcode")
	b.SetBytes(int64(len(text)))
	b.ReportAllocs()
	for b.Loop() {
		if _, err := format.Read(b.Context(), bytes.NewReader(text), "benchy.gcode", format.ReadOptions{}); err != nil {
			b.Fatal(err)
		}
	}
}

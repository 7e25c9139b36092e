package cli

import (
	"bytes"
	"encoding/json"
	"fmt"
	"image"
	"image/color"
	"image/png"
	"os"
	"path/filepath"
	"strings"
	"testing"
)

// renderFixtures starts a test in a folder with a copy of the fixtures, and
// returns a way to run a command line there.
func renderFixtures(t *testing.T) func(line string) (stdout, stderr string, status int) {
	folder := t.TempDir()
	if err := os.CopyFS(folder, os.DirFS(filepath.Join("testdata", "fixtures"))); err != nil {
		t.Fatal(err)
	}
	t.Chdir(folder)
	return func(line string) (string, string, int) {
		var stdout, stderr bytes.Buffer
		status := Run(t.Context(), strings.Fields(line), strings.NewReader(""), &stdout, &stderr)
		return stdout.String(), stderr.String(), status
	}
}

func decodePicture(t *testing.T, encoded string) image.Image {
	t.Helper()
	picture, err := png.Decode(strings.NewReader(encoded))
	if err != nil {
		t.Fatal(err)
	}
	return picture
}

func TestRenderedPixelsAreThoseOfPick(t *testing.T) {
	run := renderFixtures(t)
	encoded, stderr, _ := run("render pipes.obj -o - --size 90x60 --save-camera saved.json")
	if stderr != "" {
		t.Fatal(stderr)
	}
	picture := decodePicture(t, encoded)
	if size := picture.Bounds().Size(); size != image.Pt(90, 60) {
		t.Fatalf("the size is %v", size)
	}
	var cursors []byte
	for i := range 90 * 60 {
		cursors = fmt.Appendf(cursors, "%d.5,%d.5\n", i%90, i/90)
	}
	if err := os.WriteFile("all.csv", cursors, 0o666); err != nil {
		t.Fatal(err)
	}
	rows, stderr, _ := run("pick pipes.obj --camera saved.json --queries all.csv --radius 1 --format json")
	picks, lit := json.NewDecoder(strings.NewReader(rows)), 0
	for i := range 90 * 60 {
		var pick struct {
			Hit bool
			Gap float64
		}
		if err := picks.Decode(&pick); err != nil {
			t.Fatal(err, stderr)
		}
		drawn := picture.At(i%90, i/90) != picture.At(0, 0)
		if drawn && !pick.Hit || !drawn && pick.Hit && pick.Gap == 0 {
			t.Errorf("pixel %d,%d: drawn %v, pick %+v", i%90, i/90, drawn, pick)
		}
		if drawn {
			lit++
		}
	}
	if lit < 100 {
		t.Errorf("only %d pixels are drawn", lit)
	}
}

func TestRenderMarks(t *testing.T) {
	run := renderFixtures(t)
	// Ten pixels to a unit, with the origin at 30,50.
	const top = `{"eye": [2, 0, 5], "target": [2, 0, 0], "fov": 90, "viewport": [0, 0, 100, 100]}`
	if err := os.WriteFile("top.json", []byte(top), 0o666); err != nil {
		t.Fatal(err)
	}
	for flags, at := range map[string]image.Point{
		"--at 40,52":                         {40, 50},
		"--box 33,40,45,60":                  {40, 50},
		"--lasso 33,40:47,40:40,70":          {40, 50},
		"--brush 44,30:44,70":                {40, 50},
		"--sphere 1,0,0,0.6":                 {40, 50},
		"--within 0.45":                      {60, 50},
		"cables.csv --within 0.7":            {61, 38},
		"--within 0.45 --layer-a waste":      {60, 50},
		"--at 40,52 --tube 0.1 --color line": {40, 50},
	} {
		encoded, stderr, status := run("render pipes.obj -o - --camera top.json " + flags)
		if status != 0 {
			t.Fatalf("%s: %s", flags, stderr)
		}
		c := decodePicture(t, encoded).At(at.X, at.Y).(color.RGBA)
		if yellow := c.R > 150 && c.G > 120 && c.B < 80; !yellow {
			t.Errorf("%s: %v is %v", flags, at, c)
		}
	}
}

func TestRenderRefusesAndKeepsTheOldFile(t *testing.T) {
	run := renderFixtures(t)
	const old = "old picture"
	if err := os.WriteFile("out.png", []byte(old), 0o666); err != nil {
		t.Fatal(err)
	}
	for flags, want := range map[string]string{
		"":                                     "name the picture",
		"-o pipes.obj":                         "must end in .png",
		"-o absent/out.png --size 9x9":         "absent/out.png: ",
		"-o out.png out.png":                   "also an input",
		"-o out.png absent.obj":                "absent.obj",
		"-o out.png --size 8193x10":            "from 1 to 8192",
		"-o out.png --size 0x10":               "from 1 to 8192",
		"-o out.png --size 9x9 --camera c":     "either --size or --camera",
		"-o out.png --width 65":                "at most 64",
		"-o out.png --join 1":                  "needs --within",
		"-o out.png --save-camera pipes.obj":   "must end in .json",
		"-o out.png --within 1 a.obj b.obj":    "one or two files",
		"-o out.png --color plaid":             "layer, line, direction",
		"-o out.png --within 1 --layer-a none": "no layer",
	} {
		if _, stderr, status := run("render pipes.obj " + flags); status != 1 || !strings.Contains(stderr, want) {
			t.Errorf("%s: status %d and %q, want %q", flags, status, stderr, want)
		}
	}
	if kept, _ := os.ReadFile("out.png"); string(kept) != old {
		t.Error("a failure changed the old file")
	}
	if _, stderr, status := run("render pipes.obj -o out.png --size 9x9 --clip z>9"); status != 0 || !strings.Contains(stderr, "blank") {
		t.Errorf("an empty view gave status %d and %q", status, stderr)
	}
	written, _ := os.ReadFile("out.png")
	decodePicture(t, string(written))
	if left, _ := filepath.Glob(".graze-*"); left != nil {
		t.Errorf("%v is left behind", left)
	}
}

package cli

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"strings"

	"github.com/spf13/cobra"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"github.com/graze/graze"
	"github.com/graze/graze/camera"
	"github.com/graze/graze/cmd/graze/internal/document"
)

// A cameraFile is the value of --camera: a path, the JSON itself, or "" for the default view.
type cameraFile string

func addCamera(cmd *cobra.Command) *cameraFile {
	path := cmd.Flags().String("camera", "", "a camera `FILE` in JSON, or the JSON itself (default: fit the scene in 1920×1080)")
	_ = cmd.MarkFlagFilename("camera", "json") // fails only for a missing flag
	return (*cameraFile)(path)
}

// camera returns the file's camera, or without a file the document's for a viewport.
func (path cameraFile) camera(doc *document.Subset, viewport camera.Viewport) (*camera.Camera, error) {
	if path == "" {
		return doc.Camera(viewport)
	}
	if strings.HasPrefix(string(path), `{"`) { // the camera itself, as the viewer copies it
		cam, err := readCamera(strings.NewReader(string(path)))
		if err != nil {
			return nil, fmt.Errorf("--camera: %w", err)
		}
		return cam, nil
	}
	file, err := os.Open(string(path))
	if err != nil {
		return nil, fmt.Errorf("--camera: %w", err)
	}
	defer file.Close()
	cam, err := readCamera(file)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	return cam, nil
}

func readCamera(r io.Reader) (*camera.Camera, error) {
	const limit = 1 << 20
	text, err := io.ReadAll(io.LimitReader(unicodeText(r), limit))
	if err != nil {
		return nil, err
	}
	if len(text) == limit {
		return nil, errors.New("the file is too large to be a camera")
	}
	var config camera.Config
	if err := json.Unmarshal(text, &config); err != nil {
		if syntax, ok := errors.AsType[*json.SyntaxError](err); ok {
			return nil, fmt.Errorf("line %d: a camera file is JSON: %w", lineAt(text, int(syntax.Offset)), err)
		}
		return nil, err
	}
	return camera.New(config)
}

// unicodeText reads UTF-8 or, as Windows editors and PowerShell write, what a byte order mark names.
func unicodeText(r io.Reader) io.Reader {
	return transform.NewReader(r, unicode.BOMOverride(transform.Nop))
}

// lineAt returns the number, from 1, of the line that holds a byte.
func lineAt(text []byte, offset int) int { return 1 + bytes.Count(text[:offset], []byte("\n")) }

// pickFlags are the flags that say what a cursor hits.
type pickFlags struct {
	radius         float64
	rank           string
	vertices, xray bool
}

// addPickFlags gives a command the flags of a pick. The width goes to style.
func addPickFlags(cmd *cobra.Command, style *document.Style) *pickFlags {
	p := &pickFlags{radius: document.PickRadius}
	sizeFlag(cmd, &p.radius, "radius", "PIXELS", "how far from a line the cursor may be")
	sizeFlag(cmd, &style.Width, "width", "PIXELS", "how wide lines are drawn")
	choiceFlag(cmd, &p.rank, "rank", "which line wins (default nearest; front for G-code)", "nearest", "front")
	cmd.Flags().BoolVar(&p.vertices, "vertices", false, "pick only vertices and points")
	cmd.Flags().BoolVar(&p.xray, "xray", false, "let triangles hide nothing")
	return p
}

func (p *pickFlags) options(doc *document.Subset) graze.PickOptions {
	o := graze.PickOptions{Radius: p.radius, Rank: doc.Rank(), Vertices: p.vertices, XRay: p.xray}
	switch p.rank {
	case "nearest":
		o.Rank = graze.RankNearest
	case "front":
		o.Rank = graze.RankFront
	}
	return o
}

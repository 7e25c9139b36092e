package cli

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"image"
	"image/png"
	"io"
	"path/filepath"
	"strings"

	"github.com/spf13/cobra"

	"github.com/graze/graze/camera"
	"github.com/graze/graze/internal/replace"
)

// A pictureOutput is where render writes. The picture may be "-", and the camera "".
type pictureOutput struct{ picture, camera string }

func (out pictureOutput) check(cmd *cobra.Command, inputs []string) error {
	switch {
	case out.picture == "":
		return errors.New("name the picture with -o OUT.png (see graze render --help)")
	case out.picture == "-" && isTerminal(cmd.OutOrStdout()):
		return errors.New("standard output is a terminal: redirect it, or name the picture with -o OUT.png")
	case out.picture != "-" && !strings.EqualFold(filepath.Ext(out.picture), ".png"):
		return fmt.Errorf("%s: render writes PNG, so the name must end in .png", out.picture)
	case out.camera != "" && !strings.EqualFold(filepath.Ext(out.camera), ".json"):
		return fmt.Errorf("%s: --save-camera writes JSON, so the name must end in .json", out.camera)
	}
	for _, path := range []string{out.picture, out.camera} {
		if isInput(cmd, path, inputs) {
			return fmt.Errorf("%s is also an input: name another file", path)
		}
	}
	return nil
}

func (out pictureOutput) write(cmd *cobra.Command, picture image.Image, cam *camera.Camera) error {
	var encoded bytes.Buffer
	if err := png.Encode(&encoded, picture); err != nil {
		return err
	}
	if err := cmd.Context().Err(); err != nil {
		return err
	}
	if out.camera != "" {
		text, err := json.Marshal(cam.Config())
		if err != nil {
			return err
		}
		if err := replaceFile(out.camera, append(text, '\n')); err != nil {
			return err
		}
	}
	if out.picture == "-" {
		_, err := encoded.WriteTo(cmd.OutOrStdout())
		return err
	}
	return replaceFile(out.picture, encoded.Bytes())
}

func replaceFile(path string, content []byte) error {
	return replace.File(path, func(w io.Writer) error {
		_, err := w.Write(content)
		return err
	})
}

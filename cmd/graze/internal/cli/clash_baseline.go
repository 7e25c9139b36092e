package cli

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"

	"github.com/graze/graze/cmd/graze/internal/document"
	"github.com/graze/graze/format/model"
	"github.com/graze/graze/geom"
)

// A printedFinding is what a baseline needs of a finding in JSON.
type printedFinding struct {
	Distance *float64
	A, B     *printedHit
}

type printedHit struct {
	Name, Layer                   string
	Line                          int
	Source                        any
	Point                         []float64
	Longitude, Latitude, Altitude *float64
}

// readBaseline reads the output of clash --format json, which is empty if there were no findings.
func readBaseline(ctx context.Context, path string) ([]document.Accepted, error) {
	text, err := interruptible(ctx, func() ([]byte, error) {
		file, err := os.Open(path)
		if err != nil {
			return nil, err
		}
		defer file.Close()
		return io.ReadAll(unicodeText(file))
	})
	if err != nil {
		return nil, err
	}
	decoder := json.NewDecoder(bytes.NewReader(text))
	decoder.UseNumber()
	end := ""
	if bytes.HasPrefix(bytes.TrimSpace(text), []byte("[")) { // as jq --slurp makes of it
		_, _ = decoder.Token()
		end = "]"
	}
	var accepted []document.Accepted
	text = bytes.TrimRight(text, " \t\r\n")
	for {
		rest := bytes.TrimLeft(text[decoder.InputOffset():], ", \t\r\n")
		if string(rest) == end {
			return accepted, nil
		}
		finding, err := decodeFinding(decoder)
		if err != nil {
			return nil, fmt.Errorf("%s: line %d: %w; a baseline is the output of graze clash --format json", path, lineAt(text, len(text)-len(rest)), err)
		}
		accepted = append(accepted, finding)
	}
}

func decodeFinding(decoder *json.Decoder) (document.Accepted, error) {
	var f printedFinding
	err := decoder.Decode(&f)
	_, wrongType := errors.AsType[*json.UnmarshalTypeError](err)
	switch {
	case err != nil && !wrongType:
		return document.Accepted{}, err
	case wrongType || f.Distance == nil || f.A == nil || f.B == nil || len(f.A.Point) != 3 || len(f.B.Point) != 3:
		return document.Accepted{}, errors.New("this is no finding, which has a distance, and a point under a and under b")
	}
	for _, x := range append(f.A.Point, f.B.Point...) {
		if err := checkNumber(x); err != nil {
			return document.Accepted{}, fmt.Errorf("%g %w", x, err)
		}
	}
	return document.Accepted{Distance: *f.Distance, A: f.A.place(), B: f.B.place()}, nil
}

func (h *printedHit) place() document.Place {
	p := document.Place{Provenance: document.Provenance{Name: h.Name, Layer: h.Layer, Line: h.Line}, Point: vec(h.Point)}
	if h.Source != nil {
		p.Source = model.ParseSource(fmt.Sprint(h.Source))
	}
	if h.Longitude != nil && h.Latitude != nil && h.Altitude != nil {
		p.Degrees, p.Geographic = geom.Vec3{X: *h.Longitude, Y: *h.Latitude, Z: *h.Altitude}, true
	}
	return p
}

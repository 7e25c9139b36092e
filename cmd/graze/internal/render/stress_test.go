package render

import (
	"strings"
	"testing"

	"github.com/graze/graze/camera"
	"github.com/graze/graze/cmd/graze/internal/document"
	"github.com/graze/graze/geom"
)

func TestTubesThatAllOverlap(t *testing.T) {
	line := make([]geom.Vec3, 2000)
	for i := range line {
		line[i] = geom.Vec3{X: float64(i) / 100, Y: 4}
	}
	doc := open(document.Style{Tube: 1e6}, [][]geom.Vec3{line})
	_, err := Draw(t.Context(), doc.Subset(document.Criteria{}), flat(camera.Viewport{Width: MaxSide, Height: MaxSide}), Options{})
	if err == nil || !strings.Contains(err.Error(), "smaller radius") {
		t.Errorf("a large picture gave %v, want a refusal", err)
	}
	picture, err := Draw(t.Context(), doc.Subset(document.Criteria{}), flat(camera.Viewport{Width: 8, Height: 8}), Options{})
	if err != nil || colourAt(picture, 0, 0) == background {
		t.Errorf("a small picture gave %v, want it filled by the tube", err)
	}
}

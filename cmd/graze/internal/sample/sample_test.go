package sample_test

import (
	"reflect"
	"strings"
	"testing"

	"github.com/graze/graze"
	"github.com/graze/graze/camera"
	"github.com/graze/graze/cmd/graze/internal/document"
	"github.com/graze/graze/cmd/graze/internal/sample"
)

func open(t *testing.T) *document.Document {
	doc, err := document.New([]document.File{{Model: sample.Model()}}, document.Style{})
	if err != nil {
		t.Fatal(err)
	}
	return doc
}

func TestEveryCopyIsTheSame(t *testing.T) {
	if !reflect.DeepEqual(sample.Model(), sample.Model()) {
		t.Error("two copies differ")
	}
}

func TestTheMiddleOfTheDefaultViewIsOnTheAxis(t *testing.T) {
	doc := open(t)
	cam, err := doc.Camera(document.Viewport())
	if err != nil {
		t.Fatal(err)
	}
	middle := camera.Pixel{X: document.ImageWidth / 2, Y: document.ImageHeight / 2}
	hit, found := doc.Scene.Pick(cam, middle, graze.PickOptions{Radius: 0.01})
	if !found || doc.Locate(hit.Hit).Name != "axis" {
		t.Errorf("got %+v, %v", hit, found)
	}
}

func TestOnlyTheProbesClash(t *testing.T) {
	doc := open(t)
	summary, err := doc.Scene.Clash(t.Context(), graze.ClashOptions{Within: 0.05}, func(f graze.Finding) bool {
		if a, b := doc.Locate(f.A).Name, doc.Locate(f.B).Name; !strings.HasPrefix(b, "probe") {
			t.Errorf("%s clashes with %s", a, b)
		}
		return true
	})
	if err != nil || summary.Findings != 3 {
		t.Errorf("got %+v, %v; want 3 findings", summary, err)
	}
}

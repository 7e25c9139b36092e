package tck_test

import (
	"encoding/binary"
	"fmt"
	"math"
	"slices"
	"strings"
	"testing"

	"github.com/graze/graze/format"
	"github.com/graze/graze/format/internal/formattest"
	"github.com/graze/graze/format/model"
	"github.com/graze/graze/geom"
)

var nan, inf = math.NaN(), math.Inf(1)

func file(datatype string, numbers ...float64) string {
	data := fmt.Appendf(nil, "%-80s", "mrtrix tracks\ncount: 3\nno colon\ndatatype: "+datatype+"\nfile: . 80\nEND\n")
	var order binary.ByteOrder = binary.LittleEndian
	if strings.HasSuffix(datatype, "BE") {
		order = binary.BigEndian
	}
	for _, x := range numbers {
		var value any = x
		if strings.Contains(datatype, "32") {
			value = float32(x)
		}
		data, _ = binary.Append(data, order, value)
	}
	return string(data)
}

// three holds a line, an empty streamline and a point.
var three = []float64{1, 2, 3, 4, 5, 6.5, nan, nan, nan, nan, nan, nan, 7, 8, 9, nan, nan, nan, inf, inf, inf}

func TestRead(t *testing.T) {
	for _, datatype := range []string{"Float32LE", "Float32BE", "Float64LE", "Float64BE"} {
		content := file(datatype, three...)
		m := formattest.Read(t, "-", content, format.ReadOptions{})
		formattest.Expect(t, m, "/: 1 2 3, 4 5 6.5 @0", "/: 7 8 9 @2")
		if m.Skipped["empty streamlines"] != 1 || m.Warnings != nil {
			t.Errorf("%s: skipped %v, warnings %q", datatype, m.Skipped, m.Warnings)
		}
		formattest.Truncate(t, "a.tck", content, len(content)-1)
	}
}

func TestRefusals(t *testing.T) {
	good := file("Float32LE", three...)
	for content, want := range map[string]string{
		file("Float32LE", 1, 2, 3, 4, nan, 6):              "offset 92: the point (4, NaN, 6) is not finite",
		file("Int16"):                                      "line 4: the datatype",
		strings.Replace(good, ". 80", "other.dat 0", 1):    "line 5: the data is in another file",
		strings.Replace(good, ". 80", ". 8", 1):            "line 6: the header has no entry",
		strings.Replace(good, ". 80", ". 999999999999", 1): "ends inside the header's padding",
	} {
		formattest.Refuse(t, "a.tck", content, format.ReadOptions{}, want)
	}
}

func TestWriteSaysWhatItRounds(t *testing.T) {
	point := func(x float64) *model.Model {
		var b model.Builder
		if err := b.Line("", "", model.Source{}, geom.Vec3{X: x}); err != nil {
			t.Fatal(err)
		}
		return b.Model()
	}
	if _, losses := formattest.Write(t, "a.tck", point(5e6+0.125)); !slices.Equal(losses, []string{"coordinates rounded to 32 bits, by up to 0.12"}) {
		t.Errorf("got losses %q", losses)
	}
	if _, err := format.Write(t.Context(), &strings.Builder{}, "a.tck", point(1e39), format.WriteOptions{}); err == nil {
		t.Error("a number beyond float32 was written")
	}
}

func TestFilesSurvive(t *testing.T) {
	const header = "mrtrix tracks\ncount: 0000000001\ndatatype: Float64LE\nroi: seed a.mif\ncontinued\nroi: mask b.mif\nfile: . 128\nEND\n"
	content, _ := binary.Append([]byte(header+strings.Repeat("\x00", 128-len(header))), binary.LittleEndian, []float64{0.1, 2, 3, nan, nan, nan, inf, inf, inf})
	formattest.Survives(t, "a.tck", string(content))
}

func FuzzRead(f *testing.F) {
	formattest.Fuzz(f, format.ReadOptions{Format: "tck"}, file("Float32LE", three...), file("Float64BE", three...))
}

package table_test

import (
	"math"
	"slices"
	"strings"
	"testing"

	"github.com/graze/graze/format"
	"github.com/graze/graze/format/internal/formattest"
	"github.com/graze/graze/format/model"
	"github.com/graze/graze/geom"
)

func TestATableComesOutAsItWentIn(t *testing.T) {
	for _, c := range []struct {
		name, file string
		options    format.ReadOptions
	}{
		{"a.csv", "t,y,x,note,,v,v\n0.0,1,2,\"a,\n\"\"b\"\"\",7,NA,007\n0.5,3,4.5,-2%,8,1.5,1\n", format.ReadOptions{}},
		{"a.csv", "x1,y1,x2,y2,x3,y3\n1,1,2,2,3,3\n4,4,,,5,5\n", format.ReadOptions{}},
		{"a.txt", "# time x y z label\n1.25 1 2 3 \"a b\"\n2.5 4 5 6 \"\"\n", format.ReadOptions{}},
		{"a.csv", "Rohr;x;y;d\n;m;m;mm\nA;1,5;2;0,5\nA;3;4;1,5\nB;5;6;2\n", format.ReadOptions{Group: "Rohr", TubeField: "d"}},
		{"a.csv", "name,lat,lon,alt (ft)\nA,47.123456789,8.1,501.7\nA,47.3,8.4,3\n", format.ReadOptions{Degrees: true}},
		{"a.csv", "name,layer,East,North,TVD\np,q,1,2,0\n,,3,4,5\n", format.ReadOptions{Points: true}},
		{"a.csv", "MD,INC,AZI,gamma\n0,0,0,5\n100,30,45.5,6\n", format.ReadOptions{}},
		{"a.csv", "id,WKT\n1,\"POLYGON ((0 0, 1 0, 0 1, 0 0))\"\n2,\"\"\n", format.ReadOptions{}},
		{"a.xyz", "1 2 3 255\n4 5 6 0\n", format.ReadOptions{}},
		// As the first release wrote it.
		{"a.csv", "x,y,z,line,name,layer,source,radius\n0,0,0,0,'=a,\"b,c\",7,0.5\n1,0,0,0,'=a,\"b,c\",7,1.5\n2,2,2,1,,,way/1,0\n", format.ReadOptions{}},
	} {
		got, losses := formattest.Write(t, c.name, formattest.Read(t, c.name, c.file, c.options))
		if got != c.file || losses != nil {
			t.Errorf("got\n%s%q\nwant\n%s", got, losses, c.file)
		}
	}
}

func TestPiecesOfASplitLineKeepTheirColumns(t *testing.T) {
	m := formattest.Read(t, "a.csv", "pipe,x,y,load\nA,0,0,0\nA,4,0,8\n", format.ReadOptions{Group: "pipe"})
	var b model.Builder
	for _, piece := range [][2]float64{{0, 0.25}, {0.5, math.Inf(1)}} {
		if err := b.Copy(m, 0, piece[0], piece[1]); err != nil {
			t.Fatal(err)
		}
	}
	got, _ := formattest.Write(t, "a.csv", b.Model())
	if want := "x,y,z,line,name,layer,source,pipe,load\n0,0,0,0,A,,3,A,0\n1,0,0,0,A,,3,A,2.0\n2,0,0,1,A,,3,A,4.0\n4,0,0,1,A,,3,A,8\n"; got != want {
		t.Errorf("got\n%swant\n%s", got, want)
	}
}

func TestAFormulaIsDefusedAndReported(t *testing.T) {
	got, losses := formattest.Write(t, "a.csv", formattest.Read(t, "a.csv", "x,y,note\n1,2,=A1\n", format.ReadOptions{}))
	if got != "x,y,note\n1,2,'=A1\n" || !slices.ContainsFunc(losses, func(loss string) bool { return strings.Contains(loss, "formulas") }) {
		t.Errorf("got %q, with the losses %q", got, losses)
	}
}

func TestNamesStayText(t *testing.T) {
	var b model.Builder
	if err := b.Line("=1+1", `'a,"b"`, model.ParseSource("@x"), geom.Vec3{X: -1}); err != nil {
		t.Fatal(err)
	}
	m := b.Model()
	file, _ := formattest.Write(t, "a.csv", m)
	if want := "x,y,z,line,name,layer,source\n-1,0,0,0,'=1+1,\"''a,\"\"b\"\"\",'@x\n"; file != want {
		t.Errorf("got %q, want %q", file, want)
	}
	formattest.Expect(t, formattest.Read(t, "a.csv", file, format.ReadOptions{}), formattest.Describe(m))
}

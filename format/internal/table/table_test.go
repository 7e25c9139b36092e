package table_test

import (
	"fmt"
	"maps"
	"math"
	"slices"
	"strings"
	"testing"

	"github.com/graze/graze/format"
	"github.com/graze/graze/format/internal/formattest"
	"github.com/graze/graze/format/model"
	"github.com/graze/graze/geom"
)

// spellings all hold the same two points.
var spellings = map[string]string{
	"plain":                       "x,y,z\n1.5,2,-3\n4,1234.5,6\n",
	"order and case":              "Z,id,Y,X\r\n-3,a,2,1.5\r\n6,b,1234.5,4",
	"carriage returns":            "x,y,z\r1.5,2,-3\r4,1234.5,6\r",
	"decimal commas":              "x;y;z\n1,5;2;-3\n4;1234,5;6\n",
	"grouped by points":           "x;y;z\n1,5;2;-3\n4;1.234,5;6\n",
	"grouped by commas":           "x,y,z\n1.5,2,-3\n4,\"1,234.5\",6\n",
	"typography":                  "x;y;z\n1,5;2;\u22123\n4;1\u00a0234,5;6\n",
	"quoted decimal commas":       "\"x\",\"y\",\"z\"\n\"1,5\",\"2\",\"-3\"\n\"4\",\"1234,5\",\"6\"\n",
	"tabs":                        "the name\tx\ty\tz\npipe 1 2\t1.5\t2\t-3\n\t4\t1234.5\t6\n",
	"bars":                        "x|y|z\n-|-|-\n1.5|2|-3\n4|1234.5|6\n",
	"aligned":                     "  t  x (m)  y (m)  z (m)\n  0  1.5  2  -3\n  1  4  1234.5  6\n",
	"spaces and commas":           "x y z\n1,5 2 -3\n4 1234,5 6\n",
	"commas and spaces":           "x, y, z\n1.5, 2, -3\n4, 1234.5, 6\n",
	"behind a hash":               "# x and y are east and north\n# t x y z\n0,1.5,2,-3\n# pause\n1,4,1234.5,6\n",
	"titles":                      "Plot of x y z\nOrigin,10,20\n,,\nx,y,z\nmm,mm,mm\n1.5,2,-3\n\n,,\n4,1234.5,6\n\n",
	"Excel's hint":                "sep=;\nx;y;z;\n1.5;2;-3;\n4;1234.5;6;\n",
	"units in names":              "Pos_X [mm],Pos_Y [mm],Pos_Z [mm]\n1.5,2,-3\n4,1234.5,6\n",
	"camel case":                  "timeStamp,posX,posY,posZ\n0,1.5,2,-3\n1,4,1234.5,6\n",
	"with normals":                "normal_x,normal_y,normal_z,x,y,z\n0,0,1,1.5,2,-3\n0,0,1,4,1234.5,6\n",
	"survey":                      "Point,Northing,Easting,Elevation\n1,2,1.5,-3\n2,1234.5,4,6\n",
	"height for z":                "x,y,Height (m)\n1.5,2,-3\n4,1234.5,6\n",
	"a cell of two lines":         "note,x,y,z\n\"a, \"\"b\"\"\nc\",1.5,2,-3\n,4,1234.5,6\n",
	"a commented row":             "x,y,z\n1.5,2,-3\n#9,9,9\n4,1234.5,6\n",
	"a row of totals":             "id,x,y,z\na,1.5,2,-3\nb,4,1234.5,6\nTotal,5.5,1236.5,3\n,,,\n",
	"the name Total":              "id,x,y,z\nTotal,1.5,2,-3\nTotal,4,1234.5,6\n",
	"behind a caption":            "# columns: z y x\n-3 2 1.5\n6 1234.5 4\n",
	"joined files":                "x,y,z\n1.5,2,-3\nx,y,z\n4,1234.5,6\n",
	"R's row names":               "\"x\" \"y\" \"z\"\n\"a\" 1.5 2 -3\n\"b\" 4 1234.5 6\n",
	"R's row numbers":             "x\ty\tz\n1\t1.5\t2\t-3\n2\t4\t1234.5\t6\n",
	"names with a hash":           "id,x,y,z\n#1,1.5,2,-3\n# 9,9,9,9\n#2,4,1234.5,6\n",
	"a commented time":            "t x y z\n#0.5 9 9 9\n1.0 1.5 2 -3\n#2 9 9 9\n3.0 4 1234.5 6\n",
	"stray quotes":                "id,x,y,z\n\"Big\" pipe,1.5,2,-3\n2\" pipe,\"4\" , \"1234.5\",6\n",
	"a quote in a comment":        "x,y,z\n#\"\n1.5,2,-3\n#\"\n4,1234.5,6\n",
	"another separator in a note": "x,y,z,note\n1.5,2,-3,a;1;2\n4,1234.5,6,b;3;4\n",
	"a header typed apart":        "x y z\n1.5,2,-3\n4,1234.5,6\n",
	"tabs among spaces":           "x y\tz\n 1.5\t2  -3 \n4 \t1234.5 6\t\n",
	"true vertical depth":         "MD,TVD (m),N/S,E/W\n0,3,2,1.5\n9,-6,1234.5,4\n",
	"mixed units":                 "x,y,z\nm,m,mm\n1.5,2,-3000\n4,1234.5,6000\n",
	"no header":                   "1.5 2 -3\n4 1234.5 6\n",
	"no header, a title":          "Run 3 of 12\n1.5 2 -3\n4 1234.5 6\n",
	"no header, labels":           "a,1.5,2,-3\nb,4,1234.5,6\n",
	"no header, semicolons":       "1,5;2;-3\n4;1234,5;6\n",
}

func TestSpellings(t *testing.T) {
	want := []geom.Vec3{{X: 1.5, Y: 2, Z: -3}, {X: 4, Y: 1234.5, Z: 6}}
	for name, file := range spellings {
		t.Run(name, func(t *testing.T) {
			if m := formattest.Read(t, "a.csv", file, format.ReadOptions{}); m.Lines() != 1 || !slices.Equal(m.Vertices, want) {
				t.Errorf("got\n%s", formattest.Describe(m))
			}
		})
	}
}

const pipes = "pipe,a,b,c,r,layer\nP1,0,0,0,1,gas\nP2,5,5,5,2,water\nP1,1,0,0,3,gas\n"

var abc = [][]string{{"A", "b", "4"}}

func TestOptions(t *testing.T) {
	for _, c := range []struct {
		name, file string
		options    format.ReadOptions
		want       []string
	}{
		{"a.csv", pipes, format.ReadOptions{Columns: abc}, []string{"/: 0 0 0, 5 5 5 @3, 1 0 0 @4"}},
		{"a.csv", pipes, format.ReadOptions{Columns: abc, Group: "Pipe", TubeField: "r"}, []string{"P1/gas: 0 0 0 r1, 1 0 0 r3 @4", "P2/water: 5 5 5 r2 @3"}},
		{"a.csv", pipes, format.ReadOptions{Columns: abc, Points: true}, []string{"/gas: 0 0 0 @2", "/water: 5 5 5 @3", "/gas: 1 0 0 @4"}},
		{"a.csv", pipes, format.ReadOptions{Columns: [][]string{{"a", "b"}, {"c", "r"}}}, []string{"a,b/: 0 0 0, 5 5 0 @3, 1 0 0 @4", "c,r/: 0 1 0, 5 2 0 @3, 0 3 0 @4"}},
		{"a.csv", "7,1,2,3\n7,4,5,6\n", format.ReadOptions{Group: "1"}, []string{"7/: 1 2 3, 4 5 6 @2"}},
		{"a.csv", "x1,y1,x2,y2,x3,y3\n1,1,2,2,3,3\n4,4,,,5,5\n", format.ReadOptions{}, []string{"x1,y1/: 1 1 0, 4 4 0 @3", "x2,y2/: 2 2 0 @2", "x3,y3/: 3 3 0, 5 5 0 @3"}},
		{"a.XYZ", "2\n1 2 3 255 0 0\n4 5 6 0 0 255\n", format.ReadOptions{}, []string{"/: 1 2 3 @2", "/: 4 5 6 @3"}},
		{"a.csv", "x;y\n1.000;5\n", format.ReadOptions{Decimal: "comma"}, []string{"/: 1000 5 0 @2"}},
		{"a.csv", "name,x,y\n\xd2\xf0\xf3\xe1\xe0,1,2\n", format.ReadOptions{Points: true, Encoding: "windows-1251"}, []string{"Труба/: 1 2 0 @2"}},
		{"a.csv", "name,x,y\nT\xfcr,1,2\nCafé,3,4\n", format.ReadOptions{Points: true}, []string{"Tür/: 1 2 0 @2", "Café/: 3 4 0 @3"}},
		{"a.csv", "x (m),y (m),r (mm)\n1,2,250\n", format.ReadOptions{TubeField: "r"}, []string{"/: 1 2 0 r0.25 @2"}},
		{"a.csv", ",x,y,z,line,name,layer,source\n0,0,0,0,0,a,b,1\n1,5,5,0,1,c,b,2\n", format.ReadOptions{}, []string{"a/b: 0 0 0 @1", "c/b: 5 5 0 @2"}},
		{"a.txt", "1 1 1\n2 2 2\n999.0 999.0 999.0\n3 3 3\n999.0 999.0 999.0\n", format.ReadOptions{}, []string{"/: 1 1 1, 2 2 2 @2", "/: 3 3 3 @4"}},
		{"a.dev", "WELLNAME: A 1\n1 2 0 0\n1 2 5 5\n-999\nWELLNAME: B\n3 4 6 6\n-999\n", format.ReadOptions{}, []string{"A 1/: 1 2 0, 1 2 -5 @3", "B/: 3 4 -6 @6"}},
		{"-", "WKT,name\n\"LINESTRING (0 0,1 1)\",a\n,b\nPOINT (1 2),c\n", format.ReadOptions{}, []string{"a/: 0 0 0, 1 1 0 @2", "c/: 1 2 0 @4"}},
		{"-", "geometry\nLINESTRING (0 0, 1 1)\n", format.ReadOptions{}, []string{"/: 0 0 0, 1 1 0 @2"}},
		{"a.csv", "0101000000000000000000F03F0000000000000040\n", format.ReadOptions{}, []string{"/: 1 2 0 @1"}},
		{"a.csv", "id;a;b\n1;POINT (1 2);POINT (3 4)\n", format.ReadOptions{Columns: [][]string{{"b"}}}, []string{"/: 3 4 0 @2"}},
		{"-", "1 2 3\n4 5 6\n", format.ReadOptions{Format: "xyz"}, []string{"/: 1 2 3 @1", "/: 4 5 6 @2"}},
		{"a.csv", "x;y\n1,234;5,678\n", format.ReadOptions{}, []string{"/: 1.234 5.678 0 @2"}},
		{"a.csv", "x;y\n1.234;5,5\n", format.ReadOptions{}, []string{"/: 1234 5.5 0 @2"}},
		{"a.csv", "x;y\n1,234;5.5\n", format.ReadOptions{}, []string{"/: 1234 5.5 0 @2"}},
	} {
		formattest.Expect(t, formattest.Read(t, c.name, c.file, c.options), c.want...)
	}
}

func TestGuessesAreWarnedOf(t *testing.T) {
	for file, want := range map[string]string{
		"x,y,level\n1,2,3\n":                         "no column is named z",
		"x;y\n1,234;5\n":                             "read as a decimal mark",
		"pipe,x,y,z\nA,0,0,0\nA,1,0,0\nB,2,0,0\n":    "ReadOptions.Group",
		"TrackID,x,y,z\n1,0,0,0\n2,1,0,0\n1,2,0,0\n": "ReadOptions.Group",
		"x;y\n1.234;5\n":                             "a point before three digits",
		"0 0 0\n999 999 999\n":                       "is read as a point",
		"x,y,speed_z\n1,2,3\n":                       `Z is taken from the column "speed_z"`,
		"lat,lon\n48,16\n":                           "ReadOptions.Degrees",
		"x1,y1,x2,y2,x3,y3\n1,1,2,2,3,3\n":           "3 tracks side by side",
	} {
		if m := formattest.Read(t, "a.csv", file, format.ReadOptions{}); len(m.Warnings) != 1 || !strings.Contains(m.Warnings[0], want) {
			t.Errorf("%q: got warnings %q", file, m.Warnings)
		}
	}
}

func TestHasZFollowsTheColumns(t *testing.T) {
	for file, want := range map[string]bool{"x,y\n1,2\n": false, "x,y,z\n1,2,0\n": true} {
		if got := formattest.Read(t, "a.csv", file, format.ReadOptions{}).HasZ; got != want {
			t.Errorf("%q: got %v", file, got)
		}
	}
}

func TestSkippedIsCounted(t *testing.T) {
	m := formattest.Read(t, "a.csv", "Title\nid,x,y\n2,0,0\n#1,0,0\n3,,\nid,x,y\n", format.ReadOptions{})
	if want := map[string]int{"title rows": 1, "comment rows": 1, "rows with no coordinates": 1, "repeated headers": 1}; !maps.Equal(m.Skipped, want) {
		t.Errorf("got %v", m.Skipped)
	}
}

func TestRefusals(t *testing.T) {
	for file, want := range map[string]string{
		pipes:                               `line 1: it is not clear which of the columns "pipe", "a", "b", "c", "r", "layer" are x, y and z (see ReadOptions.Columns)`,
		"1,2,3,4\n5,6,7,8\n":                "columns 1, 2, 3, 4 are",
		"x,y,z,x\n1,2,3,4\n":                "ReadOptions.Columns",
		"x1,y1,z1,x2,y2,z2\n1,2,3,4,5,6\n":  "ReadOptions.Columns",
		"x,y,z\n1,2,3\n4,five,6\n":          `line 3: column y: "five" is not a number`,
		"x,y,z\nNaN,NaN,NaN\n4,5,6\n":       `line 2: column x: "NaN" is not a finite number`,
		"x,y\n1,2\n#DIV/0!,5\n":             `line 3: column x: "#DIV/0!" is not a number`,
		"x,y,z\n1,2,3\n4,5,\n":              `line 3: column z: a number is missing`,
		"1,2,oops\n4,5,6\n":                 `line 1: column 3: "oops" is not a number`,
		"x,y,z\n1,5,2,5,3,5\n":              "line 2: the row has 6 cells, and the table has 3 columns",
		"point id x y z\n1 2 3 4\n":         "line 2: the row has 4 cells, and the table has 5 columns",
		"x,y,z,t\n1,2,3,0\n4,5,6":           "line 3: the file ends inside a row",
		"x,y,z,n\n1,2,3,\"a\n4,5,6,b\n":     "line 2: a quote is not closed",
		"x,y\n\"1,234\",5\n":                `line 2: column x: "1,234" is ambiguous`,
		"x;y\n1.000;5\n":                    `line 2: column x: "1.000" is ambiguous`,
		"x,y,n\n1,2,\"a\n3,4,\"b\"\n":       "line 2: a quote is not closed",
		"x y z\n1 2 3 4\n":                  "line 2: the row has 4 cells",
		"WKT\nPOINT (1 2)\nPOINT (1\n":      "line 3: column WKT: ",
		"MD,INC,AZI\n0,0,0\n9,0,0\n0,0,0\n": "line 4: the measured depth falls from 9 to 0, as if another well began (see ReadOptions.Group)",
		"MD,INC,AZI\n0,0,0\n9,180,0\n":      "line 3: the well turns right round",
		"MD,INC,AZI\n0,-60,0\n":             "line 2: the inclination -60 is not",
		"x,y,z\n":                           "no row with two numbers",
	} {
		formattest.Refuse(t, "a.csv", file, format.ReadOptions{}, want)
	}
	formattest.Refuse(t, "a.csv", pipes, format.ReadOptions{Columns: abc, Group: "id"}, `no column "id"; the columns are "pipe"`)
	formattest.Refuse(t, "a.csv", pipes, format.ReadOptions{Columns: [][]string{{"a", "7"}}}, `no column "7"`)
	formattest.Refuse(t, "a.csv", pipes, format.ReadOptions{Columns: [][]string{{"a"}}}, "a point needs 2 or 3")
	formattest.Refuse(t, "a.csv", "x,y,r\n1,2,-3\n", format.ReadOptions{TubeField: "r"}, "line 2: column r: the radius -3 is negative")
}

func TestHeightsBesideDegreesBecomeMetres(t *testing.T) {
	for _, name := range []string{"altitude(feet)", "alt_ft", "Height [ft MSL]"} {
		m := formattest.Read(t, "a.csv", "lat,lon,"+name+"\n47,8,500\n47,8,600\n", format.ReadOptions{Degrees: true})
		if got := model.Summarize(m).Length; math.Abs(got-30.48) > 1e-6 || m.Warnings != nil {
			t.Errorf("%s: got the length %v, with warnings %q", name, got, m.Warnings)
		}
	}
}

// A quarter turn of 50π has the radius 100.
func TestSurveysFollowArcs(t *testing.T) {
	quarter := 50 * math.Pi
	file := fmt.Sprintf("well,Measured Depth (ft),Incl,Azimuth (rad)\nA,1000,0,0\nB,0,0,0\nA,%v,90,%v\nA,%v,90,0\nB,7,0,1\n", 1000+quarter, math.Pi/2, 1000+2*quarter)
	m := formattest.Read(t, "a.csv", file, format.ReadOptions{Group: "well"})
	var stations []geom.Vec3
	for i, p := range m.Vertices {
		if m.Marks(i)&model.Derived == 0 {
			stations = append(stations, p)
		} else if off := min(math.Abs(p.Sub(geom.Vec3{X: 100, Z: -1000}).Len()-100), math.Abs(p.Sub(geom.Vec3{X: 100, Y: 100, Z: -1100}).Len()-100)); off > 1e-9 {
			t.Errorf("vertex %d is %v off its arc", i, off)
		}
	}
	want := []geom.Vec3{{Z: -1000}, {X: 100, Z: -1100}, {X: 200, Y: 100, Z: -1100}, {}, {Z: -7}}
	if !slices.EqualFunc(stations, want, func(a, b geom.Vec3) bool { return a.Sub(b).Len() < 1e-9 }) {
		t.Errorf("got the stations %v", stations)
	}
	if got := model.Summarize(m).Length; math.Abs(got-2*quarter-7) > 0.05 || m.Unit != model.Foot || m.Curves() != 2 {
		t.Errorf("got the length %v %v, and %d curves", got, m.Unit, m.Curves())
	}
}

func TestColumnsAreTyped(t *testing.T) {
	m := formattest.Read(t, "a.csv", "pipe;x;y;zip;code;ok;r;n\nA;0,5;0;007;1;true;1,250;NA\nB;1;1;12;x;false;2;3\nA;2;0;007;1;true;1.000;NA\n", format.ReadOptions{Group: "pipe"})
	var got []string
	for _, c := range m.Columns() {
		got = append(got, fmt.Sprintf("%s %v %#v %#v", c.Name, c.Scope == model.PerRecord, c.At(0).Any(), c.At(1).Any()))
	}
	want := []string{`pipe true "A" "B"`, `zip true "007" "12"`, `code true "1" "x"`, "ok true true false", "n true <nil> 3", "r false 1.25 1000"}
	if !slices.Equal(got, want) {
		t.Errorf("got %q", got)
	}
}

func FuzzRead(f *testing.F) {
	seeds := slices.Sorted(maps.Values(spellings))
	seeds = append(seeds, "x,y,z,line,name,layer,source,r\n1,2,3,0,a,b,c,1\n", "x1,y1,x2,y2,x3,y3\n1,1,2,2,3,3\n",
		"md,inc,azi,r\n0,0,0,1\n9,30,40,2\n", "wkt,a\n\"POINT (1 2)\",b\n", "name A\n1 2 3 4\n-999\n")
	formattest.Fuzz(f, format.ReadOptions{Format: "csv", TubeField: "r"}, seeds...)
}

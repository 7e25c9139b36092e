package gcode_test

import (
	"fmt"
	"math"
	"strings"
	"testing"

	"github.com/graze/graze/curve"
	"github.com/graze/graze/format"
	"github.com/graze/graze/format/internal/formattest"
	"github.com/graze/graze/format/model"
	"github.com/graze/graze/geom"
)

// trace spells out a path as the end of each move, after "-" for travel and "="
// for work, or "~" along a curve. A "|" and a place say that the path resumes there.
func trace(m *model.Model) string {
	var words []string
	var at geom.Vec3
	add := func(mark string, p geom.Vec3) {
		round := func(x float64) float64 { return math.Round(x*1000)/1000 + 0 }
		words, at = append(words, fmt.Sprintf("%s%v,%v,%v", mark, round(p.X), round(p.Y), round(p.Z))), p
	}
	for line := range m.Lines() {
		path := m.Path(line)
		for i, p := range path.Vertices {
			switch {
			case i == 0 && p != at:
				add("|", p)
			case i == 0 || path.Derived(i):
			case path.Derived(i - 1):
				add("~", p)
			case m.Layer(line) == "travel":
				add("-", p)
			default:
				add("=", p)
			}
		}
	}
	return strings.Join(words, " ")
}

// A run is a program whose lines are parted by " / ", its trace, and the start
// of its first warning without the words about being unsure.
type run struct{ program, want, warning string }

func check(t *testing.T, runs []run) {
	t.Helper()
	for _, r := range runs {
		m := read(t, strings.ReplaceAll(r.program, " / ", "\n")+"\n")
		if got := trace(m); got != r.want {
			t.Errorf("%s\n got %s\nwant %s", r.program, got, r.want)
		}
		warning := strings.Replace(strings.Join(m.Warnings, "; "), " the path is unsure from here:", "", 1)
		if !strings.HasPrefix(warning, r.warning) || r.warning == "" && warning != "" {
			t.Errorf("%s\n got the warning %q, want %q", r.program, warning, r.warning)
		}
	}
}

func TestBlocks(t *testing.T) {
	check(t, []run{
		{"M62 P0 G1 X10 / M48 G20 / Y1 M8", "=10,0,0 =10,25.4,0", ""},
		{"G1 Y1 / G4 P1 G1 X10 / G4 X3 / G4 P1 Y2", "=0,1,0 =10,1,0 =10,2,0", ""},
		{"G1 X 1 0.5 Y- 2", "=10.5,-2,0", ""},
		{"G1 X1 / M0 Press the button / M117 G1 X9 / M92 X80 / X2", "=1,0,0 =2,0,0", ""},
		{"G1 X10 M30 / X500", "=10,0,0", ""},
		{"% / G1 X1 / % / X2", "=1,0,0", ""},
		{"G70 G1 X1 / G71 X1", "=25.4,0,0 =1,0,0", ""},
		{"G1 @10 ^90 / G91 ^90", "=0,10,0 =-10,0,0", ""},
		{"G16 G1 X10 Y90 / Y180 / G15 Y1", "=0,10,0 =-10,0,0 =-10,1,0", ""},
		{"M70 / G91 G20 G1 X1 / M72 / X30", "=25.4,0,0 =30,0,0", ""},
		{"G5.1 Q1 / G5 P10000 / G8 P1 / G187 P3 E.01 / X1 Y1", "-1,1,0", ""},
		{"T1 M6 / G0 X1 Y1 E1 / G1 Z-1", "-1,1,0 =1,1,-1", ""},
	})
}

func TestCurves(t *testing.T) {
	check(t, []run{
		{"G0 X10 / G2 X10.001 I-10", "-10,0,0 ~10.001,0,0", ""},
		{"G5.1 X10 I5 J5 / G1 Y10", "~10,0,0 =10,10,0", ""},
		{"G5.2 X1 Y1 P1 / X2 Y0 P2 / X4 Y4 / G5.3 / G0 X0", "~4,4,0 -0,4,0", ""},
		{"G1 X20. ,R4. / Y15. ,C2. / X0", "=16,0,0 ~20,4,0 =20,13,0 =18,15,0 =0,15,0", ""},
		{"G1 X20. ,R4. / G0 Z5.", "=20,0,0 -20,0,5", "line 1: a corner's R"},
	})
	for program, want := range map[string]float64{
		"G0 X10\nG2 X10.001 I-10":        10 + 20*math.Pi,
		"G1 X20 ,R4\nY15":                27 + 2*math.Pi,
		";FLAVOR:Marlin\nG2 I1 P1 E1\n":  4 * math.Pi,
		"G18 G7 G1 X4\nG3 X8 Z-2 I0 K-2": 2 + math.Pi,
	} {
		if got := model.Summarize(read(t, program)).Length; math.Abs(got/want-1) > 4e-4 {
			t.Errorf("%q is %v long, want %v", program, got, want)
		}
	}
	pieces := read(t, "G68 X0 Y0 R90\nG2 X2 I1\nG5 X4 I1 P-1 Q1").Path(0).Pieces
	if arc, ok := pieces[0].Curve.(curve.Arc); !ok || arc.Center != (geom.Vec3{Y: 1}) {
		t.Errorf("got %+v, want an arc about 0,1", pieces[0].Curve)
	}
	if bezier, ok := pieces[1].Curve.(curve.Bezier); !ok || bezier[2] != (geom.Vec3{X: -1, Y: 3}) {
		t.Errorf("got %+v", pieces[1].Curve)
	}
}

func TestExpressions(t *testing.T) {
	for text, want := range map[string]float64{
		"[1+2*3]": 7, "[-2**2]": 4, "[2**3**2]": 64, "[8/2/2]": 2, "[-7 mod 3]": 2, "[1 EQ 1.00005]": 1, "[2+[1 or 1 and 0]]": 2,
		"SIN[30]": 0.5, "atan[1]/[-1]": 135, "FIX[-1.5]": -2, "[EXISTS[#<none>]+EXISTS[#<A b>]]": 1,
		"#<ab>": 5, "-#1": -2, "##1": 3, "#[1+1]": 3, "[#7+1]": 1, "#<_metric>": 1,
	} {
		m := read(t, "#1=2 #2=[#1+3] #<ab>=5\nG1 X"+text)
		if got := m.Vertices[1].X; math.Abs(got-want) > 1e-12 {
			t.Errorf("%s is %v, want %v", text, got, want)
		}
	}
}

func TestControlFlow(t *testing.T) {
	check(t, []run{
		{"o1 if [0] / X1 / o1 elseif [1] / X2 / o1 elseif [1] / X3 / o1 else / X4 / o1 endif", "-2,0,0", ""},
		{"o<p> sub / X300 / o<p> endsub / X5", "-5,0,0", ""},
		{"#1=7 / o<P> call [2] / Y#1 Z#<_value> / M2 / o<p> sub / X#1 / o<p> endsub [#1*2]", "-2,0,0 -2,7,4", ""},
		{"o1 sub / M73 / G91 X1 / o1 endsub / o1 call / o1 call / X5", "-1,0,0 -2,0,0 -5,0,0", ""},
		{"o1 while [#1 LT 9] / #1=[#1+1] / o2 if [#1 EQ 2] / o1 continue / o2 elseif [#1 EQ 4] / o1 break / o2 endif / X#1 / o1 endwhile", "-1,0,0 -3,0,0", ""},
		{"G91 / o1 repeat [2] / #1=0 / o2 do / X1 / #1=[#1+1] / o2 while [#1 LT 2] / o1 endrepeat", "-1,0,0 -2,0,0 -3,0,0 -4,0,0", ""},
		{"O1 / M98 P2 L2 / M98 P20002 / M30 / O0002 / G91 X1 / M99", "-1,0,0 -2,0,0 -3,0,0 -4,0,0", ""},
		{"O2 / Y1 / M99 / O1 / X1 / M98 P2 / M30", "-1,0,0 -1,1,0", ""},
		{"M97 P10 / Y1 / M30 / N10 X1 / M99", "-1,0,0 -1,1,0", ""},
		{"Y1 / G65 P9 A2 X3 / M30 / O9 / X#24 Y#25 Z[#1] / M99", "-0,1,0 -3,1,2", ""},
		{"#1=0 / WHILE[#1LT3]DO1 / #1=#1+1 / IF[#1EQ2]GOTO5 / X#1 / N5 END1 / IF [#1 GT 2] THEN #2=FIX[-1.5] / Y#2", "-1,0,0 -3,0,0 -3,-1,0", ""},
		{"X1 / M99 / X2", "-1,0,0", "line 2: M99 would start the program again"},
	})
}

func TestOffsets(t *testing.T) {
	check(t, []run{
		{"X10 / G92 X0 / G92.2 / G92.3 / X5", "-10,0,0 -15,0,0", ""},
		{"G10 L2 P2 X50 / X1 / G55 X1 / G53 X3", "-1,0,0 -51,0,0 -3,0,0", ""},
		{"X4 / G10 L20 P1 X1 / X2", "-4,0,0 -5,0,0", ""},
		{"G52 X10 / X1 / G52 X0 / X1", "-11,0,0 -1,0,0", ""},
		{"G10 L2 P1 X1 R90 / X2 Y0", "-1,2,0", ""},
		{"G68 X1 Y0 R90 / X2 Y0 / G69 / X5", "-1,1,0 -5,1,0", ""},
		{"G51 X0 Y0 Z0 P2000 / X1 / G50 / G51.1 X5 / X1 / G50.1 X0 / X1", "-2,0,0 -9,0,0 -1,0,0", ""},
		{"Z9 / G28.1 / X1 Z1 / G28 X2 / G28", "-0,0,9 -1,0,1 -2,0,1 -0,0,1 -0,0,9", ""},
		{"G55 / X1", "-1,0,0", ""},
		{"Z5 / G59.1 X10", "-0,0,5 -10,0,5", "line 2: G59.1"},
	})
}

func TestNothingIsInvented(t *testing.T) {
	check(t, []run{
		{"G91 G28 Z0 / G90 X1 / Z5", "-1,0,0 -1,0,5", ""},
		{"Z5 / G91 G28 Z0 / G90 X9 / Z7 / G1 Z1", "-0,0,5 |9,0,7 =9,0,1", "line 2: G28"},
		{"Z5 / G53 Z0 / X9 Z7 / G1 Z1", "-0,0,5 |9,0,7 =9,0,1", "line 2: G53"},
		{"Z8 / G38.2 Z-30 / G92 Z0 / Z3 / G38.2 Z-30 / G10 L20 P0 Z0 / Z3", "-0,0,8 |0,0,0 -0,0,3 |0,0,0 -0,0,3", "line 2: G38.2"},
		{"X1 / X#<depth> / G91 X1 / G90 X2 / X3", "-1,0,0 |2,0,0 -3,0,0", `line 2: X depends on "#<depth>"`},
		{"G1 X1 F#<_hal[rate]>", "=1,0,0", ""},
		{"X1 / G2 X3 I#510 / G1 X4", "-1,0,0 |3,0,0 =4,0,0", "line 2: a curve"},
		{"X1 / o1 if [#5070] / #1=5 / X2 / o1 endif / X3 / X4 / X#1", "-1,0,0 |3,0,0 -4,0,0", `line 2: "if"`},
		{"X1 / M98 P9000 / X2 / X3", "-1,0,0 |2,0,0 -3,0,0", "line 2: M98"},
		{"X1 / G150 X5 / X2 / X3", "-1,0,0 |2,0,0 -3,0,0", "line 2: G150"},
		{"X1 / G12.1 / X5 / G13.1 / X2 Y0 Z0 / X3", "-1,0,0 |2,0,0 -3,0,0", "line 2: G12.1"},
		{"X1 / CYCLE81(5,0,2,-9)", "-1,0,0", `line 2: "CYCLE81"`},
		{"X1 / GOTO 7 / X2", "-1,0,0", "line 2: GOTO"},
		{"G1 X1 E1 / if a > 1 /   G1 X9 / G1 X2 / G1 X3", "=1,0,0 |2,0,0 -3,0,0", "line 2: IF"},
		{"G1 X1 E1 / G1 H1 X-300 / G92 X0 / G1 X{a} / G1 X3 / G1 X4", "=1,0,0 |3,0,0 -4,0,0", "line 2: H1"},
	})
}

func TestDrilling(t *testing.T) {
	check(t, []run{
		{"Z9 / G99 G81 X1 Z-5 R2 / G98 X2 / G80 X3", "-0,0,9 -1,0,9 -1,0,2 =1,0,-5 -1,0,2 -2,0,9 -2,0,2 =2,0,-5 -2,0,9 -3,0,9", ""},
		{"Z5 / G91 G98 G81 X1 Z-5 R-3 L2", "-0,0,5 -1,0,5 -1,0,2 =1,0,-3 -1,0,5 -2,0,5 -2,0,2 =2,0,-3 -2,0,5", ""},
		{"G83 Z-2 R1 Q2", "-0,0,1 =0,0,-1 -0,0,1 -0,0,-0.746 =0,0,-2 -0,0,1", ""},
		{"O1 / Z5 / G84 Z-2 R1 K0 / X1", "-0,0,5 -1,0,5 -1,0,1 =1,0,-2 =1,0,5", ""},
		{"Y1 / G33.1 X1 Z-3 K1", "-0,1,0 -1,1,0 =1,1,-3 =1,1,0", ""},
	})
}

func TestLathes(t *testing.T) {
	check(t, []run{
		{"G7 X24 / G1 X16 / G8 X9", "-12,0,0 =8,0,0 =9,0,0", ""},
		{"G18 X4 Z3 / G33 Z-14 K1.25", "-4,0,3 =4,0,-14", ""},
		{"G18 X6 Z2 / G76 P1 Z-12 I-3 J.4 K.7 E.5 L2", "-6,0,2 -6.3,0,2 -2.6,0,2 =2.6,0,-11.5 =3.3,0,-12 -6.3,0,-12 -6,0,2 -2.3,0,2 =2.3,0,-11.5 =3,0,-12 -6,0,-12", ""},
		{"X22 Z4 / G92 X20 Z-18 F1.5 / X18 / G0 Z30", "-11,0,4 -10,0,4 =10,0,-18 -11,0,-18 -11,0,4 -9,0,4 =9,0,-18 -11,0,-18 -11,0,4 -11,0,30", ""},
		{"X22 Z4 / G90 U-4 Z-9 R-1 F.2 / G94 X0 Z0", "-11,0,4 -8,0,4 =9,0,-9 =11,0,-9 -11,0,4 -11,0,0 =0,0,0 =0,0,4 -11,0,4", ""},
		{"T0101 / G50 X20 Z5 / G1 W-5 C1 / U4", "|10,0,5 =10,0,1 =11,0,0 =12,0,0", ""},
		{"T0101 / X20 Z2 / G71 U1 R1 / G71 P1 Q2 U2 W1 / N1 G0 X8 / N2 G1 Z-9 / G70 P1 Q2 / G0 Z9",
			"-10,0,2 -5,0,2 =5,0,-8 -10,0,2 -4,0,2 =4,0,-9 -10,0,2 -10,0,9", "line 4: G71"},
		{"X20 Z2 / G76 P010060 Q50 R.02 / G76 X16 Z-9 P900 Q200 F1.5", "-10,0,2 -8,0,2 =8,0,-9 -10,0,-9 -10,0,2", "line 3: G76"},
		{"T0202 / Z2 / G83 Z-9 R-1 / G80 / G74 Z-12 Q500", "-0,0,2 =0,0,-9 -0,0,2 =0,0,-12 -0,0,2", ""},
	})
}

func TestPrinters(t *testing.T) {
	check(t, []run{
		{"G1 X80 / G92 X70 / G28 X0 / G1 X15 E1", "-80,0,0 |0,0,0 =15,0,0", ""},
		{"G28 W / G80 X90 Y70 W40 H30 / G29 A X5 / T0 S / G1 X50 E8 F", "=50,0,0", ""},
		{"; generated by Slic3r / G92 A0 / G1 X4 / G1 X24 A.9", "-4,0,0 =24,0,0", ""},
		{";FLAVOR:Marlin / M83 / G1 X1 E5 / G90 / G1 X2 E4", "=1,0,0 -2,0,0", ""},
		{";FLAVOR:Marlin / PRINT_START / M83 / G1 X1 E5 / G90 / G1 X2 E4", "=1,0,0 =2,0,0", ""},
		{";FLAVOR:RepRap / G1 X1 E5 / G91 / G1 X1 E4", "=1,0,0 -2,0,0", ""},
		{"G1 X1 E1 / SAVE_GCODE_STATE NAME=a / G91 / G1 Z5 / restore_gcode_state name=A MOVE=1 / G1 X3 E2", "=1,0,0 -1,0,5 -1,0,0 =3,0,0", ""},
		{"SET_GCODE_OFFSET X=10 / G1 X1 E1 / M206 X-20 / G1 X1 E2", "=11,0,0 =21,0,0", ""},
		{"G1 X1 E1 / G60 / G1 X9 Y9 / G61 X", "=1,0,0 -9,9,0 -1,9,0", ""},
		{"G91 / M808 L2 / G1 X1 E1 / M808 / M30 old.gco / G1 X1", "=1,0,0 =2,0,0 -3,0,0", ""},
	})
}

func TestLasers(t *testing.T) {
	check(t, []run{
		{"M4 / G1 X3 S400 / X4 S0 / X5 S400 / M5 / X6", "=3,0,0 -4,0,0 =5,0,0 -6,0,0", ""},
		{"G1 X3 S.2:0:.9", "=1,0,0 -2,0,0 =3,0,0", ""},
		{"; LightBurn / M106 S9 / G1 X1 / M107 / G1 X2", "=1,0,0 -2,0,0", ""},
		{"M3 S900 / G1 Z-1 / M5 / G1 X2", "=0,0,-1 =2,0,-1", ""}, // a mill, since it plunges
	})
}

func TestDialectOption(t *testing.T) {
	const program = "M3 S0\nG1 X1 E1\nX2 S5\n"
	for dialect, want := range map[string]string{"mill": "=1,0,0 =2,0,0", "LASER": "-1,0,0 =2,0,0", "printer": "=1,0,0 -2,0,0"} {
		if got := trace(formattest.Read(t, "a.nc", program, format.ReadOptions{Dialect: dialect})); got != want {
			t.Errorf("as a %s: got %s, want %s", dialect, got, want)
		}
	}
	formattest.Refuse(t, "a.nc", program, format.ReadOptions{Dialect: "loom"}, `there is no dialect "loom"`)
}

// values returns a column's value for each segment.
func values(m *model.Model, name string) (list []model.Value) {
	for _, c := range m.Columns() {
		for line := 0; line < m.Lines() && c.Name == name; line++ {
			for segment := range len(m.Line(line)) - 1 {
				list = append(list, m.Value(c, line, segment, 0.5))
			}
		}
	}
	return list
}

func TestColumns(t *testing.T) {
	for _, c := range []struct{ program, column, want string }{
		{"G20 G1 X1 F10 / G0 X2 / G21 G93 G1 X0 F2 / S100 G95 X1 F.5", "feed", "[254  101.6 50]"},
		{"T2 / X1 / M6 / X2", "tool", "[0 2]"},
		{"T0303 / G96 X1", "tool", "[3]"},
		{"M4 S9 / G0 X1 / G1 X2 / X3 S0", "power", "[0 9 0]"},
		{"G1 X1 E2 / G1 X2 E1.5 / G1 X3", "extrusion", "[2 -0.5 0]"},
		{"G1 X1 E1 / ;TYPE:Skirt / G1 X2 E2 / G1 X3", "feature", "[ Skirt ]"},
		{"G1 Z1 X1 E1 / ;LAYER:0 / G1 X2 E2 / ;LAYER_COUNT:2 / ;LAYER:1 / G1 X3", "level", "[0 0 1]"},
		// A priming line, two levels with a hop, and a second object.
		{"M83 / G1 Z.3 / X1 E1 / Z.2 / X2 E1 / Z.9 / Z.2 / X3 E1 / Z.4 / X4 E1 / Z.2 / X5 E1", "level", "[0 0 0 0 0 0 0 0 1 1 0]"},
		// A vase: two flat levels, and two turns of a spiral.
		{"M83 / G1 Z.3 / X1 E1 / Z.5 / X0 E1 / X1 Z.6 E1 / X0 Z.7 E1 / X1 Z.8 E1 / X0 Z.9 E1", "level", "[0 0 0 1 2 2 3 3]"},
	} {
		m := read(t, strings.ReplaceAll(c.program, " / ", "\n"))
		if got := fmt.Sprint(values(m, c.column)); got != c.want || m.Unit != model.Millimetre {
			t.Errorf("%s: %s is %s, want %s; the unit is %v", c.program, c.column, got, c.want, m.Unit)
		}
	}
	sum := 0.0
	for _, v := range values(read(t, "G2 X9 I4.5 E3"), "extrusion") {
		x, _ := v.Float()
		sum += x
	}
	if math.Abs(sum-3) > 1e-12 {
		t.Errorf("the segments of an arc push out %v, want 3", sum)
	}
}

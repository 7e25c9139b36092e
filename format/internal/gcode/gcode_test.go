package gcode_test

import (
	"bytes"
	"fmt"
	"maps"
	"math"
	"math/rand/v2"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/graze/graze/format"
	"github.com/graze/graze/format/internal/formattest"
	"github.com/graze/graze/format/model"
	"github.com/graze/graze/geom"
)

func read(t *testing.T, program string) *model.Model {
	t.Helper()
	return formattest.Read(t, "part.gcode", program, format.ReadOptions{})
}

func TestMoves(t *testing.T) {
	for name, c := range map[string]struct{ program, want string }{
		"layers of a mill": {"%\nO12 (PART)\nG0 X1\nG1 Y2\nZ-1\nG0 Z0\nM30\n%\n", "/travel: 0 0 0, 1 0 0 @3\n/cut: 1 0 0, 1 2 0 @4, 1 2 -1 @5\n/travel: 1 2 -1, 1 2 0 @6"},
		"spellings":        {"n1g01x1.y+.5\r\n/N2 G 1 X 2 (X9 (Y9) Z9) *71\rM8\u00a0x3;X9", "/cut: 0 0 0, 1 0.5 0 @1, 2 0.5 0 @2, 3 0.5 0 @3"},
		"relative inches":  {"G1 X1 G20 G91\nX1\nG21 G90 X1", "/cut: 0 0 0, 25.4 0 0 @1, 50.8 0 0 @2, 1 0 0 @3"},
		"G92":              {"G1 X5 Y5\nG92 X1\nX2\nG92\nY1\nG92.1\nX0", "/cut: 0 0 0, 5 5 0 @1, 6 5 0 @3, 6 6 0 @5, 0 6 0 @7"},
		"not moves":        {"G1 X1\nM203 X500\nM117 G1 X5\nG4 X2\nG28 Y\nG53 G0 Z9\nG43 H1 Z2", "/cut: 0 0 0, 1 0 0 @1\n/travel: 1 0 0, 1 0 2 @7"},
		"absolute E":       {"G0 X1\nG1 X2\nG1 X3 E1\nG1 X4 E1\nG1 X5 E.5\nG92 E0\nG0 X6 E.2", "/travel: 0 0 0, 1 0 0 @1, 2 0 0 @2\n/extrude: 2 0 0, 3 0 0 @3\n/travel: 3 0 0, 4 0 0 @4, 5 0 0 @5\n/extrude: 5 0 0, 6 0 0 @7"},
		"relative E":       {"M83\nG90\nG1X1E2\nG1X2E1:0\nG1X3E-1\nM82\nG1X4E1", "/extrude: 0 0 0, 1 0 0 @3, 2 0 0 @4\n/travel: 2 0 0, 3 0 0 @5, 4 0 0 @7"},
		"features":         {";TYPE:Skirt\nG1 X1 E1\n; FEATURE: Outer wall\nG1 X2 E2", "Skirt/extrude: 0 0 0, 1 0 0 @2\nOuter wall/extrude: 1 0 0, 2 0 0 @4"},
		"exponents":        {"G1 X1e-2 Y1.5E-01\ng1x2e-2", "/cut: 0 0 0, 0.01 0.15 0 @1, 2 0.15 0 @2"},
		"laser":            {"X1\nM3 I S0\nG1 X2 S255", "/travel: 0 0 0, 1 0 0 @1\n/cut: 1 0 0, 2 0 0 @3"},
	} {
		t.Run(name, func(t *testing.T) { formattest.Expect(t, read(t, c.program), c.want) })
	}
}

func TestArcs(t *testing.T) {
	const pi = math.Pi
	type v = [3]float64
	for program, want := range map[string]struct {
		length    float64
		low, high v
	}{
		"G2 X2 I1":                     {pi, v{}, v{2, 1, 0}},
		"G3 X2 I1":                     {pi, v{0, -1, 0}, v{2, 0, 0}},
		"G18 G2 X2 I1":                 {pi, v{0, 0, -1}, v{2, 0, 0}},
		"G19 G2 Y2 J1":                 {pi, v{}, v{0, 2, 1}},
		"G2 X1 Y1 R1":                  {pi / 2, v{}, v{1, 1, 0}},
		"G2 X1 Y1 R-1":                 {3 * pi / 2, v{-1, 0, 0}, v{1, 2, 0}},
		"G3 X1 Y1 R-1":                 {3 * pi / 2, v{0, -1, 0}, v{2, 1, 0}},
		"G20 G2 X2 R.9999":             {25.4 * pi, v{}, v{50.8, 25.4, 0}},
		"G2 I3 J4":                     {10 * pi, v{-2, -1, 0}, v{8, 9, 0}},
		"G3 Z8 I1 P3":                  {math.Hypot(6*pi, 8), v{0, -1, 0}, v{2, 1, 8}},
		"G92 X10\nG90.1 G2 X12 I11":    {pi, v{}, v{2, 1, 0}},
		"G91 G2 X2 I1\nX2 I1\nF100":    {2 * pi, v{}, v{4, 1, 0}},
		"G5 X4 I0 J4 P0 Q4\nG5 X8 Q-4": {16, v{0, -3, 0}, v{8, 3, 0}},
	} {
		s := model.Summarize(read(t, program))
		off := func(got geom.Vec3, want v) float64 {
			return got.Sub(geom.Vec3{X: want[0], Y: want[1], Z: want[2]}).Len()
		}
		if math.Abs(s.Length/want.length-1) > 4e-4 || off(s.Min, want.low)+off(s.Max, want.high) > 1e-9 || s.Lines != 1 {
			t.Errorf("%q gives %+v, want %v", program, s, want)
		}
	}
}

func TestWhatIsLeftOutIsCounted(t *testing.T) {
	m := read(t, "o1 sub\nX7\no1 endsub\nG28\nG42 G1 X1\nG1 X1\nG1 X2 A90\nG2 X9 I1\nM98 P1\nG38.2 Z-5\nG1 X3\nMSG(hello)\nG123")
	want := map[string]int{
		"subprograms that are never called": 1, "G28": 1, "G42": 1, "moves that go nowhere": 1, "words for axes other than X, Y and Z": 1,
		"calls to other files": 1, "G38.2": 1, "moves from or to an unknown place": 1, "MSG": 1, "G123": 1,
	}
	if !maps.Equal(m.Skipped, want) {
		t.Errorf("got %v, want %v", m.Skipped, want)
	}
	if len(m.Warnings) != 6 || !strings.Contains(m.Warnings[2], "line 8: an arc's end is not on its circle") {
		t.Errorf("got warnings %q", m.Warnings)
	}
	if m := read(t, "G1 X1\nM30\nX2\n(end)\nX3"); m.Skipped["moves after the program's end"] != 2 {
		t.Errorf("got %v", m.Skipped)
	}
}

func TestRefusals(t *testing.T) {
	for program, want := range map[string]string{
		"GCDE\x01\x00\x00\x00":                   "binary G-code",
		"G1 X1\nG1 X":                            `line 2: the word "X" has no valid number`,
		"G1 X1.2.3":                              `"X1.2.3" has no valid number`,
		"G1 Xnan":                                `"Xnan" has no valid number`,
		"G1 X1,5":                                "decimals need a point",
		"G1 X1 G1 X2":                            "two X words",
		"G18 G2 X1 J1":                           "plane of G18 needs I, K or R",
		"G2 X0 R1":                               "a full circle needs",
		"G2 X1 I0":                               "no radius",
		"G2 I1 P999999999":                       "expands over the limit",
		"; generated by Slic3r\nG1 X1\nG1 X2 Y1": "line 3: the file ends in the middle of a move",
		"%\nG1 X1\nX12.":                         "line 3: the file ends in the middle of a move",
		"G1 X[1/0]":                              `the result of "/" is not a finite number`,
		"G1 X[1+2":                               `"]" is missing`,
		"G1 X" + strings.Repeat("[", 999):        "nested deeper",
		"o1 if [0]\nG1 X1":                       `line 1: the "if" of "1" has no "endif"`,
		"o1 endwhile":                            "is in no loop",
		"o1 callsub":                             `"sub" has no valid number`,
		"o<a> callsub":                           `"sub" is not a G-code word`,
		"o1 sub\no1 call\no1 endsub\no1 call":    "line 2: the calls may never end",
		"G38.2 X1\nG1 Y1":                        "line 1: the path is unsure from here: G38.2",
		strings.Repeat("G2 I1 P9000\n", 9):       "line 7: the file expands over the limit",
	} {
		formattest.Refuse(t, "part.gcode", program, format.ReadOptions{}, want)
	}
}

func TestEndlessProgramsAreRefused(t *testing.T) {
	for _, program := range []string{
		"o1 while [1]\no1 endwhile", "o1 do\nG91 G1 X1\no1 while [1]", "o1 repeat [10**15]\no1 endrepeat",
		"N1 G1 X1\nGOTO 1", "DO1\nEND1", "N1 G1 X1\nM99 P1", "M83\nM808 L0\nG1 X1 E1\nM808",
		"M98 P1 L99999999999\nM30\nO1\nM99", "G83 Z-1 R0 Q0.000000000000000001", "G81 X1 Z0 R0 L99999999999",
		"G18 G76 P1 Z-9 I-1 J0.1 K1 R999",
	} {
		formattest.Refuse(t, "part.nc", program+"\n", format.ReadOptions{MaxExpansion: 10_000}, "expands over the limit of 10000 vertices")
	}
}

// Past a size, the rest of the program is charged for in a rehearsal, and must not be charged again.
func TestRehearsalChargesOnce(t *testing.T) {
	program := strings.Repeat("G2 I-9999\n", 200)
	vertices := len(read(t, program).Vertices)
	formattest.Read(t, "part.nc", program, format.ReadOptions{MaxExpansion: vertices * 101 / 100})
	formattest.Refuse(t, "part.nc", program, format.ReadOptions{MaxExpansion: vertices * 99 / 100}, "part.nc: line 19")
}

func TestKnownByContent(t *testing.T) {
	thumbnail := "; generated by PrusaSlicer\n" + strings.Repeat("; iVBORw0KGgo\n", 6000)
	for _, program := range []string{"g1x1y2\n", "START_PRINT\nM104 S200\nG28\nG1 F300 X1\n", thumbnail + "G1 X1\n"} {
		if m := formattest.Read(t, "-", program, format.ReadOptions{}); m.Format != "gcode" {
			t.Errorf("%.40q is read as %s", program, m.Format)
		}
	}
}

func FuzzRead(f *testing.F) {
	formattest.Fuzz(f, format.ReadOptions{Format: "gcode", MaxExpansion: 20_000},
		"%\nN1 G20 G91 G1 X1 Y.5 (a) *3\nG18 G2 X1 Z1 R-1\nG92 X0\nG90.1 G17 G3 I1 J2 Z1 P2\nG81 X1\nG5 X1 I1 P1 Q1\nM30\n%",
		";TYPE:Wall\nSTART X=1\nM83\nG1 X1e-3 E1:2\nG1 Y#1\nG28 X\nSAVE_GCODE_STATE\nRESTORE_GCODE_STATE MOVE=1\nM808 L2\nG60\nG61 X\nM808\n",
		"o<a> sub\no1 if [#1 GT 1]\nG1 X[SIN[#1]*2] @1\no1 else\no<a> return [1]\no1 endif\no<a> endsub\no2 repeat [2]\no<a> call [#<_x>]\no2 endrepeat\n",
		"O1\nG68 X0 Y0 R9\nG51 P2\nG65 P2 A1\nG1 X9 ,R1\nY9\nM30\nO2\nWHILE [#1 LT 3] DO1\n#1=#1+1\nIF [#1 EQ 2] GOTO 5\nG83 X#1 Z-2 R1 Q1 K2\nN5 END1\nM99\n",
		"T0101\nG50 X9 Z9\nG71 P1 Q2 U1 W1\nN1 G1 U-2 C1\nN2 W-3\nG92 X1 Z1 F1\nG76 X1 Z1\n",
		"G7 G76 P1 Z-9 I-1 J.3 K1 E1 L3\nG17 G5.2 X1 Y1 P2\nX2 Y0\nG5.3\nG10 L2 P1 X1 R3\nG38.2 Z1\nG92 Z0\nM4 G1 X1 S1:2\n")
}

// BenchmarkRead reports the time as a multiple of what strconv.ParseFloat needs
// for the numbers alone, and the time and memory per segment.
func BenchmarkRead(b *testing.B) {
	for _, segments := range []int{1_000_000, 10_000_000} {
		b.Run(strconv.Itoa(segments), func(b *testing.B) {
			r := rand.New(rand.NewPCG(1, 1))
			var moves []byte
			for i := range 100_000 {
				moves = fmt.Appendf(moves, "G1 X%.3f Y%.3f", 200*r.Float64(), 200*r.Float64())
				if i%20 > 0 {
					moves = fmt.Appendf(moves, " E%.5f", r.Float64())
				}
				moves = append(moves, '\n')
			}
			var numbers []string
			for word := range strings.FieldsSeq(string(moves)) {
				if word[0] != 'G' {
					numbers = append(numbers, word[1:])
				}
			}
			program := append([]byte("M83\n"), bytes.Repeat(moves, segments/100_000)...)
			var peer time.Duration
			b.ReportAllocs()
			for b.Loop() {
				if _, err := format.Read(b.Context(), bytes.NewReader(program), "part.gcode", format.ReadOptions{}); err != nil {
					b.Fatal(err)
				}
				b.StopTimer()
				start := time.Now()
				for range segments / 100_000 {
					for _, number := range numbers {
						_, _ = strconv.ParseFloat(number, 64)
					}
				}
				peer += time.Since(start)
				b.StartTimer()
			}
			b.ReportMetric(float64(b.Elapsed())/float64(peer), "xParseFloat")
			b.ReportMetric(float64(b.Elapsed())/float64(b.N*segments), "ns/segment")
		})
	}
}

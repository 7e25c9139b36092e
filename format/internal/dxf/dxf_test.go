package dxf_test

import (
	"encoding/binary"
	"fmt"
	"maps"
	"math"
	"strconv"
	"strings"
	"testing"

	"github.com/graze/graze/format"
	"github.com/graze/graze/format/internal/formattest"
	"github.com/graze/graze/format/model"
	"github.com/graze/graze/geom"
)

// Files are written here as groups "code=value", and a bare word is a code 0.
func eachGroup(groups string, visit func(code int, value string)) {
	for group := range strings.FieldsSeq(groups) {
		if code, value, ok := strings.Cut(group, "="); ok {
			n, _ := strconv.Atoi(code)
			visit(n, value)
		} else {
			visit(0, group)
		}
	}
}

func asText(groups string) string {
	var text strings.Builder
	eachGroup(groups, func(code int, value string) { fmt.Fprintf(&text, "%3d\r\n%s\r\n", code, value) })
	return text.String()
}

func asBinary(groups string, narrow bool) string {
	data, order := []byte("AutoCAD Binary DXF\r\n\x1a\x00"), binary.LittleEndian
	eachGroup(groups, func(code int, value string) {
		switch {
		case !narrow:
			data = order.AppendUint16(data, uint16(code))
		case code < 255:
			data = append(data, byte(code))
		default:
			data = order.AppendUint16(append(data, 255), uint16(code))
		}
		switch x, _ := strconv.ParseFloat(value, 64); {
		case code < 10:
			data = append(append(data, value...), 0)
		case code == 1004:
			data = append(append(data, byte(len(value))), value...)
		case code >= 60 && code < 80:
			data = order.AppendUint16(data, uint16(int16(x)))
		default:
			data = order.AppendUint64(data, math.Float64bits(x))
		}
	})
	return string(data)
}

func file(blocks, entities string) string {
	return "SECTION 2=BLOCKS " + blocks + " ENDSEC SECTION 2=ENTITIES " + entities + " ENDSEC EOF"
}

func read(t *testing.T, groups string) *model.Model {
	t.Helper()
	return formattest.Read(t, "-", asText(groups), format.ReadOptions{})
}

const blocks = `BLOCK 2=Stick 10=1 LINE 8=0 10=1 11=2 ENDBLK
	BLOCK 2=Pair INSERT 2=STICK 8=own POINT 20=1 ENDBLK
	BLOCK 2=Ring CIRCLE 40=1 ENDBLK`

func TestEntities(t *testing.T) {
	for entities, want := range map[string]string{
		"LINE 5=2F 8=walls 10=1 20=2 30=3 11=4 21=5 31=6 230=-1":                                                      "LINE/walls: 1 2 3, 4 5 6 @2F",
		"LWPOLYLINE 5=A 70=1 38=2 10=1 20=0 10=2 20=1 230=-1":                                                         "LWPOLYLINE/0: -1 0 -2, -2 1 -2 @A, -1 0 -2 @A",
		"POLYLINE 5=A 30=5 210=1 230=0 VERTEX 10=1 20=2 VERTEX 70=16 10=9 VERTEX 10=3 SEQEND":                         "POLYLINE/0: 5 1 2, 5 3 0 @A",
		"POLYLINE 5=A 70=8 VERTEX 30=1 42=1 VERTEX 10=1 30=2 SEQEND":                                                  "POLYLINE/0: 0 0 1, 1 0 2 @A",
		"SPLINE 5=A 71=1 10=0 10=1 20=1 10=2":                                                                         "SPLINE/0: 0 0 0, 1 1 0 @A, 2 0 0 @A",
		"3DFACE 5=A 11=1 22=1 23=1":                                                                                   "3DFACE/0 @A: [0 0 0, 1 0 0, 0 1 0]",
		"3DFACE 5=A 10=4 11=1 21=1 22=4 13=0":                                                                         "3DFACE/0 @A: [4 0 0, 1 1 0, 0 0 0] [1 1 0, 0 4 0, 0 0 0]",
		"POLYLINE 5=A 70=64 VERTEX 70=192 VERTEX 70=192 10=1 VERTEX 70=192 30=1 VERTEX 70=128 71=1 72=-3 73=2 SEQEND": "POLYLINE/0 @A: [0 0 0, 0 0 1, 1 0 0]",
		"INSERT 5=A 2=pair 8=top 10=10 41=-2 43=0 50=90":                                                              "pair/own: 10 0 0, 10 -2 0 @A\npair/top: 9 0 0 @A",
		"INSERT 5=A 2=Stick 41=2 50=90 70=2 44=5 71=9":                                                                "Stick/0: 0 0 0, 0 2 0 @A\nStick/0: 0 5 0, 0 7 0 @A",
		"INSERT 5=A 2=Stick 10=1 20=1 30=1 71=2 45=3 230=-1":                                                          "Stick/0: -1 1 -1, -2 1 -1 @A\nStick/0: -1 4 -1, -2 4 -1 @A",
	} {
		formattest.Expect(t, read(t, file(blocks, entities)), want)
		for _, narrow := range []bool{false, true} {
			formattest.Expect(t, formattest.Read(t, "-", asBinary(file(blocks, entities+" 1004=data 1040=1"), narrow), format.ReadOptions{}), want)
		}
	}
}

func TestCurves(t *testing.T) {
	const pi = math.Pi
	for entities, want := range map[string][5]float64{ // length, then the box in X and Y
		"CIRCLE 10=1 40=2":                                     {4 * pi, -1, -2, 3, 2},
		"ARC 40=1 50=270 51=90":                                {pi, 0, -1, 1, 1},
		"ARC 10=5 40=1 50=-90 51=90 230=-1":                    {pi, -6, -1, -5, 1},
		"ELLIPSE 21=2 40=0.5 41=0 42=6.2832":                   {9.688448, -1, -2, 1, 2},
		"ELLIPSE 11=2 40=0.5 42=3.141592653589793 230=-1":      {4.844224, -2, -1, 2, 0},
		"INSERT 2=Ring 41=2000 42=1000 50=45":                  {9688.448, -1581.13883, -1581.13883, 1581.13883, 1581.13883},
		"LWPOLYLINE 10=0 42=1 10=2":                            {pi, 0, -1, 2, 0},
		"LWPOLYLINE 70=1 10=1 20=1 10=0 42=-2.414213562373095": {1.5*pi + math.Sqrt2, -1, 0, 1, 2},
		"SPLINE 71=2 40=0 40=0 40=0 40=1 40=1 40=1 10=1 41=1 10=1 20=1 41=0.7071067811865476 10=0 20=1 41=1": {pi / 2, 0, 0, 1, 1},
		"SPLINE 70=1 11=1 11=0 21=1 11=-1 11=0 21=-1":                                                        {6.195472, -1, -1, 1, 1},
		"SPLINE 11=0 11=4 12=0 22=1 13=0 23=-1":                                                              {4.885102, 0, 0, 4, 1},
		"SPLINE 11=0 11=1 21=1 11=2":                                                                         {2.914479, 0, 0, 2, 1},
	} {
		s := model.Summarize(read(t, file(blocks, entities)))
		off := s.Min.Sub(geom.Vec3{X: want[1], Y: want[2]}).Len() + s.Max.Sub(geom.Vec3{X: want[3], Y: want[4]}).Len()
		if math.Abs(s.Length/want[0]-1) > 1e-4 || off > 1e-8*want[0] {
			t.Errorf("%s gives %+v, want %v", entities, s, want)
		}
	}
}

func TestBlocksMayComeLast(t *testing.T) {
	m := read(t, "999=note SECTION 2=ENTITIES POINT INSERT 2=Stick POINT 10=7 ENDSEC SECTION 2=BLOCKS "+blocks+" ENDSEC EOF")
	formattest.Expect(t, m, "POINT/0: 0 0 0 @7", "Stick/0: 0 0 0, 1 0 0 @9", "POINT/0: 7 0 0 @13")
}

func TestNames(t *testing.T) {
	for _, c := range [][4]string{
		{"AC1009", "ansi_1251", "\xd1\xf2\xe5\xed\xe0", "Стена"},
		{"AC1015", "ANSI_932", "\x95\xc7", "壁"},
		{"AC1015", "ANSI_936", "\xc7\xbd", "墙"},
		{"AC1009", "DOS850", "T\x81r", "Tür"},
		{"AC1009", "unknown", "T\xfcr", "Tür"},
		{"AC1018", "ANSI_1252", `T\U+00FCr\M+195C7\U+D83D\U+DE00`, "Tür壁😀"},
		{"AC1032", "ANSI_936", "墙", "墙"},
	} {
		m := read(t, fmt.Sprintf("SECTION 2=HEADER 9=$ACADVER 1=%s 9=$DWGCODEPAGE 3=%s ENDSEC ", c[0], c[1])+file("", "POINT 8="+c[2]))
		if m.Layer(0) != c[3] {
			t.Errorf("%q gives %q", c, m.Layer(0))
		}
	}
}

func TestWhatIsLeftOutIsCounted(t *testing.T) {
	m := read(t, file("BLOCK 2=Label TEXT 10=x ENDBLK BLOCK 2=Other 70=4 ENDBLK",
		`POINT POINT 67=1 POINT 60=1 INSERT 2=Label 70=3 44=1 ATTRIB SEQEND INSERT 2=Gone INSERT 2=Other
		SPLINE 10=0 10=1 CIRCLE POLYLINE 70=16 VERTEX SEQEND`))
	want := map[string]int{
		"paper space entities": 1, "invisible entities": 1, "TEXT": 3, "ATTRIB": 1, "inserts of missing blocks": 1,
		"external references": 1, "invalid SPLINE": 1, "invalid CIRCLE": 1, "POLYLINE mesh": 1,
	}
	if !maps.Equal(m.Skipped, want) || m.Lines() != 1 || len(m.Warnings) != 3 {
		t.Errorf("got %d lines, skipped %v, warnings %q", m.Lines(), m.Skipped, m.Warnings)
	}
}

// nest returns blocks B0 to Bn, of which each holds copies of the next.
func nest(n, copies int) (blocks string) {
	for i := range n {
		blocks += fmt.Sprintf(" BLOCK 2=B%d%s ENDBLK", i, strings.Repeat(fmt.Sprintf(" INSERT 2=B%d", i+1), copies))
	}
	return blocks + fmt.Sprintf(" BLOCK 2=B%d ENDBLK", n)
}

func TestRefusals(t *testing.T) {
	for content, want := range map[string]string{
		"AC1032\x00\x00":                                                      "DWG",
		asText("SECTION 2=HEADER EOF"):                                        "no lines",
		"0\nSECTION\nx\n":                                                     `line 3: "x" is not a group code`,
		asText(file("", "POINT 10=1,5")):                                      `line 14: "1,5" is not a number`,
		asBinary(file("", "POINT 10=NaN"), false):                             "not a finite number",
		asText(file("BLOCK 2=A INSERT 2=a ENDBLK", "INSERT 2=A")):             `block "a" contains itself`,
		asText(file(nest(60, 2), "INSERT 2=B0")):                              "expands over the limit",
		asText(file(blocks, "INSERT 2=Ring 70=999 71=999 44=1 45=1")):         "expands over the limit",
		asText(file(nest(300, 1), "INSERT 2=B0")):                             "nested deeper",
		asText(file(nest(300, 1), "INSERT 2=B200 INSERT 2=B100 INSERT 2=B0")): "nested deeper",
	} {
		formattest.Refuse(t, "a.dxf", content, format.ReadOptions{}, want)
	}
}

var sample = file(blocks, `INSERT 2=Pair 70=2 44=1 LWPOLYLINE 10=0 42=1 10=2 ELLIPSE 11=1 40=.5 SPLINE 11=0 11=1 21=1 11=2
	SPLINE 71=1 10=0 10=1 40=0 40=0 40=1 40=1 POLYLINE 70=64 VERTEX 70=192 VERTEX 70=128 71=1 72=1 73=1 SEQEND 3DFACE 8=\U+0041`)

func TestTruncation(t *testing.T) {
	for _, content := range []string{asText(sample), asBinary(sample, false), asBinary(sample, true)} {
		formattest.Truncate(t, "a.dxf", content, strings.LastIndex(content, "ENDSEC")+len("ENDSE"))
	}
	if m := read(t, strings.TrimSuffix(sample, "EOF")); len(m.Warnings) != 1 {
		t.Errorf("without EOF, got warnings %q", m.Warnings)
	}
}

func FuzzRead(f *testing.F) {
	formattest.Fuzz(f, format.ReadOptions{Format: "dxf"}, asText(sample), asBinary(sample, false), asBinary(sample, true))
}

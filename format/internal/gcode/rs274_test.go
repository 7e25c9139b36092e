package gcode_test

import (
	"bytes"
	"context"
	"fmt"
	"io/fs"
	"math"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/graze/graze/format"
	"github.com/graze/graze/format/model"
	"github.com/graze/graze/geom"
)

// These tests compare with rs274, LinuxCNC's own interpreter, from Debian's
// linuxcnc-uspace. They run when GRAZE_RS274 is set.

// A move is what both interpreters can say of one motion.
type move struct {
	from, to geom.Vec3
	length   float64 // NaN where rs274 does not say
	rapid    bool
}

func (a move) matches(b move) bool {
	const slack = 0.005 // rs274 prints four decimals of an inch
	return a.rapid == b.rapid && !(a.from.Sub(b.from).Len() > slack) && !(a.to.Sub(b.to).Len() > slack) &&
		!(math.Abs(a.length-b.length) > 10*slack+1e-3*a.length)
}

// withoutSpecks drops the moves that are too short for rs274 to print reliably.
func withoutSpecks(moves []move) []move {
	return slices.DeleteFunc(moves, func(m move) bool { return m.length < 1e-9 })
}

var (
	canonPattern = regexp.MustCompile(`(?m)N\S+ +([A-Z0-9_]+)\((.*)\)$`)
	lathePattern = regexp.MustCompile(`(?i)G(76|7|96)\b`)
	// On its own, rs274 has no pins, no user's M codes and one spindle.
	halPattern      = regexp.MustCompile(`#<_hal\[.*?\]>`)
	userCodePattern = regexp.MustCompile(`(?im)^\s*M[1-9]\d\d\b.*| \$-?\d`)
)

// reference returns rs274's moves, with no tool offsets, or its complaint.
func reference(t *testing.T, program []byte) ([]move, error) {
	dir, tools := t.TempDir(), ""
	for n := 1; n <= 100; n++ {
		tools += fmt.Sprintf("T%d P%[1]d\n", n)
	}
	for name, content := range map[string][]byte{"tools": []byte(tools), "program.ngc": program} {
		if err := os.WriteFile(filepath.Join(dir, name), content, 0o600); err != nil {
			t.Fatal(err)
		}
	}
	ctx, cancel := context.WithTimeout(t.Context(), 10*time.Second)
	defer cancel()
	var complaint strings.Builder
	cmd := exec.CommandContext(ctx, "rs274", "-g", "-t", "tools", "program.ngc")
	cmd.Dir, cmd.Stderr, cmd.Env = dir, &complaint, append(os.Environ(), "HOME="+dir)
	out, err := cmd.Output()
	if err != nil {
		return nil, fmt.Errorf("%w: %q", err, complaint.String())
	}
	var moves []move
	var at, origin, shift geom.Vec3
	unit, normal, turn := 1.0, 2, geom.Identity()
	for _, call := range canonPattern.FindAllStringSubmatch(string(out), -1) {
		n := make([]float64, 12)
		for i, field := range strings.SplitN(call[2], ",", len(n)) {
			n[i], _ = strconv.ParseFloat(strings.TrimSpace(field), 64)
		}
		vec := func(n []float64) geom.Vec3 { return geom.Vec3{X: n[0], Y: n[1], Z: n[2]}.Scale(unit) }
		place := func(n []float64) geom.Vec3 { return turn.Point(vec(n).Add(shift)).Add(origin) }
		line := func(to geom.Vec3, rapid bool) {
			moves, at = append(moves, move{at, to, to.Sub(at).Len(), rapid}), to
		}
		switch call[1] {
		case "USE_LENGTH_UNITS":
			unit = map[string]float64{"CANON_UNITS_MM": 1, "CANON_UNITS_INCHES": 25.4}[call[2]]
		case "SELECT_PLANE":
			normal = slices.Index([]string{"CANON_PLANE_YZ", "CANON_PLANE_XZ", "CANON_PLANE_XY"}, call[2])
		case "SET_G5X_OFFSET":
			origin = vec(n[1:])
		case "SET_G92_OFFSET":
			shift = vec(n)
		case "SET_XY_ROTATION":
			turn = geom.Rotation(geom.Vec3{Z: 1}, n[0]*math.Pi/180)
		case "STRAIGHT_TRAVERSE", "STRAIGHT_FEED", "STRAIGHT_PROBE":
			line(place(n), call[1] == "STRAIGHT_TRAVERSE")
		case "RIGID_TAP":
			top := at
			line(place(n), false)
			line(top, false)
		case "ARC_FEED":
			inPlane := func(u, v, w float64) geom.Vec3 {
				var p [3]float64
				p[(normal+1)%3], p[(normal+2)%3], p[normal] = u, v, w
				return place(p[:])
			}
			to, centre := inPlane(n[0], n[1], n[5]), inPlane(n[2], n[3], n[5])
			axis := inPlane(0, 0, 1).Sub(inPlane(0, 0, 0)).Unit().Scale(math.Copysign(1, n[4]))
			a, b := at.Sub(centre), to.Sub(centre)
			sweep := math.Atan2(a.Cross(b).Dot(axis), a.Dot(b))
			if sweep < 1e-9 {
				sweep += 2 * math.Pi
			}
			sweep += 2 * math.Pi * (math.Abs(n[4]) - 1)
			moves, at = append(moves, move{at, to, math.Hypot(sweep*b.Len(), a.Dot(axis)), false}), to
		case "NURBS_FEED": // printed without its points
			unknown := geom.Vec3{X: math.NaN()}
			moves, at = append(moves, move{at, unknown, math.NaN(), false}), unknown
		}
	}
	return withoutSpecks(moves), nil
}

func movesOf(m *model.Model) (moves []move) {
	for line := range m.Lines() {
		path := m.Path(line)
		next := move{from: path.Vertices[0], rapid: m.Layer(line) == "travel"}
		for i, v := range path.Vertices[1:] {
			next.length += v.Sub(path.Vertices[i]).Len()
			if !path.Derived(i + 1) {
				next.to = v
				moves, next = append(moves, next), move{from: v, rapid: next.rapid}
			}
		}
	}
	return withoutSpecks(moves)
}

// compare returns a verdict on one program. If graze is unsure, what it draws
// must still be among the moves of rs274.
func compare(t *testing.T, path string) string {
	program, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	program = userCodePattern.ReplaceAll(halPattern.ReplaceAll(program, []byte("1000")), nil)
	// As a laser's, moves with the spindle off would be travel.
	options := format.ReadOptions{Format: "gcode", Dialect: "mill"}
	if lathePattern.Match(program) {
		options.Dialect = ""
	}
	want, err := reference(t, program)
	m, refusal := format.Read(t.Context(), bytes.NewReader(program), path, options)
	if err != nil {
		t.Logf("%s: rs274: %.150v; graze: %v", path, err, refusal)
		return "rs274 refuses it"
	}
	if refusal != nil {
		if len(want) == 0 && strings.Contains(refusal.Error(), "no lines") {
			return "both find no move"
		}
		if strings.Contains(refusal.Error(), "unsure") {
			t.Logf("%s: %v", path, refusal)
			return "unsure, and draws a part"
		}
		t.Errorf("%s: %v", path, refusal)
		return "graze refuses it"
	}
	got, matched, stray := movesOf(m), 0, 0
	for rest := want; matched < len(got) && len(rest) > 0; rest = rest[1:] {
		if got[matched].matches(rest[0]) {
			matched++
		} else if rest[0].length > 0.005 {
			stray++
		}
		for matched < len(got) && got[matched].length < 0.005 {
			matched++
		}
		if matched == len(got) {
			stray += len(rest) - 1
		}
	}
	switch unsure := strings.Contains(strings.Join(m.Warnings, ""), "unsure"); {
	case matched == len(got) && stray == 0:
		return "the same moves"
	case matched == len(got) && unsure:
		t.Logf("%s: %q", path, m.Warnings)
		return "unsure, and draws a part"
	}
	t.Errorf("%s: %d of %d moves are among the %d of rs274, and then comes %+v; warnings %q", path, matched, len(got), len(want), got[min(matched, len(got)-1)], m.Warnings)
	return "different"
}

func needRS274(t *testing.T) {
	if os.Getenv("GRAZE_RS274") == "" {
		t.Skip("set GRAZE_RS274=1 to compare with LinuxCNC's rs274")
	}
}

// differences are the samples in which graze, with a warning, draws a move that rs274 lacks.
var differences = map[string]string{
	"lathe_g70_71_demo.ngc":   "the profile of G70 is drawn without cutter compensation and fillets",
	"lathe_g7x_quadrants.ngc": "a G0 at the end of the profile of G70 is drawn as travel",
}

func TestSamplesOfLinuxCNC(t *testing.T) {
	needRS274(t)
	verdicts := map[string]int{}
	for _, root := range []string{"/usr/share/linuxcnc", "/usr/share/doc/linuxcnc", "/usr/share/axis"} {
		err := filepath.WalkDir(root, func(path string, _ fs.DirEntry, err error) error {
			if reason := differences[filepath.Base(path)]; reason != "" {
				verdicts[reason]++
			} else if filepath.Ext(path) == ".ngc" {
				verdicts[compare(t, path)]++
			}
			return err
		})
		if err != nil {
			t.Fatal(err)
		}
	}
	t.Log(verdicts)
}

func TestRandomCyclesAgainstLinuxCNC(t *testing.T) {
	needRS274(t)
	r := rand.New(rand.NewPCG(1, 2))
	pick := func(words ...string) string { return words[r.IntN(len(words))] }
	for range 200 {
		program := fmt.Sprintf("G17 G21 F100 S100 M3\nG0 X1 Z%d\n", r.IntN(9))
		for range 3 {
			cycle := pick("G81", "G82 P1", "G83 Q1.3", "G73 Q0.9", "G85", "G86 P1", "G89 P1", "G84")
			program += fmt.Sprintf("%s %s %s X%d Z-%d R%d L%d\n", pick("G90", "G90", "G91"), pick("G98", "G99"), cycle, r.IntN(9), 1+r.IntN(4), r.IntN(6), 1+r.IntN(2))
			program += pick("", "Y3\n", "X2 R4\n", "G80\n", "G90 G0 Z7\n")
		}
		program += fmt.Sprintf("G90 G18 %s G0 X9 Z2\nG76 P1 Z%s I%s J0.3 K0.8 R%s Q%s H%d %s\nM2\n",
			pick("G7", "G8"), pick("-9", "12"), pick("-2", "2"), pick("1", "1.5", "2"), pick("0", "29"), r.IntN(3), pick("", "E0.5 L1", "E0.5 L2", "E0.5 L3"))
		path := filepath.Join(t.TempDir(), "random.ngc")
		if err := os.WriteFile(path, []byte(program), 0o600); err != nil {
			t.Fatal(err)
		}
		if verdict := compare(t, path); verdict != "the same moves" {
			t.Fatalf("%s:\n%s", verdict, program)
		}
	}
}

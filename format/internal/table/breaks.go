package table

import (
	"math"
	"regexp"
	"slices"
	"strings"

	"github.com/graze/graze/format/internal/scan"
	"github.com/graze/graze/geom"
)

// breaks follows the rows that part the lines in the oil industry's files: Irap
// and RMS end each with a point of 999s, and ResInsight with a lone -999.
type breaks struct {
	name  string // of the next line
	count int
	// The box around the first points.
	bounds geom.Box
	points int
}

const boundedPoints = 1000

var (
	endMark  = regexp.MustCompile(`^-?999(\.0*)?$`)
	nameMark = regexp.MustCompile(`(?i)^(well)?name:?$`)
)

func isEndRow(cells []string) bool { return len(cells) == 1 && endMark.MatchString(cells[0]) }

// wellName returns the name in a row like "WELLNAME: A-1".
func wellName(cells []string) (string, bool) {
	if len(cells) < 2 || cells[0] < "A" || !nameMark.MatchString(cells[0]) {
		return "", false
	}
	return strings.Trim(scan.Text(strings.Join(cells[1:], " ")), "'"), true
}

// firstWellName returns the name that stands above the first row, or "".
func (r *reader) firstWellName() string {
	for _, title := range slices.Backward(r.rows.Titles) {
		if name, ok := wellName(title.Cells); ok && r.mayBreak() {
			return name
		}
	}
	return ""
}

func (r *reader) mayBreak() bool {
	return r.rows.Names == nil && r.rows.Separator == ' ' && !r.isGrouped()
}

// takeBreak reports whether the current row only ends a line, or names the next.
func (r *reader) takeBreak() bool {
	if !r.mayBreak() {
		return false
	}
	name, isName := wellName(r.rows.Cells)
	if isName && (r.breaks.name != "" || r.breaks.count > 0) || isEndRow(r.rows.Cells) {
		r.endLine(name)
		return true
	}
	return false
}

func (r *reader) endLine(next string) {
	r.line.begun, r.breaks.name = false, next
	r.breaks.count++
}

// takeEndPoint reports whether a point only ends a line. It is one of 999s, and the first such lies
// further from the points before than they spread, or is in a file that is named as Irap's.
func (r *reader) takeEndPoint(p geom.Vec3) bool {
	b := &r.breaks
	isMark := math.Abs(p.X) == 999 && p.Y == p.X && (p.Z == p.X || !r.b.HasZ)
	if !r.mayBreak() {
		if isMark {
			r.rows.Warn("a row of 999s is read as a point, though some programs end a line with it")
		}
		return false
	}
	if !isMark {
		if b.points == 0 {
			b.bounds = geom.Box{Min: p, Max: p}
		}
		if b.points < boundedPoints {
			b.bounds, b.points = geom.Box{Min: b.bounds.Min.Min(p), Max: b.bounds.Max.Max(p)}, b.points+1
		}
		return false
	}
	gap := p.Sub(p.Max(b.bounds.Min).Min(b.bounds.Max)).Len()
	isOutlier := b.points > 1 && gap > b.bounds.Max.Sub(b.bounds.Min).Len()
	if b.count == 0 && !isOutlier && !slices.Contains([]string{".pol", ".irap", ".rmslin"}, r.in.Extension) {
		r.rows.Warn("a row of 999s is read as a point; in a file named .pol it would end a line")
		return false
	}
	r.b.Skip("rows of 999 that end a line", 1)
	r.endLine("")
	return true
}

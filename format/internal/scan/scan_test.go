package scan

import (
	"bufio"
	"io"
	"math"
	"math/rand/v2"
	"slices"
	"strconv"
	"strings"
	"testing"
	"testing/iotest"
)

// The buffer is small, so that lines and their ends straddle its fills.
func TestLinesAgreeWithSplit(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	pieces := []string{"\n", "\r", "\r\n", "a", "bc", strings.Repeat("d", 255)}
	for range 3000 {
		text := ""
		for range random.IntN(20) {
			text += pieces[random.IntN(len(pieces))]
		}
		want := strings.Split(strings.NewReplacer("\r\n", "\n", "\r", "\n").Replace(text), "\n")
		unended := want[len(want)-1] != ""
		if !unended {
			want = want[:len(want)-1]
		}
		var got []string
		lines := NewLines(bufio.NewReaderSize(strings.NewReader(text), 16+random.IntN(2)*random.IntN(600)))
		for lines.Next() {
			got = append(got, string(lines.Bytes()))
		}
		if !slices.Equal(got, want) || lines.Number != len(want) || lines.Offset != int64(len(text)) || lines.Unended != unended || lines.Err() != nil {
			t.Fatalf("%q: got %q, %+v", text, got, lines)
		}
	}
}

func TestLinesReportAFailureAndNotHalfALine(t *testing.T) {
	lines := NewLines(bufio.NewReader(io.MultiReader(strings.NewReader("a\nb"), iotest.ErrReader(io.ErrClosedPipe))))
	if !lines.Next() || lines.Next() || lines.Err().Error() != "line 2: "+io.ErrClosedPipe.Error() {
		t.Errorf("got %q, %v", lines.Bytes(), lines.Err())
	}
}

func TestFloatAgreesWithStrconv(t *testing.T) {
	random := rand.New(rand.NewPCG(3, 4))
	const alphabet = "01234567890123456789012345678901234567890123456789..-+e"
	for range 200_000 {
		field := make([]byte, random.IntN(20))
		for i := range field {
			field[i] = alphabet[random.IntN(len(alphabet))]
		}
		want, wantErr := strconv.ParseFloat(string(field), 64)
		got, err := Float(field)
		if (err == nil) != (wantErr == nil) || err == nil && math.Float64bits(got) != math.Float64bits(want) {
			t.Fatalf("%q: got %v, %v; want %v, %v", field, got, err, want, wantErr)
		}
	}
}

func TestFloatTakesOnlyDecimals(t *testing.T) {
	for _, field := range []string{"", "nan", "-Inf", "1e400", "0x1p4", "1_000", "."} {
		if x, err := Float([]byte(field)); err == nil {
			t.Errorf("%q gave %v", field, x)
		}
	}
}

package cli

import (
	"bufio"
	"bytes"
	"context"
	"fmt"
	"io"
	"math/rand/v2"
	"runtime"
	"strings"
	"syscall"
	"testing"
)

func TestBatchKeepsRowOrder(t *testing.T) {
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(4))
	const rows = 5000
	var table strings.Builder
	for i := range rows {
		fmt.Fprintln(&table, -i, 0, 0)
	}
	results := runJSON(t, table.String(), "nearest", fixture("pipes.obj"), "--queries", "-", "-k", "3")
	if len(results) != 3*rows {
		t.Fatalf("got %d results", len(results))
	}
	for i, r := range results {
		if r.Query != i/3 || i%3 == 0 && r.Distance != float64(r.Query) {
			t.Fatalf("result %d is %+v", i, r)
		}
	}
}

// Each answer must come before the next row is sent, or this hangs.
func TestBatchAnswersARowAtATime(t *testing.T) {
	queries, ask := io.Pipe()
	answers, stdout := io.Pipe()
	ctx, interrupt := context.WithCancel(t.Context())
	defer ask.Close()
	var stderr bytes.Buffer
	status := make(chan int)
	go func() {
		status <- Run(ctx, []string{"pick", fixture("pipes.obj"), "--queries", "-", "--format", "json"}, queries, stdout, &stderr)
	}()
	lines := bufio.NewScanner(answers)
	for i, row := range []string{"1,2\n", "3,4\r\n5,", "6\n"} {
		fmt.Fprint(ask, row)
		if want := fmt.Sprintf(`{"query":%d,"hit":false}`, i); !lines.Scan() || lines.Text() != want {
			t.Fatalf("got %s, want %s", lines.Text(), want)
		}
	}
	interrupt()
	if got := <-status; got != statusError || stderr.String() != "graze: interrupted\n" {
		t.Errorf("status %d: %s", got, &stderr)
	}
}

type endless string

func (e endless) Read(p []byte) (int, error) { return copy(p, e), nil }

type failingWriter struct{ err error }

func (w failingWriter) Write([]byte) (int, error) { return 0, w.err }

func TestOutputThatFails(t *testing.T) {
	pipes := fixture("pipes.obj")
	for _, c := range []struct {
		args   []string
		closed int
	}{
		{[]string{"nearest", pipes, "--queries", "-"}, statusOK},
		{[]string{"info", pipes}, statusOK},
		{[]string{"convert", pipes, "-", "--output-format", "obj"}, statusOK},
		{[]string{"clash", pipes, "--within", "1", "--fail"}, statusFindings},
	} {
		var stderr bytes.Buffer
		if got := Run(t.Context(), c.args, endless("1,2,3\n"), failingWriter{syscall.EPIPE}, &stderr); got != c.closed || stderr.Len() > 0 {
			t.Errorf("%v to a closed pipe: status %d: %s", c.args, got, &stderr)
		}
		got := Run(t.Context(), c.args, endless("1,2,3\n"), failingWriter{syscall.ENOSPC}, &stderr)
		if got != statusError || !strings.Contains(stderr.String(), syscall.ENOSPC.Error()) {
			t.Errorf("%v to a full disk: status %d: %s", c.args, got, &stderr)
		}
	}
}

func TestInterruptLeavesTheOldFile(t *testing.T) {
	path := writeTemp(t, "out.obj", "old")
	stdin, feed := io.Pipe()
	ctx, interrupt := context.WithCancel(t.Context())
	defer feed.Close()
	go func() {
		fmt.Fprintln(feed, "v 0 0 0")
		interrupt()
	}()
	var stderr bytes.Buffer
	status := Run(ctx, []string{"convert", "-", path}, stdin, io.Discard, &stderr)
	if status != statusError || !strings.Contains(stderr.String(), "interrupted") || readText(t, path) != "old" {
		t.Errorf("status %d: %s; the file holds %q", status, &stderr, readText(t, path))
	}
}

// BenchmarkBatch times a whole run: 200,000 queries against one line of 20,000
// segments. Compare -cpu 1,2.
func BenchmarkBatch(b *testing.B) {
	const rows = 200_000
	rng := rand.New(rand.NewPCG(1, 2))
	var line, table strings.Builder
	var x, y, z float64
	for range 20_001 {
		x, y, z = x+rng.Float64()-0.5, y+rng.Float64()-0.5, z+rng.Float64()-0.5
		fmt.Fprintln(&line, x, y, z)
		for range rows / 20_000 {
			fmt.Fprintln(&table, x+rng.NormFloat64(), y+rng.NormFloat64(), z+rng.NormFloat64())
		}
	}
	scene, queries := writeTemp(b, "line.txt", line.String()), writeTemp(b, "points.txt", table.String())
	for _, format := range []string{formatJSON, formatCSV, formatTable} {
		b.Run(format, func(b *testing.B) {
			for range b.N {
				if Run(b.Context(), []string{"nearest", scene, "--queries", queries, "--format", format}, nil, io.Discard, b.Output()) != statusOK {
					b.FailNow()
				}
			}
			b.ReportMetric(float64(rows*b.N)/b.Elapsed().Seconds(), "queries/s")
		})
	}
}

func TestTablesAlignByScreenWidth(t *testing.T) {
	for text, want := range map[string]int{"pipe": 4, "Tu\u0308r": 3, "壁A": 3, "👨\u200d🎨": 2} {
		if got := screenWidth([]byte(text)); got != want {
			t.Errorf("%q takes %d columns, want %d", text, got, want)
		}
	}
}

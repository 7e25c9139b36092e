package cli

import (
	"fmt"
	"io"
	"os"
	"strconv"
	"strings"
	"sync"
	"time"
	"unicode"
	"unicode/utf8"

	"github.com/schollz/progressbar/v3"
	"github.com/spf13/cobra"
	"golang.org/x/term"
)

// printable escapes what a terminal would obey instead of showing.
func printable(text string) string {
	if !strings.ContainsFunc(text, func(r rune) bool { return r < ' ' || r > '~' }) {
		return text
	}
	var b strings.Builder
	for text != "" {
		r, size := utf8.DecodeRuneInString(text)
		if obeyed(r) || r == utf8.RuneError && size == 1 {
			b.WriteString(strings.Trim(strconv.QuoteToASCII(text[:size]), `"`))
		} else {
			b.WriteString(text[:size])
		}
		text = text[size:]
	}
	return b.String()
}

// obeyed reports whether r moves the cursor, starts an escape sequence or reorders text.
func obeyed(r rune) bool {
	return unicode.IsControl(r) || r >= utf8.RuneSelf && unicode.In(r, unicode.Bidi_Control, unicode.Zl, unicode.Zp)
}

// note writes a line to standard error.
func note(cmd *cobra.Command, format string, args ...any) {
	fmt.Fprintln(cmd.ErrOrStderr(), printable(fmt.Sprintf(format, args...)))
}

// warn writes a warning to standard error, or under --strict ends the command with it.
func warn(cmd *cobra.Command, format string, args ...any) {
	if isStrict(cmd) {
		stop(cmd, fmt.Sprintf(format, args...))
		return
	}
	note(cmd, "warning: "+format, args...)
}

func isTerminal(stream any) bool {
	file, ok := stream.(*os.File)
	return ok && term.IsTerminal(int(file.Fd()))
}

// patience is how long work may take before it gets a progress bar.
const patience = 400 * time.Millisecond

// A progress is a bar that appears on a terminal once work has taken a while.
// It is safe for concurrent use.
type progress struct {
	mutex    sync.Mutex
	terminal io.Writer // nil for none
	label    string
	start    time.Time
	bar      *progressbar.ProgressBar
}

func newProgress(cmd *cobra.Command, label string) *progress {
	p := &progress{label: printable(label), start: time.Now()}
	if isTerminal(cmd.ErrOrStderr()) {
		p.terminal = cmd.ErrOrStderr()
	}
	return p
}

// set shows how much is done of a total, which is -1 if unknown.
func (p *progress) set(done, total int64) {
	p.mutex.Lock()
	defer p.mutex.Unlock()
	if p.terminal == nil || total == 0 || time.Since(p.start) < patience {
		return
	}
	if p.bar == nil {
		p.bar = progressbar.NewOptions64(total,
			progressbar.OptionSetWriter(p.terminal),
			progressbar.OptionSetDescription(p.label),
			progressbar.OptionSetWidth(24),
			progressbar.OptionSetPredictTime(false),
			progressbar.OptionSetSpinnerChangeInterval(0),
			progressbar.OptionThrottle(100*time.Millisecond),
			progressbar.OptionClearOnFinish())
	}
	_ = p.bar.Set64(done) // a bar that cannot be drawn is no reason to stop
}

// giveWay makes the bar go once the command prints results to a terminal, where they show the progress.
func (p *progress) giveWay(cmd *cobra.Command) {
	if out := cmd.OutOrStdout(); isTerminal(out) {
		cmd.SetOut(clearingWriter{p, out})
	}
}

type clearingWriter struct {
	bar *progress
	w   io.Writer
}

func (c clearingWriter) Write(text []byte) (int, error) {
	c.bar.clear()
	return c.w.Write(text)
}

// clear takes the bar off the screen for good.
func (p *progress) clear() {
	p.mutex.Lock()
	defer p.mutex.Unlock()
	p.terminal = nil
	if p.bar != nil {
		_ = p.bar.Finish()
		p.bar = nil
	}
}

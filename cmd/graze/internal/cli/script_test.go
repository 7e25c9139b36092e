//go:build unix

package cli

import (
	"errors"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"
	"syscall"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"

	"github.com/graze/graze/internal/testenv"
)

// quickExit stops the race detector from waiting a second at the end of each command.
const quickExit = "GORACE=atexit_sleep_ms=0"

// TestMain puts this program on the PATH as graze.
func TestMain(m *testing.M) {
	testscript.Main(m, map[string]func(){"graze": func() { os.Exit(Main()) }})
}

func skipIfEmulated(t *testing.T) {
	if err := exec.Command("graze", "--version").Run(); errors.Is(err, syscall.ENOEXEC) {
		t.Skip("this processor cannot start the test's own program")
	}
}

func TestScripts(t *testing.T) {
	skipIfEmulated(t)
	testscript.Run(t, testscript.Params{
		Dir: "testdata/scripts",
		Setup: func(env *testscript.Env) error {
			env.Vars = append(env.Vars, quickExit)
			return os.CopyFS(env.WorkDir, os.DirFS(fixtures))
		},
		// "exits N command..." wants one exit status, where "!" takes any but 0.
		Cmds: map[string]func(*testscript.TestScript, bool, []string){"exits": func(ts *testscript.TestScript, _ bool, args []string) {
			got := exitStatus(ts.Exec(args[1], args[2:]...))
			if strconv.Itoa(got) != args[0] || crashed(ts.ReadFile("stderr")) {
				ts.Fatalf("the exit status is %d", got)
			}
		}},
	})
}

// crashed tells a panic from findings, which have the same exit status.
func crashed(stderr string) bool { return strings.Contains(stderr, "\ngoroutine ") }

func exitStatus(err error) int {
	if exit, ok := errors.AsType[*exec.ExitError](err); ok {
		return exit.ExitCode()
	}
	if err != nil {
		return -1
	}
	return 0
}

var (
	shellBlock = regexp.MustCompile("(?ms)^```sh\n(.*?)^```")
	invocation = regexp.MustCompile(`(?m)(?:^|[|;&(])\s*graze +(\S+)`)
)

// runExamples runs each line of a script that calls graze, but not its viewer, in
// a copy of the fixtures. A line with the comment "exits with 2" must do so.
func runExamples(t *testing.T, script string) (ran int) {
	skipIfEmulated(t)
	if _, err := exec.LookPath("bash"); err != nil {
		testenv.Missing(t, "bash")
	}
	folder := t.TempDir()
	if err := os.CopyFS(folder, os.DirFS(fixtures)); err != nil {
		t.Fatal(err)
	}
	for line := range strings.Lines(strings.NewReplacer("\\\n", " ", "go run ./cmd/graze", "graze").Replace(script)) {
		if call := invocation.FindStringSubmatch(line); call == nil || call[1] == "view" {
			continue
		}
		want := statusOK
		if strings.Contains(line, "# exits with 2") {
			want = statusFindings
		}
		shell := exec.CommandContext(t.Context(), "bash", "-eo", "pipefail", "-c", line)
		shell.Dir, shell.Env = folder, append(os.Environ(), quickExit)
		output, err := shell.CombinedOutput()
		if exitStatus(err) != want || crashed(string(output)) {
			t.Errorf("%s: %v\n%s", strings.TrimSpace(line), err, output)
		}
		ran++
	}
	return ran
}

func TestHelpExamples(t *testing.T) {
	for _, cmd := range append(commands(), newRoot()) {
		t.Run(cmd.Name(), func(t *testing.T) {
			t.Parallel()
			if runExamples(t, cmd.Example) == 0 && (cmd.Name() != "view" || cmd.Example == "") {
				t.Error("the help has no example")
			}
		})
	}
}

func TestCommandsInDocs(t *testing.T) {
	pages := must(filepath.Glob(filepath.Join(testenv.Root(), "*.md")))
	for _, page := range append(pages, must(filepath.Glob(filepath.Join(testenv.Root(), "docs", "*.md")))...) {
		t.Run(filepath.Base(page), func(t *testing.T) {
			t.Parallel()
			script := ""
			for _, block := range shellBlock.FindAllStringSubmatch(readText(t, page), -1) {
				script += block[1]
			}
			if runExamples(t, script) == 0 && filepath.Base(page) == "command.md" {
				t.Error("no command was found")
			}
		})
	}
}

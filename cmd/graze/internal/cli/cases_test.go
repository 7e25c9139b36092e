package cli

import (
	"encoding/json"
	"math"
	"regexp"
	"slices"
	"strings"
	"testing"
)

// TestCases runs each row of testdata/cases/cases.tsv: small files as people really
// have them. A row's conditions must all hold, and "||" parts alternatives. A condition
// is exit=N (0 unless given), stderr~REGEXP, or field=JSON on the first result.
func TestCases(t *testing.T) {
	t.Chdir("testdata/cases")
	for _, row := range strings.Split(strings.TrimSpace(readText(t, "cases.tsv")), "\n")[1:] {
		cells := strings.Split(row, "\t")
		var stdout, stderr strings.Builder
		status := Run(t.Context(), append(strings.Fields(cells[0]), "--format", "json"), strings.NewReader(""), &stdout, &stderr)
		fields := map[string]any{}
		_ = json.NewDecoder(strings.NewReader(stdout.String())).Decode(&fields) // an error has no fields
		fields["exit"] = float64(status)
		fails := func(condition string) bool { return !conditionHolds(t, condition, fields, stderr.String()) }
		passes := func(option string) bool {
			return (status == 0 || strings.Contains(option, "exit=")) && !slices.ContainsFunc(strings.Fields(option), fails)
		}
		if !slices.ContainsFunc(strings.Split(cells[1], "||"), passes) {
			t.Errorf("%s: want %s, got status %d and %s%s", cells[0], cells[1], status, &stdout, &stderr)
		}
	}
}

var fieldCondition = regexp.MustCompile(`^(\w+)(?:\[(\d)\])?=(.*)$`)

func conditionHolds(t *testing.T, condition string, fields map[string]any, stderr string) bool {
	if pattern, ok := strings.CutPrefix(condition, "stderr~"); ok {
		return regexp.MustCompile(pattern).MatchString(stderr)
	}
	parts := fieldCondition.FindStringSubmatch(condition)
	var want any
	if parts == nil || json.Unmarshal([]byte(parts[3]), &want) != nil {
		t.Fatalf("%q is no condition", condition)
	}
	got := fields[parts[1]]
	if list, ok := got.([]any); ok && parts[2] != "" {
		got = list[parts[2][0]-'0']
	}
	return roughlySame(want, got)
}

// roughlySame lets numbers differ by 1e-3 of their size, and at most by 0.1, since curves are flattened.
func roughlySame(want, got any) bool {
	switch want := want.(type) {
	case []any:
		list, ok := got.([]any)
		return ok && slices.EqualFunc(want, list, roughlySame)
	case float64:
		x, ok := got.(float64)
		return ok && math.Abs(want-x) <= min(1e-3*max(math.Abs(want), 1), 0.1)
	}
	return want == got
}

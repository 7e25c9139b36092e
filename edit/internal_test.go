package edit

import "testing"

func TestHistoryIsBoundedByMemory(t *testing.T) {
	var d document
	for i, c := range []struct{ built, want int }{
		{historyVertices / 2, 1}, {historyVertices / 2, 2}, {0, 3}, {1, 3}, {2 * historyVertices, 1},
	} {
		d.record([]revision{{built: c.built}}, 0)
		if len(d.undo) != c.want {
			t.Errorf("after step %d the history has %d, want %d", i, len(d.undo), c.want)
		}
	}
}

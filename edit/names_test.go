package edit_test

import (
	"fmt"
	"testing"

	"github.com/graze/graze/edit"
)

func TestNames(t *testing.T) {
	got := fmt.Sprint(edit.ToolSelect, edit.ToolErasePart, edit.ToolDeleteVertex, edit.ToolDeleteVertex+1, edit.HandleRadius, edit.Move, edit.Redo, edit.Redo+1,
		edit.Outcome(0), edit.Committed, edit.Redone, edit.Added, edit.Removed)
	if want := "select erase-part delete-vertex Tool(13) radius move redo EventKind(10) none committed redone added removed"; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}

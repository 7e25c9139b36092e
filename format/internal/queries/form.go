// Package queries streams a table that has one query in each row.
//
// It decides the table's layout from its first rows alone, and hands on what it
// has whenever reading may block, so a program can send a row and wait for the answer.
package queries

import (
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/graze/graze/format/internal/tabular"
)

// A Form names the columns that hold a query's numbers, in order.
type Form []string

// Points returns the form with x, y and z after each prefix.
func Points(prefixes ...string) (form Form) {
	for _, prefix := range prefixes {
		form = append(form, prefix+"x", prefix+"y", prefix+"z")
	}
	return form
}

func (f Form) String() string { return strings.Join(f, ",") }

// find returns where a header has the form's columns, with -1 for those it lacks.
func (f Form) find(names []string) (columns []int) {
	for _, name := range f {
		columns = append(columns, tabular.FindName(names, name))
	}
	return columns
}

// findForm returns the columns of the first form that a header has all of, or nil.
func findForm(forms []Form, names []string) []int {
	for _, form := range forms {
		if columns := form.find(names); !slices.Contains(columns, -1) {
			return columns
		}
	}
	return nil
}

// largest is the greatest magnitude at which the kernels keep their error bounds.
const largest = 1e140

// CheckNumber returns the end of a sentence about a number that no query can use, or nil.
func CheckNumber(x float64) error {
	if !(math.Abs(x) <= largest) {
		return fmt.Errorf("is not a finite number within ±%g", largest)
	}
	return nil
}

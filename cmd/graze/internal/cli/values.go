package cli

import (
	"errors"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"github.com/spf13/cobra"

	"github.com/graze/graze/geom"
)

// largest is the greatest magnitude at which the kernels keep their error bounds.
const largest = 1e140

// checkNumber returns the end of a sentence about a number that no query can use, or nil.
func checkNumber(x float64) error {
	if !(math.Abs(x) <= largest) {
		return fmt.Errorf("is not a finite number within ±%g", largest)
	}
	return nil
}

func parseNumber(text string) (float64, error) {
	x, err := strconv.ParseFloat(strings.TrimSpace(text), 64)
	if err != nil && !errors.Is(err, strconv.ErrRange) {
		return 0, fmt.Errorf("%q is not a number", text)
	}
	if err := checkNumber(x); err != nil {
		return 0, fmt.Errorf("%q %w", text, err)
	}
	return x, nil
}

// parseSize reads a number that is not negative.
func parseSize(text string) (float64, error) {
	x, err := parseNumber(text)
	if err == nil && x < 0 {
		return 0, errors.New("it cannot be negative")
	}
	return x, err
}

// parsePositive reads a number above 0.
func parsePositive(text string) (float64, error) {
	x, err := parseNumber(text)
	if err == nil && x <= 0 {
		return 0, errors.New("it must be above 0")
	}
	return x, err
}

// parseList reads numbers between commas, colons, semicolons or spaces.
func parseList(text string) ([]float64, error) {
	var numbers []float64
	for group := range strings.SplitSeq(strings.NewReplacer(":", ",", ";", ",").Replace(text), ",") {
		fields := strings.FieldsFunc(group, unicode.IsSpace)
		if len(fields) == 0 {
			return nil, errors.New("a number is missing")
		}
		for _, field := range fields {
			x, err := parseNumber(field)
			if err != nil {
				return nil, err
			}
			numbers = append(numbers, x)
		}
	}
	return numbers, nil
}

// parseTuple reads as many numbers as a form such as "x,y,z" names.
func parseTuple(text, form string) ([]float64, error) {
	numbers, err := parseList(text)
	want := 1 + strings.Count(form, ",") + strings.Count(form, ":")
	if err == nil && len(numbers) != want {
		return nil, fmt.Errorf("want the %d numbers %s, not %d", want, form, len(numbers))
	}
	return numbers, err
}

func vec(n []float64) geom.Vec3 { return geom.Vec3{X: n[0], Y: n[1], Z: n[2]} }

// A flagValue is a flag that a function parses.
type flagValue struct {
	form, text string
	parse      func(string) error
}

func (v *flagValue) Type() string   { return v.form }
func (v *flagValue) String() string { return v.text }
func (v *flagValue) Set(text string) error {
	v.text = text
	return v.parse(text)
}

// funcFlag adds a flag that calls parse with each value. The help shows form as the value.
func funcFlag(cmd *cobra.Command, name, form, usage string, parse func(string) error) {
	cmd.Flags().Var(&flagValue{form: form, parse: parse}, name, usage)
	_ = cmd.RegisterFlagCompletionFunc(name, cobra.NoFileCompletions) // fails only for a missing flag
}

// tupleFlag adds a flag for the numbers that form names, such as "x,y". Without it *p stays nil.
func tupleFlag(cmd *cobra.Command, p *[]float64, name, form, usage string) {
	funcFlag(cmd, name, form, usage, func(text string) (err error) {
		*p, err = parseTuple(text, form)
		return err
	})
}

// sizeFlag adds a flag for a number that is not negative. The default is what *p holds.
func sizeFlag(cmd *cobra.Command, p *float64, name, form, usage string) {
	if *p != 0 {
		usage += fmt.Sprintf(" (default %g)", *p)
	}
	funcFlag(cmd, name, form, usage, func(text string) (err error) {
		*p, err = parseSize(text)
		return err
	})
}

// choiceFlag adds a flag for one of some words, in any case. The default is what *p holds.
func choiceFlag(cmd *cobra.Command, p *string, name, usage string, choices ...string) {
	cmd.Flags().Var(&flagValue{form: "WORD", text: *p, parse: func(text string) error {
		*p = strings.ToLower(text)
		if !slices.Contains(choices, *p) {
			return fmt.Errorf("the choices are %s", strings.Join(choices, ", "))
		}
		return nil
	}}, name, usage+": "+strings.Join(choices, "|"))
	_ = cmd.RegisterFlagCompletionFunc(name, cobra.FixedCompletions(choices, cobra.ShellCompDirectiveNoFileComp))
}

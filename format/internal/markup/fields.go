package markup

import (
	"bytes"
	"slices"
	"strconv"
	"strings"

	"github.com/graze/graze/format/internal/scan"
	"github.com/graze/graze/format/model"
)

// Fields gathers the values of one record or vertex.
type Fields struct {
	List []model.Field
	// Surplus counts the values that were left out, as their name came too often.
	Surplus int

	uses map[string]int // of each name, once the list is too long to search
}

const (
	mostUses  = 9
	shortList = 16
)

// Reset empties the list.
func (f *Fields) Reset() { f.List, f.uses = f.List[:0], nil }

// Add adds a value. A name that is repeated becomes name_2, name_3 and so on.
func (f *Fields) Add(name string, v model.Value) {
	isNamed := func(field model.Field) bool { return field.Name == name }
	if f.uses == nil && (len(f.List) > shortList || slices.ContainsFunc(f.List, isNamed)) {
		f.uses = map[string]int{}
		for _, field := range f.List {
			f.uses[field.Name] = 1
		}
	}
	if f.uses != nil {
		f.uses[name]++
		use := f.uses[name]
		if use > mostUses {
			f.Surplus++
			return
		}
		if use > 1 {
			name += "_" + strconv.Itoa(use)
		}
	}
	f.List = append(f.List, model.Field{Name: name, Value: v})
}

// Has reports whether a value was added under a name.
func (f *Fields) Has(name string) bool {
	if f.uses != nil {
		return f.uses[name] > 0
	}
	return slices.ContainsFunc(f.List, func(field model.Field) bool { return field.Name == name })
}

// Flatten reads the current element, e, whatever it holds. Each innermost element
// with a text becomes a value named after it, and each attribute one named element.attribute.
func (r *Reader) Flatten(e Element, f *Fields) error {
	name := spelled(e.Name)
	for _, a := range e.Attr {
		if a.Name.Space != "xmlns" && a.Name.Local != "xmlns" {
			f.Add(name+"."+a.Name.Local, Infer(a.Name.Local, []byte(a.Value)))
		}
	}
	isInnermost := true
	err := r.Children(func(child Element) error {
		isInnermost = false
		return r.Flatten(child, f)
	})
	if text := bytes.TrimSpace(r.text); err == nil && isInnermost && len(text) > 0 {
		f.Add(name, Infer(name, text))
	}
	return err
}

// Infer types a value that has no declared type. Codes such as 007 stay text, and so do colours, which are hexadecimal.
func Infer(name string, text []byte) model.Value {
	digits := bytes.TrimPrefix(text, []byte("-"))
	isCode := len(digits) > 1 && digits[0] == '0' && digits[1] != '.'
	if len(digits) == 0 || digits[0]-'0' > 9 || isCode || isColor(name) {
		return model.Text(string(text))
	}
	if bytes.IndexByte(text, '.') >= 0 {
		return Real(text)
	}
	return Whole(text)
}

func isColor(name string) bool {
	return strings.HasSuffix(name, "olor") || strings.HasSuffix(name, "olour")
}

// Whole returns a value that should be an integer, or else its text.
func Whole(text []byte) model.Value {
	n, err := strconv.ParseInt(string(text), 10, 64)
	if err != nil {
		return model.Text(string(text))
	}
	return model.Int(n)
}

// Real returns a value that should be a real number, or else its text.
func Real(text []byte) model.Value {
	x, err := scan.AnyFloat(text)
	if err != nil {
		return model.Text(string(text))
	}
	return model.Float(x)
}

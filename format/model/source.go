package model

import (
	"cmp"
	"strconv"
	"strings"
)

// A Source names a record in a file: a number (a line of G-code, an SWC node) or
// a text (a DXF handle, a feature's id). The zero Source means that there is
// none. It is a plain value, and equal sources are ==.
type Source struct {
	text     string
	number   int64
	numbered bool
}

// Number returns the Source for record n.
func Number(n int64) Source { return Source{number: n, numbered: true} }

// ParseSource is the inverse of [Source.String]. An integer in its shortest
// decimal form becomes a number, "" the zero Source, and all else stays text.
func ParseSource(text string) Source {
	hasLetter := strings.ContainsFunc(text, func(r rune) bool { return r > '9' }) // strconv would allocate an error
	if text != "" && !hasLetter {
		if n, err := strconv.ParseInt(text, 10, 64); err == nil && strconv.FormatInt(n, 10) == text {
			return Number(n)
		}
	}
	return Source{text: text}
}

// Int returns the record's number, and false for a text or the zero Source.
func (s Source) Int() (int64, bool) { return s.number, s.numbered }

// String returns the number in decimal, the text, or "" for the zero Source.
func (s Source) String() string {
	if s.numbered {
		return strconv.FormatInt(s.number, 10)
	}
	return s.text
}

// MarshalText returns what [Source.String] does, so that JSON can hold a Source.
func (s Source) MarshalText() ([]byte, error) { return []byte(s.String()), nil }

// UnmarshalText is [ParseSource]. It never fails.
func (s *Source) UnmarshalText(text []byte) error {
	*s = ParseSource(string(text))
	return nil
}

// Compare returns -1, 0 or +1 as s comes before, with or after t. Two numbers
// compare by value. Otherwise the shorter text comes first, then the alphabet
// decides, ignoring case: that orders hexadecimal handles, and ids like "way/7"
// and "way/12", by their numbers. The zero Source comes before all others.
func (s Source) Compare(t Source) int {
	if s.numbered && t.numbered {
		return cmp.Compare(s.number, t.number)
	}
	a, b := s.String(), t.String()
	if len(a) != len(b) {
		return cmp.Compare(len(a), len(b))
	}
	return strings.Compare(strings.ToUpper(a), strings.ToUpper(b))
}

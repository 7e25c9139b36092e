// Package codec is the interface between package format and each file format.
package codec

import (
	"bufio"
	"context"
	"io"

	"github.com/graze/graze/format/model"
)

// A Format is what each format's package provides.
type Format struct {
	// Name is in lower case: "obj".
	Name string
	// Extensions are in lower case, with the dot; the usual one is first.
	Extensions []string
	// Sniff judges the first HeadBytes of the content, which may end mid-line.
	Sniff func(head []byte) Match
	// Read adds the content to b. Its errors give the place and the cause (see
	// package scan); the caller adds the file's name, and refuses an empty result.
	Read func(in *Input, b *model.Builder) error
	// Write is nil for a format that is only read.
	Write func(out *Output, m *model.Model) error
}

// HeadBytes is how much of the content Sniff sees.
const HeadBytes = 64 << 10

// A Match says how well content fits a format. The choice falls on a Sure
// format, else on the one that the extension names, else on a Maybe.
type Match int

// The degrees of Match.
const (
	No    Match = iota
	Maybe       // it would parse, but so might others
	Sure        // a signature, or records that no other format has
)

// SureIf returns Sure or No.
func SureIf(signature bool) Match {
	if signature {
		return Sure
	}
	return No
}

// Options mirrors format.ReadOptions, which documents the fields.
type Options struct {
	Format       string
	Columns      [][]string
	Group        string
	Points       bool
	Decimal      string
	Encoding     string
	TubeField    string
	Raw          bool
	Degrees      bool
	Frame        *model.Frame
	Folder       string
	Dialect      string
	MaxExpansion int
	Progress     func(done, total int64)
}

// An Input is content to read: decompressed, in UTF-8 if it is text, and without
// a byte order mark. Reading it reports progress, and fails once Context is done.
type Input struct {
	*bufio.Reader
	Options
	// Context is for readers that work long between reads.
	Context context.Context
	// Expand takes vertices from the read's one budget, or fails and takes none.
	// Call it before adding whatever the file does not spell out: a flattened
	// curve, a copy of a block, the turn of a loop.
	Expand func(vertices float64) error
	// Size is the file's as stored, or -1. It is a hint for a reader that holds all the content.
	Size int64
	// SideBytes is the size of the other files that the reader opened, which raise the budget.
	SideBytes int64
	// Name is the file's, without its folder and without ".gz". If Archived, the file
	// was unpacked from a zip archive, and Name is its path there.
	Name     string
	Archived bool
	// OpenBeside opens another file of the same folder or archive, by a name like
	// Name in any letter case, or gives fs.ErrNotExist. Unless Archived, the name must not come from the content.
	OpenBeside func(name string) (io.ReadCloser, error)
	// Extension is the name's, in lower case, with the dot and without ".gz".
	Extension string
	// Geographic is set by a reader whose format or file says that the
	// coordinates are longitude and latitude on WGS 84, to be converted unasked;
	// the Builder's Geographic waits for Degrees. OtherCRS is set by a reader
	// whose file names another system.
	Geographic bool
	OtherCRS   string
	// HeightScale is set by a reader whose file gives Z in another unit than X and
	// Y, to the factor that converts it. A file may say so only after its coordinates.
	HeightScale float64
}

// An Output takes a file's content. Write errors stick, and the caller flushes
// and checks, so a writer needs to look at one only to stop early.
type Output struct {
	*bufio.Writer
	// Extension is as in [Input].
	Extension string

	taken taken
}

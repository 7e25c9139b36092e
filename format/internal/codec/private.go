package codec

import (
	"iter"

	"github.com/graze/graze/curve"
	"github.com/graze/graze/format/internal/private"
	"github.com/graze/graze/format/model"
)

// These are unexported methods of package model, which documents them.
var (
	Extras        = private.Extras.(func(m *model.Model, record int) iter.Seq2[string, model.Value])
	SetExtra      = private.SetExtra.(func(b *model.Builder, name string, v model.Value))
	Edited        = private.Edited.(func(m *model.Model, record int) bool)
	FilePath      = private.FilePath.(func(m *model.Model, line int) (path curve.Path, vertices []int))
	ConvertWithin = private.ConvertWithin.(func(f *model.Frame, m *model.Model, most int) (*model.Model, error))
)

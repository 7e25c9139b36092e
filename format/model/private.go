package model

import "github.com/graze/graze/format/internal/private"

func init() {
	private.Extras, private.SetExtra, private.Edited = (*Model).extras, (*Builder).setExtra, (*Model).edited
	private.FilePath, private.ConvertWithin = (*Model).filePath, (*Frame).convertWithin
}

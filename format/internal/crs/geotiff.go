package crs

import (
	"cmp"
	"encoding/binary"
	"strings"

	"github.com/graze/graze/format/internal/codec"
	"github.com/graze/graze/format/internal/scan"
	"github.com/graze/graze/format/model"
)

// The TIFF tags that hold GeoTIFF's keys, and the numbers and texts that they refer to.
const (
	KeysTag    = 34735
	NumbersTag = 34736
	TextsTag   = 34737
)

// GeoTIFF's keys.
const (
	modelTypeKey         = 1024
	citationKey          = 1026
	geographicKey        = 2048
	projectedKey         = 3072
	projectedCitationKey = 3073
	unitKey              = 3076
	unitSizeKey          = 3077
	verticalKey          = 4096
	verticalUnitKey      = 4099

	projectedModel = 1
	userDefined    = 32767
)

var unitCodes = map[int]model.Unit{9001: model.Metre, 9002: model.Foot, 9003: model.SurveyFoot, 9036: model.Kilometre}

// FromKeys returns the system that the content of GeoTIFF's three tags describes.
func FromKeys(keys, numbers, texts []byte) System {
	codes, citations := map[int]int{}, map[int]string{}
	var unitSize float64
	for at := 8; at+8 <= len(keys); at += 8 { // the first entry is a header
		word := func(i int) int { return int(binary.LittleEndian.Uint16(keys[at+2*i:])) }
		switch key, tag, count, value := word(0), word(1), word(2), word(3); {
		case tag == 0 && value < userDefined:
			codes[key] = value
		case tag == TextsTag && value+count <= len(texts) && (key == citationKey || key == projectedCitationKey):
			citations[key] = codec.OneLine(strings.Trim(scan.Text(texts[value:value+count]), "|\x00 "))
		case tag == NumbersTag && key == unitSizeKey && 8*value+8 <= len(numbers):
			unitSize = scan.Float64.Decode(numbers[8*value:], binary.LittleEndian)
		}
	}
	s := System{Unit: cmp.Or(unitCodes[codes[unitKey]], unitOf(unitSize)), HeightUnit: unitCodes[codes[verticalUnitKey]]}
	if codes[verticalKey] != 0 {
		s.Vertical = epsgName(codes[verticalKey])
	}
	switch {
	case codes[projectedKey] != 0:
		s.Name = epsgName(codes[projectedKey])
	case codes[geographicKey] != 0 && codes[modelTypeKey] != projectedModel:
		s.Name = epsgName(codes[geographicKey])
	default:
		s.Name = cmp.Or(citations[projectedCitationKey], citations[citationKey])
	}
	return s
}

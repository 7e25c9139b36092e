package document

import (
	"errors"
	"fmt"

	"github.com/graze/graze"
)

// CheckSolids is [graze.Scene.CheckSolids].
func (s *Subset) CheckSolids() error {
	var filter graze.Filter
	scene := s.index(&filter)
	err := scene.CheckSolids(filter)
	if open, ok := errors.AsType[*graze.OpenMeshError](err); ok {
		s.restore(&open.Element)
	}
	return placeOpenMesh(err)
}

// placeOpenMesh puts the error of a mesh that is not closed in the terms of its file.
func placeOpenMesh(err error) error {
	open, ok := errors.AsType[*graze.OpenMeshError](err)
	if !ok {
		return err
	}
	origin := PartOf(open.Element).provenance(open.Line)
	open.Line = origin.Line
	if origin.Name == "" {
		return fmt.Errorf("%s: %w", origin.Part.Name, open)
	}
	return fmt.Errorf("%s: %q: %w", origin.Part.Name, origin.Name, open)
}

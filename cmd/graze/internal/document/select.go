package document

import "github.com/graze/graze"

// Select is [graze.Scene.Select]. Of the options' filter, only the kinds count.
func (s *Subset) Select(region graze.Region, o graze.SelectOptions) []graze.Span {
	o.Filter.Planes, o.Filter.Accept = s.Filter.Planes, s.Filter.Accept
	return s.Scene.Select(nil, region, o)
}

package main

import (
	"go/constant"
	"go/types"
	"log"
	"slices"
	"strings"

	"golang.org/x/tools/go/packages"
)

// A layout answers questions about the declarations of package bvh, so that
// no size, offset or margin is written twice.
type layout struct {
	pkg   *types.Package
	sizes types.Sizes // the same for amd64 and arm64
}

func readLayout(folder string) *layout {
	// Without the assembly, the package does not depend on what is generated.
	config := packages.Config{Mode: packages.NeedName | packages.NeedTypes | packages.NeedSyntax, Dir: folder, BuildFlags: []string{"-tags=purego"}}
	loaded, err := packages.Load(&config, ".")
	if err != nil || packages.PrintErrors(loaded) > 0 {
		log.Fatal("package bvh does not load: ", err)
	}
	return &layout{loaded[0].Types, types.SizesFor("gc", "amd64")}
}

func (l *layout) lookUp(name string) types.Object {
	object := l.pkg.Scope().Lookup(name)
	if object == nil {
		log.Fatalf("package bvh does not declare %s", name)
	}
	return object
}

// number returns a constant.
func (l *layout) number(name string) float64 {
	x, _ := constant.Float64Val(l.lookUp(name).(*types.Const).Val())
	return x
}

func (l *layout) integer(name string) int { return int(l.number(name)) }

// resolve follows a path such as "walk.rows.2.offset", in which a number is an index.
func (l *layout) resolve(path string) (offset int, t types.Type) {
	steps := strings.Split(path, ".")
	if i := slices.IndexFunc(l.pkg.Imports(), func(p *types.Package) bool { return p.Name() == steps[0] }); i >= 0 {
		steps = steps[1:]
		t = l.pkg.Imports()[i].Scope().Lookup(steps[0]).Type()
	} else {
		t = l.lookUp(steps[0]).Type()
	}
	for _, step := range steps[1:] {
		if array, ok := t.Underlying().(*types.Array); ok {
			t = array.Elem()
			offset += int(step[0]-'0') * int(l.sizes.Sizeof(t))
			continue
		}
		field, embedding, _ := types.LookupFieldOrMethod(t, false, l.pkg, step)
		if field == nil {
			log.Fatalf("package bvh has no %s", path)
		}
		for _, i := range embedding {
			fields := slices.Collect(t.Underlying().(*types.Struct).Fields())
			offset, t = offset+int(l.sizes.Offsetsof(fields)[i]), fields[i].Type()
		}
	}
	return offset, t
}

func (l *layout) size(path string) int {
	_, t := l.resolve(path)
	return int(l.sizes.Sizeof(t))
}

// field returns the address of a path's end, given a pointer to its start.
func (l *layout) field(base scalar, path string) address {
	offset, _ := l.resolve(path)
	return address{base: base, offset: offset, size: l.size(path), name: strings.TrimPrefix(path, "walk.")}
}

// Api compares the module's exported API with its record in docs/api.txt.
//
// The record has one line for each thing that a program could rely on. A line
// that no longer holds is an incompatible change. With -add, new lines are
// recorded; none is ever removed.
package main

import (
	"flag"
	"fmt"
	"go/types"
	"log"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"golang.org/x/tools/go/packages"
)

func main() {
	root := flag.String("root", "..", "the module's folder")
	add := flag.Bool("add", false, "record additions")
	flag.Parse()
	log.SetFlags(0)

	path := filepath.Join(*root, "docs", "api.txt")
	text, err := os.ReadFile(path)
	if err != nil {
		log.Fatal(err)
	}
	recorded := strings.FieldsFunc(string(text), func(r rune) bool { return r == '\n' || r == '\r' })
	current := features(*root)
	if broken := without(recorded, current); len(broken) > 0 {
		log.Fatalf("incompatible change; these no longer hold:\n%s", strings.Join(broken, "\n"))
	}
	if *add {
		if err := os.WriteFile(path, []byte(strings.Join(current, "\n")+"\n"), 0o644); err != nil {
			log.Fatal(err)
		}
	} else if added := without(current, recorded); len(added) > 0 {
		log.Fatalf("new API; record it with `go run -C tools ./api -add`:\n%s", strings.Join(added, "\n"))
	}
}

func without(lines, others []string) []string {
	return slices.DeleteFunc(slices.Clone(lines), func(line string) bool { return slices.Contains(others, line) })
}

func features(root string) (lines []string) {
	loaded, err := packages.Load(&packages.Config{Mode: packages.NeedName | packages.NeedTypes, Dir: root}, "./...")
	if err != nil || packages.PrintErrors(loaded) > 0 {
		log.Fatal("the module does not load: ", err)
	}
	for _, p := range loaded {
		if p.Name == "main" || strings.Contains(p.PkgPath, "/internal/") {
			continue
		}
		for _, name := range p.Types.Scope().Names() {
			if object := p.Types.Scope().Lookup(name); object.Exported() {
				for _, feature := range describe(object) {
					lines = append(lines, p.Name+"."+name+feature)
				}
			}
		}
	}
	slices.Sort(lines)
	return lines
}

func describe(object types.Object) []string {
	switch o := object.(type) {
	case *types.Const:
		return []string{fmt.Sprintf(" const %s = %s", spell(o.Type()), o.Val().ExactString())}
	case *types.TypeName:
		return describeType(o.Type())
	case *types.Var:
		return []string{" var " + spell(o.Type())}
	}
	return []string{" " + spell(object.Type())}
}

func describeType(t types.Type) (lines []string) {
	if fields, ok := t.Underlying().(*types.Struct); ok {
		lines = append(lines, " type struct")
		for field := range fields.Fields() {
			if field.Exported() && field.Embedded() {
				lines = append(lines, " embeds "+spell(field.Type()))
			} else if field.Exported() {
				lines = append(lines, "."+field.Name()+" field "+spell(field.Type()))
			}
		}
	} else {
		lines = append(lines, " type "+spell(t.Underlying()))
	}
	if types.Comparable(t) {
		lines = append(lines, " is comparable")
	}
	for method := range types.NewMethodSet(types.NewPointer(t)).Methods() {
		if m := method.Obj(); m.Exported() {
			receiver := " method "
			if types.NewMethodSet(t).Lookup(m.Pkg(), m.Name()) == nil {
				receiver = " pointer method "
			}
			lines = append(lines, "."+m.Name()+receiver+spell(m.Type()))
		}
	}
	return lines
}

// spell leaves out the names of parameters and results, which are free to change.
func spell(t types.Type) string {
	f, ok := t.(*types.Signature)
	if !ok {
		return types.TypeString(t, (*types.Package).Name)
	}
	var generics []string
	for p := range f.TypeParams().TypeParams() {
		generics = append(generics, spell(p)+" "+spell(p.Constraint()))
	}
	list := func(tuple *types.Tuple) string {
		var spelled []string
		for v := range tuple.Variables() {
			spelled = append(spelled, spell(v.Type()))
		}
		return strings.Join(spelled, ", ")
	}
	text := "func"
	if len(generics) > 0 {
		text += "[" + strings.Join(generics, ", ") + "]"
	}
	text += "(" + list(f.Params())
	if f.Variadic() {
		text += "..."
	}
	return strings.TrimSuffix(text+") ("+list(f.Results())+")", " ()")
}

package gltf

import (
	"bytes"
	"encoding/json"
	"fmt"
	"math"
	"reflect"
	"strconv"

	"github.com/graze/graze/format/internal/codec"
	"github.com/graze/graze/format/internal/scan"
	"github.com/graze/graze/format/model"
	"github.com/graze/graze/geom"
)

// A document is the part of glTF's JSON that holds geometry.
type document struct {
	Asset struct {
		Version, Copyright string
		Extras             extras
	}
	Extras             extras
	ExtensionsUsed     []string
	ExtensionsRequired []string
	Scene              whole
	Scenes             []struct {
		Nodes  []whole
		Extras extras
	}
	Nodes                         []node
	Meshes                        []mesh
	Skins                         []skin
	Materials                     []material
	Animations, Cameras, Textures []struct{}
	Accessors                     []accessor
	BufferViews                   []bufferView
	Buffers                       []buffer
}

// A whole is an index or a size. It has 32 bits, so that int64 holds a product of two.
type whole uint32

// UnmarshalJSON takes any way to write a whole number, such as 2.0 or 2e0.
func (w *whole) UnmarshalJSON(text []byte) error {
	if string(text) == "null" {
		return nil
	}
	x, err := strconv.ParseFloat(string(text), 64)
	if err != nil || x < 0 || x > math.MaxUint32 || x != math.Trunc(x) {
		return &json.UnmarshalTypeError{Value: "value " + scan.Quote(text), Type: reflect.TypeFor[whole]()}
	}
	*w = whole(x)
	return nil
}

// extras are what a program has attached to a node, a mesh or a primitive.
type extras []model.Field

// UnmarshalJSON takes the members of an object in order. Any other value is named "extras".
func (e *extras) UnmarshalJSON(text []byte) error {
	*e = nil
	if text[0] != '{' {
		*e = extras{{Name: "extras", Value: codec.JSONValue(text)}}
		return nil
	}
	decoder := json.NewDecoder(bytes.NewReader(text))
	_, err := decoder.Token()
	for err == nil && decoder.More() {
		var name json.Token
		var value json.RawMessage
		name, err = decoder.Token()
		if err == nil {
			err = decoder.Decode(&value)
		}
		if err == nil {
			*e = append(*e, model.Field{Name: fmt.Sprint(name), Value: codec.JSONValue([]byte(value))})
		}
	}
	return err
}

type node struct {
	Name        string
	Extras      extras
	Children    []whole
	Mesh, Skin  *whole
	Matrix      []float64
	Translation []float64
	Rotation    []float64
	Scale       []float64
	Weights     []float64
	Extensions  struct {
		Visibility struct{ Visible *bool }         `json:"KHR_node_visibility"`
		Instancing struct{ Attributes attributes } `json:"EXT_mesh_gpu_instancing"`
	}

	// Set by scene.measure.
	size      float64
	depth     int // of the nesting from here, or 0 if not yet known
	measuring bool
}

// hidden reports whether the node and all below it are not shown.
func (n *node) hidden() bool {
	visible := n.Extensions.Visibility.Visible
	return visible != nil && !*visible
}

type skin struct {
	Joints              []whole
	InverseBindMatrices *whole

	matrices []geom.Mat4 // set by scene.jointMatrices
}

type mesh struct {
	Name       string
	Extras     extras
	Primitives []primitive
	Weights    []float64

	size float64 // set by scene.measure
}

type material struct{ Name string }

// attributes gives the accessor for each kind of value that a vertex has.
type attributes map[string]whole

func (a attributes) has(name string) bool {
	_, ok := a[name]
	return ok
}

type primitive struct {
	Attributes              attributes
	Indices, Material, Mode *whole
	Extras                  extras
	Targets                 []attributes

	decoded *geometry
}

type accessor struct {
	span
	Count      whole
	Type       string
	Normalized bool
	Sparse     *struct {
		Count           whole
		Indices, Values span
	}

	decoded *array
}

// A span is where the elements of an array start.
type span struct {
	BufferView    *whole
	ByteOffset    whole
	ComponentType whole
}

type bufferView struct{ Buffer, ByteOffset, ByteLength, ByteStride whole }

type buffer struct {
	URI        string
	ByteLength whole

	data []byte
}

// element returns list[i], where the list has the given name in the JSON.
func element[T any](list []T, name string, i whole) (*T, error) {
	if int64(i) >= int64(len(list)) {
		return nil, fmt.Errorf("there is no %s[%d]", name, i)
	}
	return &list[i], nil
}

// within says which element an error is about. It returns nil for nil.
func within[I int | whole](name string, i I, err error) error {
	if err == nil {
		return nil
	}
	return fmt.Errorf("%s[%d]: %w", name, i, err)
}

// transform returns the node's matrix, given whole or in parts.
func (n *node) transform() (geom.Mat4, error) {
	for _, part := range [...]struct {
		name    string
		numbers []float64
		want    int
	}{{"matrix", n.Matrix, 16}, {"translation", n.Translation, 3}, {"rotation", n.Rotation, 4}, {"scale", n.Scale, 3}} {
		if len(part.numbers) != 0 && len(part.numbers) != part.want {
			return geom.Mat4{}, fmt.Errorf("the %s has %d numbers, not %d", part.name, len(part.numbers), part.want)
		}
	}
	if len(n.Matrix) > 0 {
		return geom.Mat4(n.Matrix), nil
	}
	p := restingPose
	copy(p[0][:], n.Translation)
	copy(p[1][:], n.Rotation)
	copy(p[2][:], n.Scale)
	return p.matrix(), nil
}

// A pose is a translation, a rotation as the quaternion x, y, z, w, and a scale.
type pose [3][4]float64

var restingPose = pose{{}, {3: 1}, {1, 1, 1}}

func (p *pose) matrix() geom.Mat4 {
	x, y, z, w := p[1][0], p[1][1], p[1][2], p[1][3]
	k := 0.0 // divides by the quaternion's norm, which float32 leaves slightly off 1
	if norm := x*x + y*y + z*z + w*w; norm > 0 {
		k = 2 / norm
	}
	return geom.Mat4{
		1 - k*(y*y+z*z), k * (x*y + z*w), k * (x*z - y*w), 0,
		k * (x*y - z*w), 1 - k*(x*x+z*z), k * (y*z + x*w), 0,
		k * (x*z + y*w), k * (y*z - x*w), 1 - k*(x*x+y*y), 0,
		p[0][0], p[0][1], p[0][2], 1,
	}.Mul(geom.Scaling(vec(p[2])))
}

func vec(v [4]float64) geom.Vec3 { return geom.Vec3{X: v[0], Y: v[1], Z: v[2]} }

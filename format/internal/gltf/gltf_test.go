package gltf_test

import (
	"encoding/base64"
	"encoding/binary"
	"fmt"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/graze/graze/format"
	"github.com/graze/graze/format/internal/formattest"
	"github.com/graze/graze/format/model"
)

// buffer holds a square in float32, four strided int8 vectors, and indices.
var buffer = func() []byte {
	data, _ := binary.Append(nil, binary.LittleEndian, []float32{0, 0, 0, 1, 0, 0, 1, 1, 0, 0, 1, 0})
	return append(data, 0, 0, 0, 9, 127, 0x80, 0, 9, 127, 0x80, 0, 9, 0, 0, 127, 9 /**/, 0, 1, 255, 2, 3, 0, 0, 0)
}()

const (
	views = `"bufferViews":[{"byteLength":48},{"byteOffset":48,"byteLength":16,"byteStride":4},{"byteOffset":64,"byteLength":8}]`
	// The first accessors are the square, the int8 vectors, and the indices 0 1 restart 2 3 0.
	accessors = `"accessors":[{"bufferView":0,"componentType":5126,"count":4,"type":"VEC3"},
		{"bufferView":1,"componentType":5120,"normalized":true,"count":4,"type":"VEC3"},
		{"bufferView":2,"componentType":5121,"count":6,"type":"SCALAR"},
		{"componentType":5126,"count":2,"type":"VEC3","sparse":{"count":1,
			"indices":{"bufferView":2,"byteOffset":1,"componentType":5121},"values":{"bufferView":0,"byteOffset":24}}},
		{"bufferView":1,"componentType":5120,"count":2,"type":"VEC3"}]`
	oneNode = `"nodes":[{"mesh":0}]`
	strip   = `"attributes":{"POSITION":3},"mode":3`
)

func document(uri, primitive, nodes string) string {
	return fmt.Sprintf(`{"asset":{"version":"2.0"},"buffers":[{"uri":%q,"byteLength":72}],%s,%s,"materials":[{"name":"m"}],"meshes":[{"primitives":[{%s}]}],%s}`,
		uri, views, accessors, primitive, nodes)
}

func embedded(primitive, nodes string) string {
	return document("data:application/octet-stream;base64,"+base64.StdEncoding.EncodeToString(buffer), primitive, nodes)
}

func container(primitive, nodes string) string {
	word := func(n int) string { return string(binary.LittleEndian.AppendUint32(nil, uint32(n))) }
	text := document("", primitive, nodes)
	chunks := word(len(text)) + "JSON" + text + word(len(buffer)) + "BIN\x00" + string(buffer)
	return "glTF" + word(2) + word(12+len(chunks)) + chunks
}

func expect(t *testing.T, primitive, nodes, want string) {
	t.Helper()
	for _, content := range []string{embedded(primitive, nodes), container(primitive, nodes)} {
		formattest.Expect(t, formattest.Read(t, "-", content, format.ReadOptions{}), want)
	}
}

func TestPrimitives(t *testing.T) {
	const square = `"attributes":{"POSITION":0},`
	for primitive, want := range map[string]string{
		square + `"mode":1`:                    "/: 0 0 0, 1 0 0 @0\n/: 1 1 0, 0 1 0 @0",
		square + `"mode":2,"indices":2`:        "/: 0 0 0, 1 0 0 @0, 0 0 0 @0\n/: 1 1 0, 0 1 0 @0, 0 0 0 @0, 1 1 0 @0",
		square + `"mode":3,"indices":2`:        "/: 0 0 0, 1 0 0 @0\n/: 1 1 0, 0 1 0 @0, 0 0 0 @0",
		square + `"material":0`:                "/m @0: [0 0 0, 1 0 0, 1 1 0]",
		square + `"mode":5`:                    "/ @0: [0 0 0, 1 0 0, 1 1 0] [1 0 0, 0 1 0, 1 1 0]",
		square + `"mode":6`:                    "/ @0: [1 0 0, 1 1 0, 0 0 0] [1 1 0, 0 1 0, 0 0 0]",
		`"attributes":{"POSITION":1},"mode":1`: "/: 0 0 0, 1 -1 0 @0, 0 0 1 @0", // normalised, and chained by position
		`"attributes":{"POSITION":4},"mode":0`: "/: 0 0 0 @0\n/: 127 -128 0 @0",
		strip:                                  "/: 0 0 0, 1 1 0 @0",
	} {
		expect(t, primitive, oneNode, want)
	}
}

func TestNodes(t *testing.T) {
	for nodes, want := range map[string]string{
		`"nodes":[{"children":[1],"matrix":[1,0,0,0,0,1,0,0,0,0,1,0,0,0,5,1]},
			{"name":"n","mesh":0,"translation":[1,0,0],"rotation":[0.5,0.5,0.5,0.5],"scale":[2,3,1]}]`: "n/: 1 0 5, 1 2 8 @1",
		`"scene":1,"scenes":[{"nodes":[0]},{"nodes":[1]}],"nodes":[{"mesh":0},{"mesh":0}]`:                                       "/: 0 0 0, 1 1 0 @1",
		`"nodes":[{"mesh":0,"scale":[2,2,2],"extensions":{"EXT_mesh_gpu_instancing":{"attributes":{"TRANSLATION":3}}}}]`:         "/: 0 0 0, 2 2 0 @0\n/: 2 2 0, 4 4 0 @0",
		`"nodes":[{"mesh":0.0},{"mesh":0e0,"children":[2.0],"extensions":{"KHR_node_visibility":{"visible":false}}},{"mesh":0}]`: "/: 0 0 0, 1 1 0 @0",
		`"extensionsRequired":["KHR_mesh_quantization"]`:                                                                         "/: 0 0 0, 1 1 0 @0",
	} {
		expect(t, strip, nodes, want)
	}
}

// withAccessors returns a file with an accessor for each slice, of the type that precedes it.
func withAccessors(rest string, typesAndValues ...any) string {
	var data []byte
	var accessors []string
	for pair := range slices.Chunk(typesAndValues, 2) {
		component := 5126
		if _, ok := pair[1].([]uint8); ok {
			component = 5121
		}
		count := reflect.ValueOf(pair[1]).Len() / map[any]int{"SCALAR": 1, "VEC3": 3, "VEC4": 4, "MAT4": 16}[pair[0]]
		accessors = append(accessors, fmt.Sprintf(`{"bufferView":0,"byteOffset":%d,"componentType":%d,"count":%d,"type":%q}`, len(data), component, count, pair[0]))
		data, _ = binary.Append(data, binary.LittleEndian, pair[1])
	}
	return fmt.Sprintf(`{"asset":{"version":"2.0"},"buffers":[{"uri":"data:;base64,%s"}],"bufferViews":[{"byteLength":%d}],"accessors":[%s],%s}`,
		base64.StdEncoding.EncodeToString(data), len(data), strings.Join(accessors, ","), rest)
}

func TestTheLargestIndexRestartsOnlyWhatIsConnected(t *testing.T) {
	positions := make([]float32, 3*256)
	for i := range 256 {
		positions[3*i] = float32(i)
	}
	for mode, want := range map[int]string{3: "/: 0 0 0, 1 0 0 @0\n/: 2 0 0, 3 0 0 @0, 4 0 0 @0", 4: "/ @0: [0 0 0, 1 0 0, 255 0 0] [2 0 0, 3 0 0, 4 0 0]"} {
		file := withAccessors(fmt.Sprintf(`"meshes":[{"primitives":[{"attributes":{"POSITION":0},"indices":1,"mode":%d}]}]`, mode),
			"VEC3", positions, "SCALAR", []uint8{0, 1, 255, 2, 3, 4})
		formattest.Expect(t, formattest.Read(t, "-", file, format.ReadOptions{}), want)
	}
}

// deformed has a segment from 0 to 1 on X. Its start follows joint 0, and its end joints 0 and 1 alike.
func deformed(nodes string) string {
	return withAccessors(`"meshes":[{"primitives":[{"attributes":{"POSITION":0,"JOINTS_0":1,"WEIGHTS_0":2},"targets":[{"POSITION":0}],"mode":3}]}],`+nodes,
		"VEC3", []float32{3: 1, 5: 0}, "VEC4", []uint8{5: 1, 7: 0}, "VEC4", []float32{0: 1, 4: 0.5, 5: 0.5, 7: 0},
		"MAT4", []float32{0: 1, 5: 1, 10: 1, 14: -7, 15: 1, 16: 1, 21: 1, 26: 1, 30: -7, 31: 1})
}

func TestSkinsAndMorphsAtRest(t *testing.T) {
	const skeleton = `{"translation":[0,0,7],"children":[2]},{"translation":[0,4,0]}]`
	for nodes, want := range map[string]string{
		`"skins":[{"joints":[1,2]}],"nodes":[{"mesh":0,"skin":0,"translation":[100,0,0]},` + skeleton: "/: 0 0 7, 1 2 7 @0",
		`"skins":[{"joints":[1,2],"inverseBindMatrices":3}],"nodes":[{"mesh":0,"skin":0},` + skeleton: "/: 0 0 0, 1 2 0 @0",
		`"nodes":[{"mesh":0,"weights":[0.5],"translation":[100,0,0]},{"mesh":0}]`:                     "/: 100 0 0, 101.5 0 0 @0\n/: 0 0 0, 1 0 0 @1",
	} {
		formattest.Expect(t, formattest.Read(t, "-", deformed(nodes), format.ReadOptions{}), want)
	}
}

func TestExtrasBecomeAttributes(t *testing.T) {
	m := formattest.Read(t, "-", embedded(strip+`,"extras":{"bore":2.5}`,
		`"nodes":[{"mesh":0,"extras":{"tag":"P-1","id":7,"more":{"a":[1]}}},{"mesh":0,"extras":"spare"}]`), format.ReadOptions{})
	formattest.ExpectColumns(t, m, `record tag: "P-1"`, "record id: 7", `record more: {"a":[1]}`, "record bore: 2.5 2.5", `record extras: "spare"`)
	if m.Unit != model.Metre || m.Ignored["materials"] != 1 || m.Junction(0) == m.Junction(2) {
		t.Errorf("got the unit %v, ignored %v, and junction %d in both nodes", m.Unit, m.Ignored, m.Junction(0))
	}
}

func TestWhatIsLeftOutIsCounted(t *testing.T) {
	m := formattest.Read(t, "-", embedded(`"attributes":{"POSITION":0},"targets":[{}]},{`,
		`"nodes":[{"mesh":0,"skin":0}],"animations":[{}],"extensionsRequired":["KHR_texture_basisu","ACME_nurbs"]`), format.ReadOptions{})
	const want = "map[animations:1 indices that make no whole line or triangle:1 morph targets:1 primitives without positions:1 skins:1]"
	if fmt.Sprint(m.Skipped) != want || len(m.Warnings) != 1 || !strings.Contains(m.Warnings[0], "ACME_nurbs") {
		t.Errorf("got skipped %v, warnings %q", m.Skipped, m.Warnings)
	}
}

func TestBuffersStayInTheFolder(t *testing.T) {
	outer := t.TempDir()
	options := format.ReadOptions{Folder: filepath.Join(outer, "model")}
	inside, outside := filepath.Join(options.Folder, "data", "a b.bin"), filepath.Join(outer, "outside.bin")
	for path, data := range map[string][]byte{inside: buffer, outside: buffer, filepath.Join(options.Folder, "cut.bin"): buffer[:50]} {
		if os.MkdirAll(filepath.Dir(path), 0o700) != nil || os.WriteFile(path, data, 0o600) != nil {
			t.Fatal("cannot write", path)
		}
	}
	for _, uri := range []string{"data/a%20b.bin", `./data\a b.bin`} {
		formattest.Expect(t, formattest.Read(t, "a.gltf", document(uri, strip, oneNode), options), "/: 0 0 0, 1 1 0 @0")
	}
	refused := map[string]string{
		"../outside.bin": "leaves the file's folder", "data/%2e%2e/%2e%2e/outside.bin": "leaves the file's folder",
		outside: "leaves the file's folder", "file://" + outside: "is a URL", "https://example.invalid/a.bin": "is a URL",
		"data": "not a regular file", "gone.bin": `buffers[0]: "gone.bin"`, "cut.bin": "offset 50",
	}
	if os.Symlink("../outside.bin", filepath.Join(options.Folder, "link.bin")) == nil {
		refused["link.bin"] = "escapes"
	}
	for uri, want := range refused {
		formattest.Refuse(t, "a.gltf", document(uri, strip, oneNode), options, want)
	}
	formattest.Refuse(t, "-", document("cut.bin", strip, oneNode), format.ReadOptions{}, "no folder")
}

// chain returns nodes of which each holds copies of the next.
func chain(length, copies int) string {
	nodes := `"nodes":[`
	for i := range length {
		nodes += `{"children":[` + strings.Repeat(fmt.Sprint(",", i+1), copies)[1:] + `]},`
	}
	return nodes + `{"mesh":0}]`
}

func TestRefusals(t *testing.T) {
	changed := func(from, to string) string { return strings.Replace(embedded(strip, oneNode), from, to, 1) }
	for content, want := range map[string]string{
		`{"asset":{"version":"1.0"},"nodes":{}}`:                               `glTF "1.0"`,
		"glTF\x01\x00\x00\x00\x0c\x00\x00\x00":                                 "GLB version 1",
		embedded(strip, `"extensionsRequired":["KHR_draco_mesh_compression"]`): "compressed with KHR_draco",
		embedded(strip, `"scenes":[{"nodes":[0]}],"nodes":[{"children":[0]}]`): "nodes[0]: it contains itself",
		embedded(strip, `"nodes":[{"children":[1]},{"children":[0]}]`):         "it contains itself",
		embedded(strip, chain(300, 1)):                                         "nested deeper",
		embedded(strip, chain(60, 2)):                                          "expands over the limit",
		embedded(strip, `"nodes":[{"mesh":1}]`):                                "there is no meshes[1]",
		embedded(strip, `"nodes":[{"mesh":-1}]`):                               `cannot be a JSON value "-1"`,
		embedded(strip, `"nodes":[{"mesh":0.5}]`):                              `cannot be a JSON value "0.5"`,
		embedded(strip, `"nodes":[{"scale":[2]}]`):                             "the scale has 1 numbers",
		embedded(strip+`,"indices":2`, oneNode):                                "index 3 is 2, and there are only 2",
		embedded(strip+`,"indices":0`, oneNode):                                "where SCALAR is needed",
		changed(`"mode":3`, `"mode":7`):                                        "7 is not a mode",
		changed(`"count":2`, `"count":2000000000`):                             "over the limit of 128 MiB",
		changed(`"count":2`, `"count":1`):                                      "it sets element 1",
		changed(`"byteOffset":24`, `"byteOffset":40`):                          "end at offset 52 of a bufferView of 48",
		changed(`"byteLength":48`, `"byteLength":80`):                          "of a buffer of 72 bytes",
	} {
		formattest.Refuse(t, "a.gltf", content, format.ReadOptions{}, want)
	}
}

func TestTruncation(t *testing.T) {
	for _, content := range []string{embedded(strip, oneNode), container(strip, oneNode)} {
		formattest.Truncate(t, "a.glb", content, len(content)-1)
	}
}

func FuzzRead(f *testing.F) {
	formattest.Fuzz(f, format.ReadOptions{Format: "gltf"}, embedded(strip, chain(2, 2)), deformed(`"skins":[{"joints":[0,0],"inverseBindMatrices":3}],"nodes":[{"mesh":0,"skin":0,"weights":[1]}]`),
		container(`"attributes":{"POSITION":1},"indices":2,"mode":1`, oneNode),
		embedded(`"attributes":{"POSITION":0},"mode":5`, `"nodes":[{"mesh":0,"rotation":[0,0,0,1],"extensions":{"EXT_mesh_gpu_instancing":{"attributes":{"SCALE":4}}}}]`))
}

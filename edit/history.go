package edit

import (
	"errors"
	"fmt"
	"maps"
	"slices"

	"github.com/graze/graze"
)

// ErrConflict is wrapped by the error for an undo, a redo or a gesture that finds
// one of its shapes changed or removed by the host.
var ErrConflict = errors.New("it has been changed outside the editor")

func conflict(id graze.ID) error { return fmt.Errorf("edit: shape %d: %w", id, ErrConflict) }

const (
	defaultHistory = 100
	// historyVertices bounds the memory of old geometries, to about a gigabyte.
	historyVertices = 1 << 25
)

// A version is a shape at one moment. The zero version is its absence.
type version struct {
	present bool
	shape   graze.Shape
	// These are never written once they are here.
	origins map[int]Origin
	traces  map[int]Trace
}

// A revision takes one shape from one version to another.
type revision struct {
	id            graze.ID
	before, after version
	lines         []int // those that differ, in order
	built         int   // how many vertices the two versions do not share
}

// A document is a scene with its history. Every edit goes through it.
type document struct {
	scene *graze.Scene
	// Each step is kept facing the way in which it will next be applied.
	undo, redo [][]revision
	// traced holds the latest version of each shape that has origins or traces.
	traced map[graze.ID]version
	// changes and dropped are what the host has yet to hear of.
	changes []Change
	dropped int
}

// version returns a shape as it is now.
func (d *document) version(id graze.ID) version { return d.versionIn(d.scene, id) }

// versionIn returns a shape as the scene or a clone of it has it.
func (d *document) versionIn(scene *graze.Scene, id graze.ID) version {
	shape, present := scene.Shape(id)
	v := version{present: present, shape: shape}
	if known := d.traced[id]; known.shape.Geometry == shape.Geometry {
		v.origins, v.traces = known.origins, known.traces
	}
	return v
}

// holds reports whether the scene has this version of a shape. The tag is left
// out: it is the host's to change, and may not be comparable.
func (d *document) holds(id graze.ID, v version) bool {
	shape, present := d.scene.Shape(id)
	shape.Tag, v.shape.Tag = nil, nil
	return present == v.present && shape == v.shape
}

// apply makes all of the revisions or none.
func (d *document) apply(step []revision) error {
	for i := range step {
		r := &step[i]
		if !d.holds(r.id, r.before) {
			return conflict(r.id)
		}
		if now, present := d.scene.Shape(r.id); present {
			r.before.shape.Tag = now.Tag
			if r.after.present {
				r.after.shape.Tag = now.Tag
			}
		}
	}
	for i, r := range step {
		err := d.put(r.id, r.after)
		if err == nil {
			continue
		}
		err = errors.Join(err, d.takeBack(step[:i]))
		if errors.Is(err, graze.ErrNoShape) || errors.Is(err, errHasChildren) { // its family has changed
			return conflict(r.id)
		}
		return fmt.Errorf("edit: %w", err)
	}
	d.report(step...)
	return nil
}

// takeBack undoes revisions of which the host has not heard.
func (d *document) takeBack(made []revision) (err error) {
	for _, r := range slices.Backward(made) {
		err = errors.Join(err, d.put(r.id, r.before))
	}
	return err
}

var errHasChildren = errors.New("a shape to remove has children")

func (d *document) put(id graze.ID, v version) error {
	switch _, present := d.scene.Shape(id); {
	case !v.present && len(d.scene.Children(id)) > 0:
		return errHasChildren
	case !v.present:
		return d.scene.Remove(id)
	case !present:
		return d.scene.Restore(id, v.shape)
	}
	return d.scene.Set(id, v.shape)
}

// report notes revisions that have been made to the scene.
func (d *document) report(made ...revision) {
	for _, r := range made {
		d.changes = append(d.changes, r.change())
		if len(r.after.origins)+len(r.after.traces) > 0 {
			d.traced[r.id] = r.after
		} else {
			delete(d.traced, r.id)
		}
	}
}

func (r *revision) change() Change {
	change := Change{Kind: Changed, ID: r.id, Shape: r.after.shape, Origins: r.after.origins, Traces: r.after.traces}
	count := r.after.shape.Geometry.Lines()
	switch {
	case !r.after.present:
		change.Kind, change.Shape = Removed, r.before.shape
	case !r.before.present:
		change.Kind, change.Lines = Added, allLines(count)
	default:
		existing, _ := slices.BinarySearch(r.lines, count)
		change.Lines = r.lines[:existing:existing]
	}
	return change
}

// record adds a step that has been made, and keeps at most limit of them.
func (d *document) record(step []revision, limit int) {
	d.undo, d.redo = append(d.undo, reversed(step)), nil
	// Let go of the geometries that the host has replaced.
	maps.DeleteFunc(d.traced, func(id graze.ID, _ version) bool { return d.version(id).traces == nil })
	if limit == 0 {
		limit = defaultHistory
	}
	kept, vertices := 0, 0
	for _, step := range slices.Backward(d.undo) {
		for _, r := range step {
			vertices += r.built
		}
		if kept >= limit || kept > 0 && vertices > historyVertices {
			break
		}
		kept++
	}
	d.dropped += len(d.undo) - kept
	d.undo = slices.Delete(d.undo, 0, len(d.undo)-kept)
}

// travel applies the last step of one stack, and moves it to the other.
func (d *document) travel(from, to *[][]revision) error {
	last := len(*from) - 1
	step := (*from)[last]
	if err := d.apply(step); err != nil {
		return err
	}
	*from, *to = slices.Delete(*from, last, last+1), append(*to, reversed(step))
	return nil
}

// reversed turns a step, in place, into the one that takes it back.
func reversed(step []revision) []revision {
	slices.Reverse(step)
	for i := range step {
		step[i].before, step[i].after = step[i].after, step[i].before
	}
	return step
}

// unchangedSince returns an error if a shape is not as it was in an earlier clone.
func (d *document) unchangedSince(earlier *graze.Scene, id graze.ID) error {
	shape, _ := earlier.Shape(id)
	if !d.holds(id, version{present: true, shape: shape}) {
		return conflict(id)
	}
	return nil
}

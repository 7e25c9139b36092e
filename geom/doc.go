// Package geom holds 3D value types and the kernels that measure between them:
// closest points, distances, ray intersections and times of impact.
//
// Every type is a plain value, safe to copy and to read concurrently, and no
// kernel allocates. Inputs must be finite.
//
// The kernels use no absolute epsilon. A distance is within 1e-14 times the
// extent of the inputs (the size of their bounding box), for coordinates from
// 1e-140 to 1e140 and however far the inputs lie from the origin. Zero-length
// and parallel input are ordinary cases. Each product is rounded before it is
// summed, so the kernels give the same bits on every instruction set.
package geom

// Tubes and balls at their world radius: each pixel of a box round the segment
// casts a ray at the capsule. As in a pick, a line's width goes round the outside.
// Alpha is coverage.

import { CAMERA, SLOTS } from "./common.glsl.js";

export const TUBES = {
  verticesPerSlot: 18,

  vertex: /* glsl */ `
${SLOTS}
uniform float width;
out vec3 onBox;         // from the segment's start
flat out vec4 start;    // and the radius
flat out vec4 axis;     // and the length
flat out vec3 colourA, colourB;

void main() {
  gl_Position = NOWHERE;
  Segment s;
  if (!segmentOf(vertexID() / 18, s) || s.radius == 0.0) return;
  float len = distance(s.a, s.b);
  vec3 x = len > 0.0 ? (s.b - s.a) / len : vec3(1, 0, 0);
  vec3 y = normalize(cross(x, abs(x.z) < 0.7 ? vec3(0, 0, 1) : vec3(0, 1, 0)));
  float room = s.radius + (1.0 + 0.5 * width) * pixelSize(max(-s.a.z, -s.b.z));
  mat3 box = mat3(x * (0.5 * len + room), y * room, cross(x, y) * room);

  // Of each pair of faces, only the one nearer the eye can show.
  int face = vertexID() % 18 / 6;
  vec2 corner = QUAD[vertexID() % 6];
  vec3 middle = 0.5 * (s.b - s.a);
  float side = dot(box[face], sightLine(s.a + middle)) > 0.0 ? -1.0 : 1.0;
  onBox = middle + side * box[face] + corner.x * box[(face + 1) % 3] + corner.y * box[(face + 2) % 3];
  start = vec4(s.a, s.radius);
  axis = vec4(x, len);
  colourA = s.colourA;
  colourB = s.colourB;
  gl_Position = projection * vec4(s.a + onBox, 1);
}`,

  fragment: /* glsl */ `
${CAMERA}
uniform float width;
in vec3 onBox;
flat in vec4 start, axis;
flat in vec3 colourA, colourB;
out vec4 fragment;

vec3 across(vec3 v, vec3 direction) { return v - dot(v, direction) * direction; }
vec3 onAxis(vec3 p) { return axis.xyz * clamp(dot(p, axis.xyz), 0.0, axis.w); }

void main() {
  float radius = start.w;
  vec3 ray = sightLine(start.xyz + onBox);
  vec3 from = across(onBox, axis.xyz), drift = across(ray, axis.xyz);
  float speed2 = max(dot(drift, drift), 1e-12);
  float closest = -dot(from, drift) / speed2;
  float miss = length(across(onAxis(onBox + closest * ray) - onBox, ray));
  float coverage = ((radius - miss) / pixelSize(-start.z - onBox.z) + 0.5 * width) * scale + 0.5;
  if (coverage <= 0.0) discard;

  // The ray enters the capsule where it enters the ball that is level with its entry into the endless cylinder.
  vec3 gap = from + closest * drift;
  vec3 centre = onAxis(onBox + (closest - sqrt(max(radius * radius - dot(gap, gap), 0.0) / speed2)) * ray);
  vec3 aside = across(onBox - centre, ray);
  vec3 outward = aside - ray * sqrt(max(radius * radius - dot(aside, aside), 0.0));
  vec3 entry = start.xyz + centre + outward, normal = normalize(outward);

  vec4 clip = projection * vec4(entry, 1);
  gl_FragDepth = 0.5 + 0.5 * clip.z / clip.w;
  float gloss = pow(max(dot(normal, normalize(LIGHT - ray)), 0.0), 40.0);
  vec3 colour = mix(colourA, colourB, axis.w > 0.0 ? dot(centre, axis.xyz) / axis.w : 0.0);
  vec3 lit = colour * (0.3 + 0.25 * max(-dot(normal, ray), 0.0) + 0.55 * max(dot(normal, LIGHT), 0.0)) + 0.22 * gloss;
  fragment = vec4(fog(lit, -entry.z), min(coverage, 1.0));
}`,
};

// Lines and points of constant width: a quad round each segment, with round ends.
// Alpha is coverage.

import { CAMERA, SLOTS } from "./common.glsl.js";

export const LINES = {
  verticesPerSlot: 6,

  vertex: /* glsl */ `
${SLOTS}
uniform float width; // logical pixels
uniform vec4 ink;    // replaces the colour if its alpha is 1
uniform float relief;
out vec3 colour;
out vec3 place;      // along and across the segment, and its length, in pixels
flat out float halfWidth, radius;

vec4 row(int r) { return vec4(projection[0][r], projection[1][r], projection[2][r], projection[3][r]); }

// A thin cylinder is brightest where it runs square to the light. This one is
// low and to the side, so that the walls of a print differ from each other.
float shine(vec3 along) {
  if (along == vec3(0) || byDirection) return 1.0;
  float lean = dot(normalize(along), vec3(-0.55, 0.12, 0.83));
  return 1.0 - 0.55 * relief * lean * lean;
}

void main() {
  gl_Position = NOWHERE;
  Segment s;
  if (!segmentOf(vertexID() / 6, s) || !cut(s, row(3) + row(2))) return;
  // Ends far off the screen would cost the interpolation its digits.
  if (!cut(s, 2.0 * row(3) + row(0)) || !cut(s, 2.0 * row(3) - row(0))) return;
  if (!cut(s, 2.0 * row(3) + row(1)) || !cut(s, 2.0 * row(3) - row(1))) return;

  vec4 clipA = projection * vec4(s.a, 1), clipB = projection * vec4(s.b, 1);
  vec3 a = clipA.xyz / clipA.w, b = clipB.xyz / clipB.w;
  vec2 run = 0.5 * viewport * (b.xy - a.xy);
  float pixels = length(run);
  vec2 along = pixels > 1e-4 ? run / pixels : vec2(1, 0);

  vec2 corner = QUAD[vertexID() % 6];
  bool atA = corner.x < 0.0;
  halfWidth = 0.5 * width + (s.point ? 1.0 : 0.0); // or a lone point could hardly be seen
  radius = s.radius;
  vec2 shift = corner * vec2(halfWidth + 1.0 / scale, halfWidth); // room for the ends to fade
  vec3 end = atA ? a : b;
  gl_Position = vec4(end.xy + 2.0 * (shift.x * along + shift.y * vec2(-along.y, along.x)) / viewport, end.z, 1);
  place = vec3(shift.x + (atA ? 0.0 : pixels), shift.y, pixels);
  vec3 own = atA ? s.colourA : s.colourB;
  vec3 shaded = fog(own * shine(s.b - s.a), atA ? -s.a.z : -s.b.z);
  colour = mix(mix(shaded, own, s.selected ? 0.6 : 0.0), ink.rgb, ink.a);
}`,

  fragment: /* glsl */ `
${CAMERA}
uniform sampler2D depths;
uniform float hiddenOpacity; // of a highlight, where the kept scene is in front of it
in vec3 colour;
in vec3 place;
flat in float halfWidth, radius;
out vec4 fragment;

bool hidden() {
  float depth = depthOf(gl_FragCoord.z), front = depthOf(texelFetch(depths, ivec2(gl_FragCoord.xy), 0).r);
  return depth - front > 3.0 * radius + 8.0 * pixelSize(depth);
}

void main() {
  // Multisampling smooths the sides; only the ends need rounding off.
  float beyond = max(-place.x, place.x - place.z);
  float inside = halfWidth - length(vec2(beyond, place.y));
  fragment = vec4(colour, beyond > 0.0 ? clamp(inside * scale + 0.5, 0.0, 1.0) : 1.0);
  if (hiddenOpacity < 1.0 && hidden()) fragment.a *= hiddenOpacity;
}`,
};

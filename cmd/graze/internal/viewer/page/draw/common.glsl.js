// GLSL that several shaders include. They work in view space.

import { PALETTE_SIZE } from "./palette.js";
import { ROW } from "./store.js";

/** The values of the uniform colourBy, in order. */
export const COLOURINGS = ["layer", "line", "direction"];

/** maxClipPlanes in Go, and one for the section. */
export const MOST_PLANES = 16;

export const CAMERA = /* glsl */ `
uniform mat4 view, projection;
uniform vec2 viewport;   // logical pixels
uniform float scale;     // device pixels per logical pixel
uniform vec4 planes[${MOST_PLANES}];  // each keeps p where dot(plane, vec4(p, 1)) >= 0
uniform int planeCount;
uniform vec2 depthRange; // of the scene's box
uniform vec3 background;

bool perspective() { return projection[2][3] != 0.0; }
vec3 sightLine(vec3 p) { return perspective() ? normalize(p) : vec3(0, 0, -1); }
float pixelSize(float depth) { return 2.0 * (perspective() ? depth : 1.0) / (projection[1][1] * viewport.y); }

// Converts a value of the depth buffer.
float depthOf(float stored) {
  float z = 2.0 * stored - 1.0;
  return perspective() ? projection[3][2] / (z + projection[2][2]) : (projection[3][2] - z) / projection[2][2];
}

// Far things fade towards the background.
vec3 fog(vec3 colour, float depth) {
  return mix(colour, background, 0.5 * clamp((depth - depthRange.x) / (depthRange.y - depthRange.x), 0.0, 1.0));
}

const vec3 LIGHT = vec3(-0.36, 0.56, 0.75);
`;

export const SLOTS = /* glsl */ `
${CAMERA}
uniform usampler2D vertices, states;
uniform vec3 eyeHigh, eyeLow, selected;
uniform vec3 offset; // of the selection, while it is dragged
uniform vec3 palette[${PALETTE_SIZE}];
uniform int colourBy;

const uint SHOWN = 1u, SELECTED = 2u, POINT = 4u;
const vec4 NOWHERE = vec4(2, 2, 2, 1);
const vec2 QUAD[6] = vec2[](vec2(-1, -1), vec2(1, -1), vec2(1, 1), vec2(-1, -1), vec2(1, 1), vec2(-1, 1));

struct Vertex { vec3 at; float radius; uint paint; };

uint stateOf(int slot) { return texelFetch(states, ivec2(slot % ${ROW}, slot / ${ROW}), 0).r; }

// A position is the sum of two floats. Taking the eye from each first keeps
// every digit that shows, however near the eye comes.
Vertex vertexOf(int slot) {
  ivec2 texel = ivec2(2 * (slot % ${ROW}), slot / ${ROW});
  uvec4 high = texelFetch(vertices, texel, 0), low = texelFetch(vertices, texel + ivec2(1, 0), 0);
  vec3 fromEye = (uintBitsToFloat(high.xyz) - eyeHigh) + (uintBitsToFloat(low.xyz) - eyeLow);
  return Vertex(mat3(view) * fromEye, uintBitsToFloat(high.w), low.w);
}

vec3 layerColour(uint paint) { return palette[(paint >> 16) % ${PALETTE_SIZE}u]; }

vec3 colourOf(uint paint, uint state, vec3 along) {
  if ((state & SELECTED) != 0u) return selected;
  if (colourBy == 0) return layerColour(paint);
  if (colourBy == 2 && along != vec3(0)) return 0.2 + 0.8 * abs(normalize(along) * mat3(view));
  // The golden ratio keeps neighbours apart. Hues run from green to red, and leave out yellow.
  float hue = 0.27 + 0.8 * fract(0.4 + 0.618034 * float(paint & 0xffffu));
  return mix(vec3(0.45), vec3(0.95), clamp(abs(fract(hue + vec3(0, 2, 1) / 3.0) * 6.0 - 3.0) - 1.0, 0.0, 1.0));
}

// Cuts a segment to the kept side of a plane, and reports whether any is left.
bool cut(inout vec3 a, inout vec3 b, vec4 plane) {
  float fromA = dot(plane, vec4(a, 1)), fromB = dot(plane, vec4(b, 1));
  if (fromA < 0.0 && fromB < 0.0) return false;
  if (fromA < 0.0) a = mix(a, b, fromA / (fromA - fromB));
  else if (fromB < 0.0) b = mix(b, a, fromB / (fromB - fromA));
  return true;
}

struct Segment { vec3 a, b, colour; float radius; bool point, selected; };

// Reads the segment that starts at a slot, and reports whether any of it shows.
bool segmentOf(int slot, out Segment s) {
  uint state = stateOf(slot);
  if ((state & SHOWN) == 0u) return false;
  bool point = (state & POINT) != 0u;
  Vertex a = vertexOf(slot), b = vertexOf(point ? slot : slot + 1);
  s = Segment(a.at, b.at, colourOf(a.paint, state, b.at - a.at), max(a.radius, b.radius), point, (state & SELECTED) != 0u);
  if (s.selected) {
    s.a += mat3(view) * offset;
    s.b += mat3(view) * offset;
  }
  for (int i = 0; i < planeCount; i++) if (!cut(s.a, s.b, planes[i])) return false;
  return true;
}
`;

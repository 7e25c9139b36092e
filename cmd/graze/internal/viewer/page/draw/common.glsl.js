// GLSL that several shaders include. They work in view space.

import { ROW } from "./store.js";

/** maxClipPlanes in Go, and two for the section. */
export const MOST_PLANES = 17;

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
uniform mat4 preview; // moves the selection, while it is dragged
uniform bool byDirection;
uniform int firstVertex;

const uint SHOWN = 1u, SELECTED = 2u, POINT = 4u;
const uint BLENDS = 1u << 24; // in a paint
const vec4 NOWHERE = vec4(2, 2, 2, 1);
const vec2 QUAD[6] = vec2[](vec2(-1, -1), vec2(1, -1), vec2(1, 1), vec2(-1, -1), vec2(1, 1), vec2(-1, 1));

struct Vertex { vec3 at; float radius; uint paint; };

int vertexID() { return firstVertex + gl_VertexID; }

uint stateOf(int slot) { return texelFetch(states, ivec2(slot % ${ROW}, slot / ${ROW}), 0).r; }

// A position is the sum of two floats. Taking the eye from each first keeps
// every digit that shows, however near the eye comes.
Vertex vertexOf(int slot) {
  ivec2 texel = ivec2(2 * (slot % ${ROW}), slot / ${ROW});
  uvec4 high = texelFetch(vertices, texel, 0), low = texelFetch(vertices, texel + ivec2(1, 0), 0);
  vec3 fromEye = (uintBitsToFloat(high.xyz) - eyeHigh) + (uintBitsToFloat(low.xyz) - eyeLow);
  return Vertex(mat3(view) * fromEye, uintBitsToFloat(high.w), low.w);
}

vec3 unpack(uint paint) { return vec3(uvec3(paint, paint >> 8, paint >> 16) & 0xffu) / 255.0; }

vec3 colourOf(uint paint, uint state, vec3 along) {
  if ((state & SELECTED) != 0u) return selected;
  if (byDirection && along != vec3(0)) return 0.2 + 0.8 * abs(normalize(along) * mat3(view));
  return unpack(paint);
}

struct Segment { vec3 a, b, colourA, colourB; float radius; bool point, selected; };

// Cuts a segment to the kept side of a plane, and reports whether any is left.
bool cut(inout Segment s, vec4 plane) {
  float fromA = dot(plane, vec4(s.a, 1)), fromB = dot(plane, vec4(s.b, 1));
  if (fromA < 0.0 && fromB < 0.0) return false;
  if (fromA < 0.0) {
    s.a = mix(s.a, s.b, fromA / (fromA - fromB));
    s.colourA = mix(s.colourA, s.colourB, fromA / (fromA - fromB));
  } else if (fromB < 0.0) {
    s.b = mix(s.b, s.a, fromB / (fromB - fromA));
    s.colourB = mix(s.colourB, s.colourA, fromB / (fromB - fromA));
  }
  return true;
}

// Reads the segment that starts at a slot, and reports whether any of it shows.
bool segmentOf(int slot, out Segment s) {
  uint state = stateOf(slot);
  if ((state & SHOWN) == 0u) return false;
  bool point = (state & POINT) != 0u;
  Vertex a = vertexOf(slot), b = vertexOf(point ? slot : slot + 1);
  uint endPaint = (a.paint & BLENDS) != 0u ? b.paint : a.paint;
  s = Segment(a.at, b.at, colourOf(a.paint, state, b.at - a.at), colourOf(endPaint, state, b.at - a.at),
    max(a.radius, b.radius), point, (state & SELECTED) != 0u);
  if (s.selected) {
    s.a = (preview * vec4(s.a, 1)).xyz;
    s.b = (preview * vec4(s.b, 1)).xyz;
  }
  for (int i = 0; i < planeCount; i++) if (!cut(s, planes[i])) return false;
  return true;
}
`;

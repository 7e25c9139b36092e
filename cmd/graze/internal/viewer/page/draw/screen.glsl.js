// Passes over the whole picture.

import { CAMERA } from "./common.glsl.js";

const vertex = /* glsl */ `
void main() { gl_Position = vec4(gl_VertexID == 1 ? 3 : -1, gl_VertexID == 2 ? 3 : -1, 0, 1); }`;

/** Darkens what lies behind its neighbours, which gives a tangle of lines its shape. */
export const SHADE = {
  vertex,
  fragment: /* glsl */ `
${CAMERA}
uniform sampler2D colours, depths;
uniform float relief;
out vec4 fragment;

float stored(vec2 pixel) { return texture(depths, pixel / vec2(textureSize(depths, 0))).r; }

const int PAIRS = 6;

void main() {
  fragment = vec4(texelFetch(colours, ivec2(gl_FragCoord.xy), 0).rgb, 1);
  float here = stored(gl_FragCoord.xy);
  if (here == 1.0) return;
  float depth = depthOf(here), pixel = pixelSize(depth), shadow = 0.0;
  for (int i = 0; i < PAIRS; i++) {
    float reach = 1.5 + 1.5 * float(i), angle = 2.39996 * float(i);
    vec2 offset = round(scale * reach * vec2(cos(angle), sin(angle)));
    // Opposite samples cancel on a slope, so only creases and overlaps darken.
    vec2 pair = vec2(stored(gl_FragCoord.xy + offset), stored(gl_FragCoord.xy - offset));
    vec2 nearer = (depth - vec2(depthOf(pair.x), depthOf(pair.y))) / (pixel * reach);
    float rise = max(nearer.x, nearer.y) + clamp(min(nearer.x, nearer.y), -3.0, 0.0);
    shadow += clamp(rise / 4.0, 0.0, 1.0);
  }
  fragment.rgb = mix(fragment.rgb, background, 0.68 * relief * shadow / float(PAIRS));
}`,
};

/** Copies the finished scene to the canvas. */
export const COPY = {
  vertex,
  fragment: /* glsl */ `
uniform sampler2D finished;
out vec4 fragment;

void main() { fragment = texelFetch(finished, ivec2(gl_FragCoord.xy), 0); }`,
};

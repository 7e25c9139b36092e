// Two-sided, flat-shaded triangles.

import { CAMERA, SLOTS } from "./common.glsl.js";

export const MESHES = {
  verticesPerSlot: 1,

  vertex: /* glsl */ `
${SLOTS}
out vec3 at;
out vec3 colour;

void main() {
  gl_Position = NOWHERE;
  int first = vertexID() / 3 * 3;
  if ((stateOf(first) & SHOWN) == 0u) return;
  Vertex a = vertexOf(first);
  mat3 corners = mat3(a.at, vertexOf(first + 1).at, vertexOf(first + 2).at);
  vec3 normal = normalize(cross(normalize(corners[1] - a.at), normalize(corners[2] - a.at)));
  normal = faceforward(normal, sightLine(a.at), normal);
  colour = unpack(vertexOf(vertexID()).paint) * (0.5 + 0.38 * dot(normal, LIGHT));
  at = corners[vertexID() % 3];
  gl_Position = projection * vec4(at, 1);
}`,

  fragment: /* glsl */ `
${CAMERA}
uniform float opacity;
in vec3 at;
in vec3 colour;
out vec4 fragment;

void main() {
  for (int i = 0; i < planeCount; i++) if (dot(planes[i], vec4(at, 1)) < 0.0) discard;
  fragment = vec4(fog(colour, -at.z), opacity);
}`,
};

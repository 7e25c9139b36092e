// How three.js draws an object with a material.
/** @import { Camera, Material, Object3D } from "three" */
/** @import { ModeName } from "./drawing.js" */

/**
 * The flags by which three.js tells its classes apart, and what they add to an object.
 * @typedef {Object3D & Partial<Pick<import("three").InstancedMesh, "instanceMatrix" | "count">> & {
 *   geometry: import("three").BufferGeometry & { instanceCount?: number, isLineSegmentsGeometry?: boolean },
 *   material: Material | Material[],
 *   isPoints?: boolean, isLine?: boolean, isLineLoop?: boolean, isLineSegments?: boolean,
 *   isMesh?: boolean, isInstancedMesh?: boolean, isBatchedMesh?: boolean,
 * }} Drawable
 * @typedef {Material & {
 *   wireframe?: boolean, linewidth?: number, worldUnits?: boolean, size?: number, sizeAttenuation?: boolean,
 * }} AnyMaterial
 */

/**
 * @param {Object3D} object
 * @returns {object is Drawable}
 */
export function isDrawable(object) {
  const { isPoints, isLine, isMesh, isBatchedMesh } = /** @type {Drawable} */ (object);
  return Boolean(isPoints || isLine || (isMesh && !isBatchedMesh));
}

/** @type {(object: Drawable, material: AnyMaterial) => ModeName} */
export function modeOf(object, material) {
  if (object.isPoints) return "points";
  if (object.isLineSegments) return "pairs";
  if (object.isLineLoop) return "loop";
  if (object.isLine) return "strip";
  if (object.geometry.isLineSegmentsGeometry) return "wide";
  return material.wireframe ? "wireframe" : "triangles";
}

/**
 * Returns a width in pixels, or a radius in the world.
 * @type {(mode: ModeName, material: AnyMaterial, camera: Camera) => { width: number, radius: number }}
 */
export function thicknessOf(mode, material, camera) {
  const { linewidth = 1, worldUnits, size = 1, sizeAttenuation } = material;
  if (mode === "wide") return worldUnits ? { width: 0, radius: linewidth / 2 } : { width: linewidth, radius: 0 };
  // Browsers draw other lines one pixel wide, whatever the material asks for.
  if (mode !== "points") return { width: mode === "triangles" ? 0 : 1, radius: 0 };
  const projection = camera.projectionMatrix.elements;
  const shrinks = sizeAttenuation && projection[11] === -1;
  // three.js gives such a point its size in the world only under a field of view of 90°.
  return shrinks ? { width: 0, radius: size / Math.abs(2 * projection[5]) } : { width: size, radius: 0 };
}

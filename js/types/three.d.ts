import type { Camera, Object3D, Plane, Vector3 } from "three";
import type { Count, Kind, Numbers, PickOptions as ScenePickOptions, WasmSource } from "./index.js";

/** Makes a picker for an object, such as a THREE.Scene, and all that is or will be below it. */
export function createPicker(root: Object3D, options?: PickerOptions): Promise<Picker>;

export interface PickerOptions {
  /** Returns true for an object that is neither picked nor hides anything, and nor do its descendants. */
  ignore?: (object: Object3D) => boolean;
  wasm?: WasmSource;
}

/** The canvas, or the x, y, width and height of the part of it that the camera draws in, in CSS pixels. */
export type Viewport = { clientWidth: number; clientHeight: number } | Numbers;

export interface Picker {
  /** What is drawn under or near a cursor, given in CSS pixels from the canvas's top left. */
  pick(camera: Camera, viewport: Viewport, x: number, y: number, options?: PickOptions): PickHit | null;
  /** A hit for each visible line and point in reach, best first, and then the triangles under the cursor. */
  pickAll(camera: Camera, viewport: Viewport, x: number, y: number, options?: PickOptions & Count): PickHit[];
  /** Takes in every change below the root. A pick does this itself, unless it is told not to. */
  update(camera: Camera): void;
  /** Gives all the picker's memory to the garbage collector. The three.js objects are left as they are. */
  dispose(): void;
}

export interface PickOptions extends Omit<ScenePickOptions, "filter"> {
  /** Clipping planes in the world, as in `renderer.clippingPlanes`. */
  planes?: readonly Plane[];
  /** Limits the results to these kinds. */
  kinds?: readonly Kind[];
  /** False skips the look at every object, for many picks between changes. */
  update?: boolean;
}

export interface PickHit {
  object: Object3D;
  /** Which instance, of an InstancedMesh. */
  instanceId?: number;
  kind: Kind;
  /**
   * The number of the segment, point or triangle in the whole geometry, in the order of drawing: that of the index, if
   * there is one. The edges of a wireframe count three to a triangle.
   */
  segment: number;
  /**
   * Where the ends of the segment, the point, or the corners of the triangle are in the position attribute. For a Line2
   * or LineSegments2 it is the one place in instanceStart and instanceEnd.
   */
  vertices: number[];
  /** Runs from 0 to 1 along the segment, in the world and not on the screen. */
  t: number;
  /** In the world. */
  point: Vector3;
  /** From the cursor to the point. */
  pixels: number;
  /** From the cursor to what is drawn: `pixels` less half the width, and never below 0. */
  gap: number;
  /** Along the viewing direction. */
  depth: number;
}

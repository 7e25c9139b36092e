/** An array or a typed array. */
export type Numbers = ArrayLike<number>;
export type Vec3 = [x: number, y: number, z: number];
export type Kind = "line" | "point" | "triangle";

/** The URL of graze.wasm, its bytes, or the compiled module. */
export type WasmSource = string | URL | BufferSource | WebAssembly.Module;

/** Makes an empty scene. Give `wasm` only if graze.wasm is not where the package left it. */
export function createScene(options?: { wasm?: WasmSource }): Promise<Scene>;

/**
 * A set of shapes, always ready to be queried. A method that is given a bad argument throws, and changes nothing.
 * Limits are inclusive. Ties go to the shape added first, then the lower line, then the lower segment.
 */
export interface Scene {
  /** How many shapes there are, hidden ones included. */
  readonly size: number;
  /** Copies a shape into the scene, and returns its id, which is never 0 and never used again. */
  add(shape: Shape): number;
  /** Removes a shape and its descendants. */
  remove(id: number): void;
  setGeometry(id: number, geometry: Geometry): void;
  /** Moves a shape and its descendants. */
  setTransform(id: number, transform: Numbers): void;
  /** Hides or shows a shape and its descendants. */
  setHidden(id: number, hidden: boolean): void;
  /** Moves a vertex, counted from its line's start, to a position in the geometry's own coordinates. */
  moveVertex(id: number, line: number, vertex: number, to: Numbers): void;
  /** Moves a vertex of a mesh, and so every triangle that has it as a corner. */
  moveMeshVertex(id: number, vertex: number, to: Numbers): void;
  /** The least box around all that is not hidden. It reads every vertex. */
  bounds(): { min: Vec3; max: Vec3 } | null;

  /**
   * What is under or near a cursor, given in pixels from the top left. A triangle is hit only directly under the
   * cursor, and only if no line or point in reach is visible.
   */
  pick(camera: Camera, x: number, y: number, options?: PickOptions): PickHit | null;
  /** A hit for each visible line and point in reach, best first, and then the triangles under the cursor. */
  pickAll(camera: Camera, x: number, y: number, options?: PickOptions & Count): PickHit[];
  /** What is closest to a point. */
  nearest(point: Numbers, options?: NearestOptions): NearestHit | null;
  /** The closest place of each line, point and triangle, closest first. */
  nearestAll(point: Numbers, options?: NearestOptions & Count): NearestHit[];
  /** The first tube, ball or triangle that a ray meets. */
  cast(ray: Ray, options?: CastOptions): CastHit | null;
  /** A ray's first entry into each line, point and triangle, closest first. */
  castAll(ray: Ray, options?: CastOptions & Count): CastHit[];
  /** The stretches of lines, and the points, that are in a region. */
  select(region: Region, options?: SelectOptions): Span[];
  /** A place near a cursor for a point to jump to. */
  snap(camera: Camera, x: number, y: number, options?: SnapOptions): SnapHit | null;

  /** Gives all the scene's memory to the garbage collector. After this, every other method throws. */
  dispose(): void;
}

/** Lines, points or triangles. With no key at all it is empty, for a shape that only groups others. */
export interface Geometry {
  /** x, y and z of each vertex. */
  positions?: Numbers;
  /**
   * How the vertices are joined. "loops" are lines that return to their first vertex, and "segments" are lines of two
   * vertices each. The default is "mesh" if there are indices, and otherwise "lines".
   */
  form?: "lines" | "loops" | "segments" | "points" | "mesh";
  /** The number of the first vertex of each line or loop, rising from 0. The default is one line. */
  starts?: Numbers;
  /** Three vertex numbers for each triangle of a mesh. The default takes the vertices in order. */
  indices?: Numbers;
  /** A radius at each vertex, in world units. A segment takes the larger of its ends'. */
  radii?: Numbers;
  /** In place of all the above: the id of a shape whose present geometry to share, without a copy. */
  geometryOf?: number;
}

/** A geometry, placed in a scene. */
export interface Shape extends Geometry {
  /** An affine matrix of 16 numbers, column after column, from the geometry to the parent's coordinates. */
  transform?: Numbers;
  /** The id of the shape that this one moves, hides and is removed with. */
  parent?: number;
  /** How wide lines and points are drawn, in pixels. */
  width?: number;
  /** Makes lines tubes and points balls. It is in world units: no transform scales it. */
  radius?: number;
  /** A bit for each of 53 layers that the shape is on. The default, and 0, mean 1. */
  layers?: number;
  hidden?: boolean;
}

/** What a camera file of the graze command holds. */
export type Camera = MatrixCamera | LookAtCamera;

export interface MatrixCamera {
  /** From the world to view space: 16 numbers, column after column. */
  view: Numbers;
  /** From view space to clip space. */
  projection: Numbers;
  /** x, y, width and height, from the top left, in framebuffer pixels. */
  viewport: Numbers;
  /** The range of clip z: "gl" for WebGL, the default, or "zero-to-one" for WebGPU. */
  depth?: "gl" | "zero-to-one" | "reversed";
  /** Whether clip y points down the screen. */
  y_down?: boolean;
  /** Framebuffer pixels for each pixel of cursors, radii and widths: `devicePixelRatio`. The default is 1. */
  scale?: number;
}

export interface LookAtCamera extends Pick<MatrixCamera, "viewport" | "scale"> {
  eye: Numbers;
  target: Numbers;
  /** The default is +Y. */
  up?: Numbers;
  /** Vertical, in degrees. The default is 45. */
  fov?: number;
  near?: number;
  far?: number;
}

/** Narrows a query. A triangle that layers, planes or accept leave out hides nothing. */
export interface Filter {
  /** Keeps the shapes on any of these layers. 0 keeps all. */
  layers?: number;
  /** Limits the results to these kinds. None keeps all. */
  kinds?: readonly Kind[];
  /** Section planes. Each keeps the side that its normal points to. */
  planes?: readonly { point: Numbers; normal: Numbers }[];
  /** Is asked of some elements only, in any order, perhaps repeatedly. It must not use the scene. */
  accept?: (element: Element) => boolean;
}

export interface Count {
  /** The most results. 0, the default, is no limit. */
  count?: number;
}

export interface Occlusion {
  /** Stops triangles from hiding what is behind them. */
  xray?: boolean;
  /** How far behind a triangle a line may be, in world units, and still lie on it. 0 allows for float32 rounding. */
  bias?: number;
}

export interface PickOptions extends Occlusion {
  filter?: Filter;
  /** The greatest gap between the cursor and what is drawn, in pixels. The default is 5. */
  radius?: number;
  /** "nearest", the default, prefers the least gap, then the least depth. "front" prefers the least depth. */
  rank?: "nearest" | "front";
  /** Picks only points and the vertices of lines. */
  vertices?: boolean;
}

export interface NearestOptions {
  filter?: Filter;
  /** The greatest distance to report. */
  within?: number;
}

export interface Ray {
  origin: Numbers;
  direction: Numbers;
}

export interface CastOptions extends NearestOptions {
  /** Thickens the ray, in world units. A thin ray all but never meets a line that has no radius. */
  radius?: number;
}

/** Exactly one of rectangle, lasso, brush, sphere and box. The first three are in pixels, and need a camera. */
export interface Region {
  camera?: Camera;
  /** x and y of two opposite corners. */
  rectangle?: Numbers;
  /** x and y of each point of an outline. */
  lasso?: Numbers;
  /** x and y of each point of a stroke. */
  brush?: Numbers;
  /** The centre, in the world. */
  sphere?: Numbers;
  /** The least x, y and z in the world, and then the greatest. */
  box?: Numbers;
  /** That of a brush or a sphere. */
  radius?: number;
}

export interface SelectOptions extends Pick<Occlusion, "bias"> {
  filter?: Filter;
  /** "crossing", the default, selects the parts in the region. "window" selects only lines that are wholly in it. */
  mode?: "crossing" | "window";
  /** Selects triangles too. */
  triangles?: boolean;
  /** Keeps only what no triangle hides from the region's camera. */
  visible?: boolean;
}

export type SnapKind = "end" | "vertex" | "midpoint" | "crossing" | "perpendicular" | "nearest" | "grid" | "face";

export interface SnapOptions extends Occlusion {
  filter?: Filter;
  /** In pixels. The default is 5. */
  radius?: number;
  /** The kinds to try, in order. The default is the order of {@link SnapKind}, with "face" only under `meshes`. */
  priority?: readonly SnapKind[];
  /** Where a perpendicular starts. */
  anchor?: Numbers;
  /** The points origin + i·u + j·v, for all whole i and j. */
  grid?: { origin: Numbers; u: Numbers; v: Numbers };
  /** Snaps to the corners, edges and faces of triangles too. */
  meshes?: boolean;
}

/** One segment, point or triangle. */
export interface Element {
  /** The id that `add` returned. */
  shape: number;
  kind: Kind;
  /** The number of the line, point or triangle in the geometry. */
  line: number;
  /** Counts from 0 along a line. It is 0 for a point or a triangle. */
  segment: number;
}

/** A place on an element. */
export interface Hit extends Element {
  /** Runs from 0 to 1 along the segment, in the world and not on the screen. */
  t: number;
  /** In the world. On a tube it is on the centre line. */
  point: Vec3;
}

export interface PickHit extends Hit {
  /** From the cursor to the point. */
  pixels: number;
  /** From the cursor to what is drawn: `pixels` less half the width, and never below 0. */
  gap: number;
  /** Along the viewing direction. */
  depth: number;
}

export interface NearestHit extends Hit {
  /** To the surface, so negative inside a tube. */
  distance: number;
}

export interface CastHit extends Hit {
  /** How far the ray has come, in world units. */
  distance: number;
  /** The point of the ray at that distance. */
  entry: Vec3;
  /** The surface's unit normal there, on the ray's side. */
  normal: Vec3;
}

/** A stretch of a line, a point or a triangle. */
export interface Span extends Omit<Element, "segment"> {
  /** Counts segments from the line's start: 2.5 is the middle of segment 2. */
  from: number;
  to: number;
}

export interface SnapHit {
  kind: SnapKind;
  point: Vec3;
  pixels: number;
  depth: number;
  /** The same place on an element, or null for the grid. */
  target: Hit | null;
  /** For a crossing, the place on the second segment. */
  other: Hit | null;
}

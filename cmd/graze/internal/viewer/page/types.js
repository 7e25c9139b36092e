// What the page and Go say to each other. The Go side is in input.go and frame.go.

/** @typedef {[number, number, number]} Vec3 */
/** @typedef {[number, number]} Pixel */
/** @typedef {[number, number, number]} Colour red, green and blue, from 0 to 255 */
/** @typedef {[number, number]} Run a first slot and a count */

/**
 * @typedef {object} Input
 * @property {string} type
 * @property {Pixel} [at] where the pointer is, or the size of the canvas
 * @property {number} [button]
 * @property {boolean} [shift]
 * @property {boolean} [alt]
 * @property {boolean} [control] Ctrl, or ⌘
 * @property {number} [amount]
 * @property {string} [text]
 * @property {Partial<Settings>} [settings]
 */

/**
 * A frame answers a batch of inputs, with only the sections that changed.
 * @typedef {object} Frame
 * @property {Contents} [contents]
 * @property {string[]} [layers]
 * @property {Settings} [settings]
 * @property {View} [view]
 * @property {Status} [status]
 * @property {Inspection} [inspection]
 * @property {Overlay} [overlay]
 * @property {Legend} [legend]
 * @property {Clashes} [clashes]
 * @property {Notice[]} [notices]
 */

/**
 * @typedef {object} Contents
 * @property {string[]} files
 * @property {string} summary
 * @property {[string, string]} sources the first and the last record
 * @property {string} sourceName what a record is called
 * @property {string[]} attributes
 * @property {Vec3[]} box its least and its greatest corner
 * @property {number} levels how many print levels there are
 * @property {string[]} traits those that hold of map, height, meshes and toolpath
 * @property {Colour[]} palette of layers and of files
 * @property {string} format of the first file
 * @property {number} clipPlanes how many the command line gave
 * @property {{name: string, extension: string}[]} formats
 */

/**
 * @typedef {object} Settings
 * @property {string} tool
 * @property {number} radius
 * @property {string} rank
 * @property {boolean} xray
 * @property {boolean} snap
 * @property {boolean} snapMeshes
 * @property {boolean} visibleOnly
 * @property {string} plane
 * @property {number} brush
 * @property {boolean} window
 * @property {boolean} partial
 * @property {string} colour
 * @property {boolean} relief
 * @property {boolean} orthographic
 * @property {number[]} hiddenLayers
 * @property {number[]} hiddenFiles
 * @property {string} section
 * @property {string} sectionFrom
 * @property {string} sectionTo
 * @property {boolean} clip
 * @property {string} sourceFrom
 * @property {string} sourceTo
 * @property {string} where
 * @property {string} levels
 * @property {number} level
 */

/**
 * @typedef {object} View
 * @property {{view: number[], projection: number[], viewport: number[]}} camera a camera file
 * @property {Vec3} eye from the local origin
 * @property {number[]} preview moves the selection, in view space
 * @property {[number, number]} depthRange
 * @property {number[]} planes four numbers each, in view space
 * @property {number} meshSlots the slots before this hold triangles
 * @property {number} slots
 * @property {boolean} tubes
 * @property {number} width
 */

/**
 * @typedef {object} Status
 * @property {boolean} canUndo
 * @property {boolean} canRedo
 * @property {boolean} unsaved
 * @property {boolean} isolated
 * @property {boolean} flying
 * @property {boolean} drawing a polyline
 * @property {number} selected
 * @property {string} warning
 */

/**
 * @typedef {object} Inspection
 * @property {string} title empty if there is nothing to show
 * @property {[string, string][] | null} facts
 * @property {[string, string][] | null} attributes
 * @property {string} time of the query
 * @property {string} command that repeats it, or empty
 */

/**
 * @typedef {object} Overlay
 * @property {Run[]} lit what is highlighted
 * @property {(Run[] | null)[]} strays the differences of side A and of side B
 * @property {number} sketch how many of its slots are in use
 * @property {{kind: string, at: Pixel, label: string}[]} marks
 * @property {{kind: string, points: Pixel[]}[]} paths
 */

/**
 * @typedef {object} Clashes
 * @property {string} summary
 * @property {boolean} stale
 * @property {{a: string, b: string, places: string, distance: string, side: string}[] | null} findings
 */

/**
 * @typedef {object} Legend
 * @property {string} title empty if there is none
 * @property {Colour[] | null} ramp
 * @property {string[] | null} ticks
 * @property {{label: string, color: Colour}[] | null} swatches
 */

/** @typedef {{file: string, message: string, columns: string[] | null, group: string}} TableQuestion */

/** @typedef {{text: string, error?: boolean, stays?: boolean, asksSaved?: boolean}} Notice */

/** @typedef {(input: Input) => void} Send */

export {};

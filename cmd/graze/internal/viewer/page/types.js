// What the page and Go say to each other. The Go side is in input.go and frame.go.

/** @typedef {[number, number, number]} Vec3 */
/** @typedef {[number, number]} Pixel */

/**
 * @typedef {object} Input
 * @property {string} type
 * @property {Pixel} [at] where the pointer is, or the size of the canvas
 * @property {number} [button]
 * @property {boolean} [shift]
 * @property {boolean} [alt]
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
 * @property {Clashes} [clashes]
 * @property {Notice[]} [notices]
 */

/**
 * @typedef {object} Contents
 * @property {string[]} files
 * @property {string} summary
 * @property {[string, string]} sources the first and the last record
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
 * @property {string} plane
 * @property {number} brush
 * @property {boolean} window
 * @property {boolean} partial
 * @property {string} colour
 * @property {boolean} relief
 * @property {boolean} orthographic
 * @property {number[]} hiddenLayers
 * @property {string} section
 * @property {number} sectionAt
 * @property {boolean} sectionFlip
 * @property {boolean} clip
 * @property {string} sourceFrom
 * @property {string} sourceTo
 */

/**
 * @typedef {object} View
 * @property {{view: number[], projection: number[], viewport: number[]}} camera a camera file
 * @property {Vec3} eye from the local origin
 * @property {Vec3} offset of the selection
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
 * @property {number} selected
 * @property {string} section
 */

/**
 * @typedef {object} Inspection
 * @property {string} title empty if there is nothing to show
 * @property {[string, string][] | null} facts
 * @property {string} time of the query
 */

/**
 * @typedef {object} Overlay
 * @property {[number, number][]} lit the first slot and the count of each highlighted line
 * @property {number} sketch how many of its slots are in use
 * @property {{kind: string, at: Pixel, label: string}[]} marks
 * @property {{kind: string, points: Pixel[]}[]} paths
 */

/**
 * @typedef {object} Clashes
 * @property {string} summary
 * @property {{a: string, b: string, distance: string}[] | null} findings
 */

/** @typedef {{text: string, error: boolean}} Notice */

/** @typedef {(input: Input) => void} Send */

export {};

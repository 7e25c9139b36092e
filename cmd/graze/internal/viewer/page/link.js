// The socket to Go. One batch of inputs is under way at a time, and the rest
// wait, so a slow answer never builds a backlog of stale hovers.

/** @import { Frame, Input } from "./types.js" */

/** The close code for a view that another tab has taken. */
const TAKEN = 4000;
/** Keeps a batch well inside the server's limit on messages. */
const MOST_INPUTS = 2000;

/**
 * @typedef {object} Listener
 * @property {(message: ArrayBuffer) => void} geometry
 * @property {(frame: Frame) => void} frame
 * @property {(taken: boolean) => void} closed
 */

export class Link {
  #socket;
  /** @type {Input[]} */
  #queue = [];
  #waiting = true;

  /** @param {Listener} listener */
  constructor(listener) {
    const url = new URL("socket", location.href);
    url.protocol = "ws:";
    this.#socket = new WebSocket(url);
    this.#socket.binaryType = "arraybuffer";
    /** @type {ArrayBuffer[]} held until their frame comes, so that half an edit is never drawn */
    const geometry = [];
    this.#socket.onopen = () => this.#next();
    this.#socket.onclose = (event) => listener.closed(event.code === TAKEN);
    this.#socket.onmessage = ({ data }) => {
      if (typeof data !== "string") {
        geometry.push(data);
        return;
      }
      this.#next();
      for (const message of geometry.splice(0)) listener.geometry(message);
      listener.frame(JSON.parse(data));
    };
  }

  /** Whether any input is still unanswered. */
  get busy() {
    return this.#waiting;
  }

  /**
   * Queues an input. Only a hover or a size is ever dropped, and only for the next of its type.
   * @param {Input} input
   */
  send(input) {
    if (this.#socket.readyState > WebSocket.OPEN) return;
    if (["hover", "resize"].includes(input.type) && this.#queue.at(-1)?.type === input.type) this.#queue.pop();
    this.#queue.push(input);
    if (!this.#waiting) this.#next();
  }

  #next() {
    this.#waiting = this.#queue.length > 0;
    if (this.#waiting) this.#socket.send(JSON.stringify(this.#queue.splice(0, MOST_INPUTS)));
  }
}

/** What the server said instead of doing as it was asked. */
export class Refusal extends Error {
  /**
   * @param {string} message
   * @param {number} status
   */
  constructor(message, status) {
    super(message);
    this.status = status;
  }
}

/**
 * Posts to the server, and throws what it says if it refuses.
 * @param {string} path
 * @param {Record<string, string>} query
 * @param {RequestInit} [options]
 */
export async function post(path, query, options) {
  const response = await fetch(`${path}?${new URLSearchParams(query)}`, { method: "POST", ...options });
  if (!response.ok) throw new Refusal((await response.text()).trim(), response.status);
  return response;
}

// Forwards the pointer, and the canvas's size, in CSS pixels.

/** @import { Input, Send } from "./types.js" */

/** Wheel pixels in a line and in a page, by WheelEvent.deltaMode. */
const WHEEL_UNITS = [1, 32, 600];
/** A pinch on a trackpad arrives as a wheel with Ctrl, in much smaller steps. */
const PINCH_GAIN = 4;

/**
 * @param {HTMLCanvasElement} canvas
 * @param {Send} send
 */
export function forwardPointer(canvas, send) {
  /** @type {PointerEvent | undefined} the press that began the gesture under way */
  let press;

  /**
   * @param {string} type
   * @param {MouseEvent} event
   * @returns {Input}
   */
  const input = (type, event) => {
    const { left, top } = canvas.getBoundingClientRect();
    const keys = { shift: event.shiftKey, alt: event.altKey, control: event.ctrlKey || event.metaKey };
    return { type, at: [event.clientX - left, event.clientY - top], ...keys };
  };

  const cancel = () => {
    if (press) send({ type: "cancel" });
    press = undefined;
  };

  canvas.addEventListener("pointerdown", (event) => {
    if (press) return;
    press = event;
    canvas.setPointerCapture(event.pointerId);
    send({ ...input("press", event), button: event.button });
  });
  canvas.addEventListener("pointermove", (event) => {
    if (!press) {
      send(input("hover", event));
    } else if (event.pointerId === press.pointerId) {
      const steps = event.getCoalescedEvents?.() ?? [];
      for (const step of steps.length ? steps : [event]) send(input("drag", step));
    }
  });
  canvas.addEventListener("pointerup", (event) => {
    if (event.pointerId !== press?.pointerId) return;
    press = undefined;
    send(input("release", event));
  });
  canvas.addEventListener("pointercancel", cancel);
  addEventListener("blur", cancel);
  canvas.addEventListener("pointerleave", () => press || send({ type: "leave" }));
  canvas.addEventListener("dblclick", (event) => send(input("double", event)));
  canvas.addEventListener("contextmenu", (event) => event.preventDefault());
  canvas.addEventListener("wheel", (event) => {
    event.preventDefault();
    const amount = event.deltaY * WHEEL_UNITS[event.deltaMode] * (event.ctrlKey ? PINCH_GAIN : 1);
    send({ ...input("wheel", event), amount });
  }, { passive: false });
}

/**
 * Sends the canvas's size now, and whenever it or the display's scale changes.
 * @param {HTMLCanvasElement} canvas
 * @param {Send} send
 */
export function forwardSize(canvas, send) {
  const resize = () => {
    const { width, height } = canvas.getBoundingClientRect();
    send({ type: "resize", at: [Math.max(width, 1), Math.max(height, 1)] });
  };
  const watchScale = () => {
    resize();
    matchMedia(`(resolution: ${devicePixelRatio}dppx)`).addEventListener("change", watchScale, { once: true });
  };
  watchScale();
  new ResizeObserver(resize).observe(canvas);
}

// Panning and zooming a camera with a mouse, a touchpad or fingers.

/** @import {Camera} from "./camera.js" */
/**
 * @typedef {object} GestureListener
 * @property {(event: PointerEvent) => boolean} pans Whether dragging with this pointer pans.
 * @property {(panned: boolean) => void} moved
 * @property {(at: {x: number, y: number}, event: PointerEvent) => void} clicked
 */

/** A press that moves less than this many pixels is a click. */
const SLOP = 5;

/** @type {(canvas: HTMLCanvasElement, camera: Camera, listener: GestureListener) => void} */
export function watchGestures(canvas, camera, listener) {
  /** @type {Map<number, {x: number, y: number, pans: boolean, dragged: boolean}>} */
  const presses = new Map();

  canvas.addEventListener("pointerdown", (event) => {
    canvas.setPointerCapture(event.pointerId);
    const { offsetX: x, offsetY: y } = event;
    presses.set(event.pointerId, { x, y, pans: listener.pans(event), dragged: false });
  });

  canvas.addEventListener("pointermove", ({ pointerId, offsetX: x, offsetY: y }) => {
    const press = presses.get(pointerId);
    if (!press?.pans || (!press.dragged && Math.hypot(x - press.x, y - press.y) < SLOP)) return;
    const other = [...presses.values()].find((each) => each !== press);
    if (other) {
      const before = Math.hypot(press.x - other.x, press.y - other.y) || 1;
      camera.zoom(Math.hypot(x - other.x, y - other.y) / before, other.x, other.y);
      other.dragged = true;
    } else {
      camera.lookAt(
        camera.x + (press.x - x) / camera.scale,
        camera.y + (press.y - y) / camera.scale,
      );
    }
    Object.assign(press, { x, y, dragged: true });
    listener.moved(!other);
  });

  canvas.addEventListener("pointerup", (event) => {
    const press = presses.get(event.pointerId);
    presses.delete(event.pointerId);
    if (press && !press.dragged) listener.clicked({ x: event.offsetX, y: event.offsetY }, event);
  });

  canvas.addEventListener("pointercancel", (event) => presses.delete(event.pointerId));
  canvas.addEventListener("contextmenu", (event) => event.preventDefault());

  canvas.addEventListener("wheel", (event) => {
    event.preventDefault();
    // A pinch on a touchpad comes as small steps with the control key.
    const step = event.deltaY * (event.deltaMode ? 30 : event.ctrlKey ? 6 : 1);
    camera.zoom(Math.exp(-Math.max(-200, Math.min(step, 200)) / 500), event.offsetX, event.offsetY);
    listener.moved(false);
  });
}

// The bitmap under the map: taking one from the user, and showing the one that the map names.

import { ask, reasonOf, request } from "./backend.js";
import { sizeOf } from "./model/floor.js";
import { edited, isItem, numberOr, own, tidy } from "./model/values.js";

/** @typedef {import("./editor.js").Editor} Editor */

/** How a PNG, a JPEG and a WebP file start, in hexadecimal. */
const STORED_KINDS = /^(89504e47|ffd8ff|52494646.{8}57454250)/;

/**
 * The tiles that the picture covers, or undefined without one.
 * @param {Editor} editor
 */
export function backdropSize(editor) {
  const usual = editor.fieldsOf("image").find(({ name }) => name === "pixels_per_tile")?.usual;
  const scale = numberOr(own(editor.map.image, "pixels_per_tile"), Number(usual));
  return editor.backdrop && [editor.backdrop.width / scale, editor.backdrop.height / scale];
}

/** @param {Editor} editor */
export function followBackdrop(editor) {
  /** @type {unknown} */
  let wanted;
  editor.on("map", async () => {
    const file = own(editor.map.image, "file");
    if (file === wanted) return;
    wanted = file;
    let [bitmap, notice] = [/** @type {ImageBitmap | undefined} */ (undefined), ""];
    try {
      if (file) bitmap = await createImageBitmap(await (await request("read-image", file)).blob());
    } catch (error) {
      notice = `The map's image cannot be shown: ${reasonOf(error)}`;
    }
    if (file !== wanted) return;
    editor.backdrop?.close();
    editor.backdrop = bitmap;
    editor.tell("image", notice ? { text: notice } : undefined);
    editor.announce("look");
  });
}

/**
 * By its bytes, since a browser takes a file's type from its name, which may be wrong.
 * @param {File} file
 */
async function isStorable(file) {
  const head = [...new Uint8Array(await file.slice(0, 12).arrayBuffer())];
  return STORED_KINDS.test(head.map((byte) => byte.toString(16).padStart(2, "0")).join(""));
}

/** @param {ImageBitmap} bitmap */
function asPng(bitmap) {
  const canvas = new OffscreenCanvas(bitmap.width, bitmap.height);
  canvas.getContext("2d")?.drawImage(bitmap, 0, 0);
  return canvas.convertToBlob();
}

/**
 * Stores it beside the map. The first one is scaled to fit, and a later one takes the same scale.
 * @param {Editor} editor
 * @param {File} chosen
 */
export async function uploadBackdrop(editor, chosen) {
  try {
    const bitmap = await createImageBitmap(chosen).catch(() => {
      throw new Error("it is no bitmap; choose a PNG, JPEG, WebP, GIF or BMP file");
    });
    const { file } = await ask(
      "store-image",
      (await isStorable(chosen)) ? chosen : await asPng(bitmap),
    );
    const { map } = editor;
    const [width, height] = sizeOf(map);
    const pixels_per_tile = tidy(Math.max(bitmap.width / width, bitmap.height / height));
    const image = isItem(map.image) ? edited(map.image, { file }) : { file, pixels_per_tile };
    editor.tell("image");
    editor.commit(edited(map, { image }));
  } catch (error) {
    editor.tell("image", { text: `${chosen.name} was not added: ${reasonOf(error)}.` });
  }
}

// Puts the map editor together.

import { element, fill } from "../shared/dom.js";
import { followBackdrop } from "./backdrop.js";
import { ask, reasonOf } from "./backend.js";
import { Checker } from "./checker.js";
import { listenForKeys, makeCommands, shortcutsDialog } from "./commands.js";
import { Disk, readFile } from "./disk.js";
import { Editor } from "./editor.js";
import { mountFooter, mountHeader, mountNotices } from "./panels/bars.js";
import { mountFindings } from "./panels/finding_list.js";
import { remade } from "./panels/form.js";
import { mapPanel } from "./panels/map_panel.js";
import { propertiesPanel } from "./panels/properties.js";
import { mountToolbar } from "./panels/toolbar.js";
import { paintTools } from "./tools/paint.js";
import { placeTools, platformTool } from "./tools/place.js";
import { previewTools } from "./tools/previews.js";
import { selectTool } from "./tools/select.js";
import { wallTools } from "./tools/walls.js";
import { Board } from "./view/board.js";

/** @typedef {import("./tools/tool.js").Tool} Tool */

/** Close enough to see a fault, in pixels to a tile. */
const CLOSE_UP = 20;

/** @param {string} id */
const part = (id) => /** @type {HTMLElement} */ (document.getElementById(id));

/**
 * Shows the selection, or else the tool's settings, or else the map's.
 * @param {Editor} editor
 * @param {Board} board
 */
function mountPanel(editor, board) {
  const make = () => {
    if (editor.selection.length > 0) return propertiesPanel(editor);
    if (!board.tool?.settings) return mapPanel(editor);
    return [{ node: element("h2", {}, board.tool.name) }, ...board.tool.settings()];
  };
  const panel = remade(() => [board.tool, editor.selection.length > 0 && editor.selection], make);
  part("properties").append(panel.node);
  editor.on("status", panel.refresh);
}

/**
 * @param {Editor} editor
 * @param {Board} board
 */
function mountTools(editor, board) {
  const [select, previews] = [selectTool(editor), previewTools(editor, new Checker(editor))];
  /** @type {Record<string, Tool[]>} */
  const groups = {
    "": [select],
    Walls: wallTools(editor),
    Ground: [...paintTools(editor), platformTool(editor)],
    Places: placeTools(editor),
    Preview: previews,
  };
  const choose = (/** @type {Tool} */ tool) => {
    board.tool?.finish?.();
    board.cancel();
    board.tool = tool;
    editor.select(tool === select ? editor.selection : []);
  };
  const leave = () => {
    if (board.tool !== select) choose(select);
    else if (editor.selection.length > 0) editor.select([]);
    else for (const { preview } of previews) preview.clear();
  };
  const showTool = mountToolbar(part("tools"), groups, choose);
  editor.on("status", () => {
    // Undo may bring back a selection, which only that tool shows.
    if (editor.selection.length > 0 && board.tool !== select) editor.select([]);
    showTool(board.tool);
  });
  board.tool = select;
  board.layers = previews.map(({ preview }) => preview.draw.bind(preview));
  const commands = Object.values(groups)
    .flat()
    .map((tool) => ({ does: tool.name, keys: [tool.key], run: () => choose(tool) }));
  return { commands, leave, select: () => choose(select) };
}

async function start() {
  /** @type {import("./backend.js").About} */
  const about = await ask("about");
  const file = await readFile(about);
  const editor = new Editor(about, file.source);
  const [disk, board] = [new Disk(editor, file), new Board(editor, part("board"))];
  const tools = mountTools(editor, board);
  const commands = makeCommands({ editor, board, disk, tools, help: () => dialog.showModal() });
  const dialog = shortcutsDialog({ Editing: Object.values(commands), Tools: tools.commands });
  document.body.append(dialog);
  listenForKeys([...Object.values(commands), ...tools.commands], board);
  mountHeader(part("header"), editor, disk, commands);
  mountFooter(part("footer"), editor, board, commands);
  mountNotices(part("notices"), editor);
  mountPanel(editor, board);
  mountFindings(editor, part("findings"), (at) => {
    tools.select();
    if (at) board.centre(at, Math.max(board.lens.scale, CLOSE_UP));
  });
  followBackdrop(editor);
  editor.announce("map");
  board.fit();
  board.node.focus();
}

start().catch((error) => {
  const text = `The map cannot be opened: ${reasonOf(error)}. Mend that, and reload this page.`;
  fill(part("notices"), element("p", { class: "panel bad", role: "alert" }, text));
});

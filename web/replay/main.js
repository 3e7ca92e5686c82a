// Starts the player of `parapet replay view`, which asks the command for each part.

import { start } from "./player.js";

start(async (name) => {
  const answer = await fetch(`../api/part?name=${name}`).catch(() => {
    throw new Error("`parapet replay view` has stopped. Start it again, and open its new URL.");
  });
  if (!answer.ok) throw new Error((await answer.json()).error);
  return answer.text();
});

// Finds a tick in a list that is in order.

/**
 * How many items have a tick of at most `tick`.
 * @template Item
 * @param {Item[]} items
 * @param {number} tick
 * @param {(item: Item) => number} tickOf
 */
export function countUpTo(items, tick, tickOf) {
  let [low, high] = [0, items.length];
  while (low < high) {
    const middle = (low + high) >>> 1;
    if (tickOf(items[middle]) <= tick) low = middle + 1;
    else high = middle;
  }
  return low;
}

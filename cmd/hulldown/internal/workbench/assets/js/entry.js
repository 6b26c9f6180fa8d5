// The tab's entry in the browser's history. Its address holds its work, and its state the id of that piece.

import { readFragment } from './link.js';
import { session } from './store.js';

const pause = 400; // milliseconds; browsers limit how often the address may change

let timer;

const keyOf = id => `${id} address`;

function replaceEntry(id, fragment) {
  try {
    if (location.hash !== fragment || history.state?.id !== id) history.replaceState({ id }, '', fragment);
  } catch {
    return; // too often, or too long
  }
  if (location.hash === fragment) session.remove(keyOf(id));
}

// writeEntry is called at every keystroke. Until the address has caught up, the tab's own storage stands in for it.
export function writeEntry(id, fragment, isUrgent) {
  clearTimeout(timer);
  const canWait = session.write(keyOf(id), fragment);
  if (!canWait) session.remove(keyOf(id));
  if (isUrgent || !canWait) replaceEntry(id, fragment);
  timer = setTimeout(replaceEntry, pause, id, fragment);
}

// readEntry gives the id of the entry's piece, unless it is a link that has just been followed, and its work, if any.
export function readEntry() {
  clearTimeout(timer);
  const id = history.state?.id;
  return { id, saved: readFragment(session.read(keyOf(id)) ?? location.hash) };
}

// Edits the scenario by path, as the form does.

import { find, listAt } from './scenario.js';
import { state } from './state.js';
import { change } from './work.js';

// putAll sets each [path, value] or, given null, removes it, as one step to undo. The form shows the change at once,
// and the server makes it in the text.
export function putAll(changes, run) {
  const form = structuredClone(state.form);
  const edits = changes.map(([path, value]) => {
    const { spelt } = find(path, form);
    const last = spelt.at(-1);
    const parent = spelt.slice(0, -1).reduce(mappingIn, form);
    if (value !== null) parent[last] = structuredClone(value);
    else if (Array.isArray(parent)) parent.splice(last, 1);
    else delete parent[last];
    return { path: spelt, value };
  });
  // Each key that is typed into a field replaces the edit of the one before.
  const earlier = state.work.edits;
  const isRetyped = run && String(earlier.at(-1)?.path) === String(edits[0].path);
  change('fight', { form, edits: [...(isRetyped ? earlier.slice(0, -1) : earlier), ...edits] }, run);
}

export const put = (path, value, run) => putAll([[path, value]], run);

// mappingIn steps down one key, and makes a mapping there in place of anything that cannot hold keys.
function mappingIn(parent, key) {
  if (!Object.hasOwn(parent, key) || parent[key] === null || typeof parent[key] !== 'object') parent[key] = {};
  return parent[key];
}

// move puts an item at another index of its list.
export function move(item, to) {
  const form = structuredClone(state.form);
  const { value: list, spelt } = find(item.slice(0, -1), form);
  list.splice(to, 0, ...list.splice(item.at(-1), 1));
  change('fight', { form, edits: [...state.work.edits, { path: [...spelt, String(item.at(-1))], to }] });
}

export function append(path, item) {
  const { length } = listAt(path);
  if (length) put([...path, length], item);
  else put(path, [item]);
}

// Reads and edits the scenario by path, such as ['defenders', 0, 'count'].

import { state } from './state.js';
import { change } from './work.js';

// fold makes the spellings of a name alike, as scenarios do.
export const fold = name => String(name).trim().toLowerCase().replace(/[\s\p{Dash}]/gu, '_');

export const isMapping = value => value !== null && typeof value === 'object' && !Array.isArray(value);

export const named = (items, name) =>
  items?.find(item => item.name === name) ?? items?.find(item => fold(item.name) === fold(name));

// find gives the value at a path, and the path as the scenario spells it.
function find(path, form = state.form) {
  let value = form;
  const spelt = path.map(step => {
    const keys = value && typeof value === 'object' ? Object.keys(value) : [];
    const key = keys.find(typed => typed === String(step)) ?? keys.find(typed => fold(typed) === fold(step));
    value = key === undefined ? undefined : value[key];
    return key ?? String(step);
  });
  return { value, spelt };
}

export const valueAt = path => find(path).value;

export const listAt = path => (Array.isArray(valueAt(path)) ? valueAt(path) : []);

// chosenRules gives the rules that the scenario names.
export const chosenRules = () => [valueAt(['rules'])].flat().filter(name => typeof name === 'string');

// asTyped writes a value as it would be typed into a field.
export function asTyped(value) {
  if (Array.isArray(value)) return `[${value.map(asTyped).join(', ')}]`;
  return isMapping(value) ? '{…}' : value ?? '';
}

export const textAt = path => asTyped(valueAt(path));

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

export function append(path, item) {
  const { length } = listAt(path);
  if (length) put([...path, length], item);
  else put(path, [item]);
}

export const idOf = path => 'f-' + path.map(step => encodeURIComponent(fold(step))).join('-');

export const itemsOf = list => listAt(list).map((_, index) => [...list, index]);

export const nameOf = team => textAt([...team, 'name']) || textAt([...team, 'profile']);

// everyTeam gives the path of each entry on either side, passengers included.
export const everyTeam = () => [...itemsOf(['attackers']), ...itemsOf(['defenders'])].flatMap(team => [team, ...itemsOf([...team, 'passengers'])]);

// titleOf names the fight in the list of earlier work.
export function titleOf() {
  const side = name => itemsOf([name]).map(team => `${textAt([...team, 'count'])} ${nameOf(team)}`.trim()).join(', ').replaceAll('_', ' ');
  return state.form ? textAt(['name']) || `${side('attackers')} against ${side('defenders')}` : state.work.scenario.path;
}

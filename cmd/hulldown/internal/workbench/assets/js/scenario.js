// Reads and edits the scenario by path, such as ['defenders', 0, 'count'].

import { state } from './state.js';
import { changeWork } from './sync.js';

// fold makes the spellings of a name alike, as scenarios do.
export const fold = name => String(name).trim().toLowerCase().replace(/[\s\p{Dash}]/gu, '_');

export const isMapping = value => value !== null && typeof value === 'object' && !Array.isArray(value);

export const named = (items, name) =>
  items?.find(item => item.name === name) ?? items?.find(item => fold(item.name) === fold(name));

// find gives the value at a path, and the path as the scenario spells it.
function find(path) {
  let value = state.form;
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

// put sets a value or, given null, removes it. The form shows the change at once, and the server makes it in the text.
export function put(path, value) {
  const { spelt } = find(path);
  const last = spelt.at(-1);
  const parent = spelt.slice(0, -1).reduce(mappingIn, state.form);
  if (value !== null) parent[last] = structuredClone(value);
  else if (Array.isArray(parent)) parent.splice(last, 1);
  else delete parent[last];
  changeWork({ edits: [...state.work.edits, { path: spelt, value }] });
}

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

// isFaulty reports whether an error is about the value at a path or, if `within`, any part of it.
export function isFaulty(path, within = false) {
  const id = idOf(path);
  return (state.draft.problems ?? []).some(problem => problem.path && idOf(within ? problem.path.slice(0, path.length) : problem.path) === id);
}

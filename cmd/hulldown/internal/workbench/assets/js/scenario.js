// Reads the scenario by path, such as ['defenders', 0, 'count'].

import { state } from './state.js';

// fold makes the spellings of a name alike, as scenarios do.
export const fold = name => String(name).trim().toLowerCase().replace(/[\s\p{Dash}]/gu, '_');

export const isMapping = value => value !== null && typeof value === 'object' && !Array.isArray(value);

export const named = (items, name) =>
  items?.find(item => item.name === name) ?? items?.find(item => fold(item.name) === fold(name));

// find gives the value at a path, and the path as the scenario spells it.
export function find(path, form = state.form) {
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

export const idOf = path => 'f-' + path.map(step => encodeURIComponent(fold(step))).join('-');

export const itemsOf = list => listAt(list).map((_, index) => [...list, index]);

export const nameOf = team => textAt([...team, 'name']) || textAt([...team, 'profile']);

export const platoonOf = team => named(state.rules.platoons, textAt([...team, 'profile']));

export const unitOf = team => platoonOf(team) ?? named(state.rules.profiles, textAt([...team, 'profile']));

function chosenPlay() {
  const { plays = [] } = state.rules;
  return plays.length === 1 ? plays[0] : named(plays, textAt(['play']));
}

// playReads gives what the chosen play reads, or nothing if that is not known.
export const playReads = () => chosenPlay()?.reads;

export const hasChoices = () => Boolean(chosenPlay()?.choices);

export const goals = () => (hasChoices() ? state.draft.goals ?? [] : []);

// everyTeam gives the path of each entry on either side, passengers included.
export function everyTeam() {
  const entries = [...itemsOf(['attackers']), ...itemsOf(['defenders'])];
  return entries.flatMap(team => [team, ...itemsOf([...team, 'passengers'])]);
}

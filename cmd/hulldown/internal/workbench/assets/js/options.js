// Compares options: the same fight with each of some values, as `hulldown odds --vary` does.

import { h } from './dom.js';
import { playReads } from './fields.js';
import { problemsView } from './problems.js';
import { everyTeam, named, nameOf, textAt } from './scenario.js';
import { state } from './state.js';
import { queries } from './sync.js';
import { tableView } from './tables.js';
import { goals, hasChoices } from './tactics.js';
import { enemiesOf, picks, printedName } from './units.js';
import { button, option, words } from './widgets.js';
import { change } from './work.js';

const usualValues = { bool: 'no, yes', score: '2+..6+', int: '1..5' };
const usualRanges = '8in, 16in, 24in, 32in';

const attributeKeys = (prefix, attributes, reads, enemies = []) => attributes
  .filter(({ name }) => reads === undefined || reads?.includes(name))
  .map(({ name, type, choices = type === 'teams' ? enemies : null }) =>
    ({ key: prefix + name, text: words(name), values: choices?.join(', ') ?? usualValues[type] ?? '' }));

// unitKey swaps an entry's whole unit, so that the old one's ratings go with it.
// A passenger can only change its profile.
const unitKey = team => (team.length > 2 ? `${nameOf(team)}.profile` : nameOf(team));

// variables gives all that can be varied, in groups, each with values to start from.
function variables() {
  const { plays = [], attributes, profiles } = state.rules;
  const reads = playReads();
  const ofTeam = team => [
    { key: `${nameOf(team)}.count`, text: 'how many', values: '1..5' },
    team.length === 2 && reads?.range !== false
      && { key: `${nameOf(team)}.distance`, text: 'range to the enemy', values: usualRanges },
    profiles && { key: unitKey(team), text: 'unit', values: textAt([...team, 'profile']), isUnit: true },
    ...attributeKeys(`${nameOf(team)}.`, attributes.team, reads?.[team[0]].team, enemiesOf(team)),
  ].filter(Boolean).map(variable => ({ ...variable, text: `${words(nameOf(team))}: ${variable.text}` }));
  const ofSide = side =>
    profiles && { key: side, text: `all the ${side}`, values: textAt([side, 0, 'profile']), isUnit: true };
  return [
    ['The fight', [
      reads?.range !== false && { key: 'range', text: 'range', values: usualRanges },
      plays.length > 1 && { key: 'play', text: 'kind of fight', values: plays.map(play => play.name).join(', ') },
      hasChoices() && { key: 'tactics', text: 'tactics', values: 'best, usual' },
      goals().length > 1 && { key: 'goal', text: 'goal', values: goals().join(', ') },
      ofSide('attackers'), ofSide('defenders'),
      ...attributeKeys('', attributes.facts, reads?.facts),
    ].filter(Boolean)],
    ...everyTeam().filter(nameOf).map(team => [words(nameOf(team)), ofTeam(team)]),
  ];
}

const field = (id, text, control) => h('div.field', null, h('label', { for: id }, text), control);

// armyView is a short way to vary a side over an army. It leaves alone the slot that varies the other side.
function armyView(side, enemy, label) {
  const { vary } = state.work;
  const slots = side === 'attackers' ? ['first', 'second'] : ['second', 'first'];
  const slot = slots.find(one => vary[one].key === side) ?? slots.find(one => vary[one].key !== enemy) ?? slots[0];
  const chosen = vary[slot].key === side && named(state.rules.armies, vary[slot].values);
  const onchange = ({ target: { value } }) =>
    change(null, { vary: { ...state.work.vary, [slot]: { key: value && side, values: value } } });
  const armyOption = army => option(army.name, printedName(army) + (army.points ? ` (${army.points})` : ''));
  const id = `army-${side}`;
  return field(id, label, h('select', { id, value: chosen?.name ?? '', onchange },
    option('', '(none)'), state.rules.armies.map(armyOption)));
}

function variationView(slot, label, groups) {
  const { key, values } = state.work.vary[slot];
  const set = to => change(null, { vary: { ...state.work.vary, [slot]: { ...state.work.vary[slot], ...to } } });
  const find = wanted => groups.flatMap(([, all]) => all).find(variable => variable.key === wanted);
  const add = name => name && set({ values: [state.work.vary[slot].values.trim(), name].filter(Boolean).join(', ') });
  const id = `vary-${slot}`;
  const onchange = ({ target }) => set({ key: target.value, values: find(target.value)?.values ?? '' });
  const groupView = ([title, all]) => h('optgroup', { label: title }, all.map(one => option(one.key, one.text)));
  return h('div.fields.pair', { id: `${id}-row` },
    field(id, label, h('select', { id, value: key, onchange },
      option('', '(nothing)'),
      groups.map(groupView),
      key && !find(key) && option(key, key))),
    key && field(`${id}-values`, 'values', h('input', {
      id: `${id}-values`, type: 'text', value: values, placeholder: 'as in 2, 4, 6 or 1..5',
      autocomplete: 'off', autocapitalize: 'off', spellcheck: 'false',
      oninput: ({ target }) => set({ values: target.value }),
    })),
    find(key)?.isUnit
      && button('+ Add a platoon or a unit', null,
        { id: `${id}-add`, class: 'link', ...picks(add, { platoons: true }) }));
}

export function varyView() {
  if (!state.rules) return null;
  const groups = variables();
  const { first, second } = state.work.vary;
  return h('div', { id: 'vary' },
    state.rules.armies && h('div.fields.pair', { id: 'armies' },
      armyView('attackers', 'defenders', 'attacking army'), armyView('defenders', 'attackers', 'defending army')),
    variationView('first', 'vary', groups),
    (first.key || second.key) && variationView('second', 'and, for a grid', groups));
}

export function optionsView() {
  const { key, answer } = queries.options;
  if (key === null && queries.draft.isCurrent) {
    return h('p.hint', null, 'Choose what to vary, and see the fight with each of its values side by side.');
  }
  const { alerts = [], notes = [], tables = [], problems = [] } = answer ?? {};
  return [
    alerts.map(alert => h('p.notice', null, alert)),
    problemsView('options-problems', problems),
    notes.length > 0 && h('p.legend', null, notes[0]),
    tables.map(table => tableView(table, 'options')),
    notes.length > 1 && h('ul.hint', { id: 'set-up' }, notes.slice(1).map(note => h('li', null, note))),
  ];
}

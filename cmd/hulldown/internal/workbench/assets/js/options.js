// Compares options: the same fight with each of some values, as `hulldown odds --vary` does.

import { h } from './dom.js';
import { problemsView } from './problems.js';
import { named } from './scenario.js';
import { blankWork, state } from './state.js';
import { queries } from './sync.js';
import { tableView } from './tables.js';
import { enemiesOf, picks, printedName } from './units.js';
import { choiceIn, placed, variableOf, variables } from './variables.js';
import { button, goTo, option, words } from './widgets.js';
import { change } from './work.js';

const anyKey = '='; // which no key can hold

const field = (id, text, control) => h('div.field', null, h('label', { for: id }, text), control);

const typedField = (id, text, value, placeholder, set) => field(id, text, h('input', {
  id, type: 'text', value, placeholder, autocomplete: 'off', autocapitalize: 'off', spellcheck: 'false',
  oninput: ({ target }) => set(target.value),
}));

const choose = (slot, choice) =>
  change(null, { vary: { ...state.work.vary, [slot]: placed({ ...blankWork().vary[slot], ...choice }) } });

// armyView is a short way to vary a side over an army. It leaves alone the slot that varies the other side.
function armyView(side, enemy, label) {
  const slots = side === 'attackers' ? ['first', 'second'] : ['second', 'first'];
  const slot = slots.find(one => choiceIn(one).key === side) ?? slots.find(one => choiceIn(one).key !== enemy);
  const { key, values } = choiceIn(slot ?? slots[0]);
  const chosen = key === side && named(state.rules.armies, values);
  const onchange = ({ target: { value } }) => choose(slot ?? slots[0], { key: value && side, values: value });
  const armyOption = army => option(army.name, printedName(army) + (army.points ? ` (${army.points})` : ''));
  const id = `army-${side}`;
  return field(id, label, h('select', { id, value: chosen?.name ?? '', onchange },
    option('', '(none)'), state.rules.armies.map(armyOption)));
}

function firstValues(key) {
  const { type, team = [], values = '' } = variableOf(key) ?? {};
  return type === 'teams' ? enemiesOf(team).join(', ') : values;
}

function variationView(slot, label) {
  const { key, values, typed } = choiceIn(slot);
  const set = to => choose(slot, { ...choiceIn(slot), ...to });
  const add = name => name && set({ values: [choiceIn(slot).values.trim(), name].filter(Boolean).join(', ') });
  const id = `vary-${slot}`;
  const onchange = ({ target: { value } }) => {
    choose(slot, value === anyKey ? { key, values, typed: true } : { key: value, values: firstValues(value) });
    if (value === anyKey) goTo(`${id}-key`);
  };
  const groupView = ([title, all]) =>
    all.length > 0 && h('optgroup', { label: words(title) }, all.map(one => option(one.key, words(one.text))));
  return h('div.fields.pair', { id: `${id}-row` },
    field(id, label, h('select', { id, value: typed ? anyKey : key, onchange },
      option('', '(nothing)'),
      option(anyKey, 'a setting that I type…'),
      variables().map(groupView),
      key && !typed && !variableOf(key) && option(key, key))),
    typed && typedField(`${id}-key`, 'setting', key, 'as in defenders.count', text => set({ key: text })),
    (key || typed)
      && typedField(`${id}-values`, 'values', values, 'as in 2, 4, 6 or 1..5', text => set({ values: text })),
    typed && h('p.hint', null, 'Name a side, a platoon, a team or a weapon, then a dot, and then what to change.'),
    variableOf(key)?.isUnit
      && button('+ Add a platoon or a unit', null,
        { id: `${id}-add`, class: 'link', ...picks(add, { platoons: true }) }));
}

export function varyView() {
  if (!state.rules) return null;
  const isChosen = ['first', 'second'].map(choiceIn).some(({ key, typed }) => key || typed);
  return h('div', { id: 'vary' },
    state.rules.armies && h('div.fields.pair', { id: 'armies' },
      armyView('attackers', 'defenders', 'attacking army'), armyView('defenders', 'attackers', 'defending army')),
    variationView('first', 'vary'),
    isChosen && variationView('second', 'and, for a grid'));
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

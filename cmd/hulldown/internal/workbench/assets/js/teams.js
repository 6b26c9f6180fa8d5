// The form's lists of teams, with their weapons and passengers.

import { h } from './dom.js';
import { append, put, putAll } from './edits.js';
import {
  alsoInYAML, attributeFields, describer, labelled, marks, playReads, textField, unshownKeys,
} from './fields.js';
import { isFaulty, problemsAt } from './problems.js';
import { everyTeam, fold, idOf, isMapping, itemsOf, listAt, named, nameOf, textAt, valueAt } from './scenario.js';
import { announce, state } from './state.js';
import { membersOf, picks, platoonOf, printedName, ratingInWords, ratingsOf, settingsOf, unitOf } from './units.js';
import { button, disclosure, goTo, linkButton, remover, words } from './widgets.js';

const headKeys = ['profile', 'count', 'name', 'weapons', 'passengers'];

// readsOf gives what the play reads of an owner, such as 'weapon', on the side to which a path leads.
const readsOf = (path, owner) => playReads()?.[path[0]][owner];

export function sideView(side, title) {
  return h('div.side', { id: idOf([side]), role: 'group', 'aria-labelledby': `${side}-title` },
    h('h3', { id: `${side}-title` }, title),
    itemsOf([side]).map(teamView),
    problemsAt([side], 'owner'),
    adder([side], `Add ${side}`));
}

function teamView(team) {
  const name = nameOf(team) || 'this team';
  const removes = remover(`Remove ${name}`, () => remove(team, name, `${idOf(team.slice(0, -1))}-add`));
  if (!isMapping(valueAt(team))) {
    return h('div.team.faulty', { id: idOf(team) }, h('div.head', null, 'This entry is not a team.', removes));
  }
  const isCarried = team.length > 2;
  const platoon = platoonOf(team);
  const chips = chipsOf(team).map(text => h('span.chip', null, text));
  const hasFaultyField = [...detailKeys(team), 'name', 'weapons'].some(key => isFaulty([...team, key]));
  return h('div.team', { id: idOf(team), class: isFaulty(team) && 'faulty', role: 'group', 'aria-label': name },
    h('div.head', null,
      unitField(team, isCarried),
      textField([...team, 'count'], { label: isCarried ? 'in each' : undefined, type: 'count', placeholder: '1' }),
      removes),
    platoon && h('p.hint.members', { id: `${idOf(team)}-members` }, membersOf(platoon)),
    disclosure(`${idOf(team)}-more`,
      [textAt([...team, 'name']) ? `${name}: details` : 'Details', chips],
      () => detailsView(team), hasFaultyField),
    !isCarried && !platoon &&
      [itemsOf([...team, 'passengers']).map(teamView), adder([...team, 'passengers'], 'Add passengers')],
    problemsAt(team, 'owner'));
}

// A ready-made weapon may be listed by its name alone.
const weaponName = weapon => words(textAt(isMapping(valueAt(weapon)) ? [...weapon, 'name'] : weapon) || 'weapon');

// chipsOf tells all in which a team differs from its card.
function chipsOf(team) {
  const given = unshownKeys(team, headKeys).map(key => ratingInWords(key, textAt([...team, key]), ': '));
  if (valueAt([...team, 'weapons']) === undefined) return given;
  const weapons = itemsOf([...team, 'weapons']).map(weaponName);
  return [...given, weapons.length > 0 ? `own weapons: ${weapons.join(', ')}` : 'no weapons'];
}

function unitField(team, isCarried) {
  const path = [...team, 'profile'];
  const unit = unitOf(team) ?? { name: textAt(path) };
  const { doc } = unit;
  return labelled(path, isCarried ? 'passenger' : platoonOf(team) ? 'platoon' : 'unit', doc,
    button(printedName(unit) || '(no card)', null,
      { ...marks(path, doc), class: 'unit', ...picks(name => setUnit(team, name), { platoons: !isCarried }) }));
}

// placeKeys gives the keys of an entry that are not attributes, and have a field in its details.
function placeKeys(team) {
  if (team.length > 2) return ['platoon'];
  const hasOwnRange = named(attributesOf(team), 'range');
  return [!platoonOf(team) && 'platoon', !hasOwnRange && 'range', 'at', 'facing'].filter(Boolean);
}

// attributesOf gives those that an entry can set. A ready-made platoon's takes its teams' as well as its own.
function attributesOf(team) {
  const { team: ofTeam, platoon: ofPlatoon } = state.rules.attributes;
  return platoonOf(team) ? [...ofPlatoon.filter(({ name }) => !named(ofTeam, name)), ...ofTeam] : ofTeam;
}

const detailKeys = team => [...placeKeys(team), ...attributesOf(team).map(({ name }) => name)];

const placeFields = {
  platoon: {},
  range: {
    label: 'range to the enemy',
    placeholder: 'as the fight’s',
    doc: 'How far it is from the enemy, where teams have no positions. Between two teams the greater counts.',
  },
  at: { type: 'points', placeholder: '[x, y]', doc: 'The centre of each base. Give every team a position, or none.' },
  facing: {
    placeholder: 'degrees', doc: 'Clockwise from the top of the table. If left out, it faces the nearest enemy.',
  },
};

function detailsView(team) {
  const unit = unitOf(team);
  const reads = playReads() && [readsOf(team, 'platoon'), readsOf(team, 'team')].flat();
  return [
    describer(team),
    attributeFields(team, attributesOf(team), reads, unit && settingsOf(unit)),
    h('div.fields.pair', { id: `${idOf(team)}-place` },
      textField([...team, 'name'], { placeholder: unit?.name }),
      placeKeys(team).map(key => textField([...team, key], placeFields[key]))),
    !platoonOf(team) && state.rules.attributes.weapon.length > 0 && weaponsView([...team, 'weapons'], unit),
    alsoInYAML(unshownKeys(team, [...headKeys, ...detailKeys(team)])),
  ];
}

// freeName numbers a name that another team already has.
function freeName(wanted, team) {
  const others = everyTeam().filter(other => idOf(other) !== idOf(team));
  const taken = new Set(others.map(other => fold(nameOf(other))));
  let name = wanted;
  for (let number = 2; taken.has(fold(name)); number++) name = `${wanted} (${number})`;
  return name;
}

// setUnit gives a team another card, with that card's weapons. It looks after a name that the form made up, but
// never one that the player gave. A count of teams is no count of platoons, nor the reverse.
function setUnit(team, unit) {
  const [old, name] = [textAt([...team, 'profile']) || 'team', textAt([...team, 'name'])];
  if (unit === old) return;
  const isPlatoon = state.rules.platoons?.some(platoon => platoon.name === unit) ?? false;
  const outdated = [unit && 'weapons', isPlatoon !== Boolean(platoonOf(team)) && 'count']
    .filter(key => key && valueAt([...team, key]) !== undefined);
  const fresh = freeName(unit ?? 'team', team);
  const isRenamed = name ? name.replace(/ \(\d+\)$/, '') === old : fresh !== unit;
  putAll([
    [[...team, 'profile'], unit],
    ...outdated.map(key => [[...team, key], null]),
    ...(isRenamed ? [[[...team, 'name'], fresh === unit ? null : fresh]] : []),
  ]);
  if (outdated.includes('weapons')) announce(`The weapons are now those of ${words(unit)}.`, 'fight');
}

function adder(list, text) {
  const add = profile => {
    const team = [...list, listAt(list).length];
    const name = freeName(profile ?? 'team', team);
    state.opened.set(`${idOf(team)}-more`, !profile);
    append(list, name === profile ? { profile } : { name, ...(profile && { profile }) });
    goTo(idOf([...team, 'count']));
  };
  return button(`+ ${text}`, null,
    { id: `${idOf(list)}-add`, class: 'link add', ...picks(add, { platoons: list.length === 1 }) });
}

function remove(item, name, nextFocus) {
  const list = item.slice(0, -1);
  put(list.at(-1) === 'passengers' && listAt(list).length === 1 ? list : item, null);
  document.getElementById(nextFocus).focus({ preventScroll: true });
  announce(`Removed ${words(name)}.`, 'fight');
}

function weaponsView(list, profile) {
  const usual = profile?.weapons ?? [];
  const id = `${idOf(list)}-add`;
  const isOwn = valueAt(list) !== undefined;
  if (!isOwn && usual.length > 0) {
    const copy = () => {
      put(list, usual.map(({ name, settings }) => ({ name, ...settings })));
      goTo(idOf([...list, 0, 'name']));
    };
    return h('div.weapons', { id: idOf(list) },
      h('h4', null, 'Weapons'),
      usual.map(weapon => h('p.hint', null, `${words(weapon.name)}: ${ratingsOf(weapon)}`)),
      button('Change weapons', copy, { id, class: 'link' }));
  }
  const add = () => {
    append(list, { name: `weapon ${listAt(list).length + 1}` });
    goTo(idOf([...list, listAt(list).length - 1, 'name']));
  };
  return h('div.weapons', { id: idOf(list) },
    h('h4', null, 'Weapons'),
    itemsOf(list).map(weapon => weaponView(weapon, id)),
    button('+ Add a weapon', add, { id, class: 'link' }),
    isOwn && usual.length > 0 && linkButton('Use the card’s weapons', () => remove(list, 'its own weapons', id)));
}

function weaponView(weapon, nextFocus) {
  const attributes = state.rules.attributes.weapon;
  const name = weaponName(weapon);
  const isSound = isMapping(valueAt(weapon));
  return h('div.weapon', { id: idOf(weapon), role: 'group', 'aria-label': name },
    h('div.head', null,
      isSound ? textField([...weapon, 'name'], { label: 'weapon' }) : name,
      remover(`Remove ${name}`, () => remove(weapon, name, nextFocus))),
    isSound && attributeFields(weapon, attributes, readsOf(weapon, 'weapon')),
    alsoInYAML(unshownKeys(weapon, ['name', ...attributes.map(attribute => attribute.name)])),
    problemsAt(weapon, 'owner'));
}

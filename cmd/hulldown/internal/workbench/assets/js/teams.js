// The form's lists of teams, with their weapons and passengers.

import { h } from './dom.js';
import { append, move, put, putAll } from './edits.js';
import {
  alsoInYAML, attributeFields, describer, isWanted, labelled, marks, textField, unshownKeys,
} from './fields.js';
import { isFaulty, problemsAt } from './problems.js';
import { showRule } from './rules.js';
import {
  everyTeam, fold, idOf, isMapping, itemsOf, listAt, named, nameOf, platoonOf, playReads, textAt, unitOf, valueAt,
} from './scenario.js';
import { announce, state } from './state.js';
import { hasCards, membersOf, picks, printedName, ratingInWords, ratingsOf, settingsOf } from './units.js';
import { button, disclosure, goTo, linkButton, remover, words } from './widgets.js';

const headKeys = ['profile', 'count', 'name', 'weapons', 'passengers'];

// readsOf gives what the play reads of an owner, such as 'weapon', on the side to which a path leads.
const readsOf = (path, owner) => playReads()?.[path[0]][owner];

// playHas reports whether the play has a use for something, such as 'passengers'. One that is not known may have.
const playHas = part => playReads()?.[part] ?? true;

// isFull reports whether a side has the one team that the play allows it.
const isFull = side => readsOf([side], 'lone') && listAt([side]).length === 1;

// orderView names a rule that goes by the order of a side, if one acted in the last odds.
function orderView(side) {
  const rule = readsOf([side], 'order')?.find(one => state.odds?.acted?.includes(one));
  return rule && h('p.hint.order', { id: `${side}-order` },
    'Their order can matter, in ', linkButton(rule, () => showRule(rule)));
}

export function sideView(side, title) {
  return h('div.side', { id: idOf([side]), role: 'group', 'aria-labelledby': `${side}-title` },
    h('h3', { id: `${side}-title` }, title),
    itemsOf([side]).map(teamView),
    problemsAt([side], 'owner'),
    listAt([side]).length > 1 && orderView(side),
    !isFull(side) && adder([side], `Add ${side}`));
}

// A team has a unit to pick where the rules have cards, and otherwise goes by its name.
const hasUnit = team => isWanted([...team, 'profile'], hasCards());

// needsOf gives the attributes that a team must have and that no card gives it. Their fields are always in view.
function needsOf(team) {
  const given = unitOf(team) ? settingsOf(unitOf(team)) : {};
  if (textAt([...team, 'profile']) && !unitOf(team)) return []; // what its card gives is not known
  return attributesOf(team).filter(({ name, required }) => required && !Object.hasOwn(given, name));
}

function teamView(team) {
  const name = nameOf(team) || 'this team';
  const removes = remover(`Remove ${name}`, () => remove(team, name, `${idOf(team.slice(0, -1))}-add`));
  if (!isMapping(valueAt(team))) {
    return h('div.team.faulty', { id: idOf(team) }, h('div.head', null, 'This entry is not a team.', removes));
  }
  const isCarried = team.length > 2;
  const platoon = platoonOf(team);
  const needs = needsOf(team);
  const inView = [...needs.map(need => need.name), ...hasUnit(team) ? [] : ['name']];
  const chips = chipsOf(team, inView).map(text => h('span.chip', null, text));
  const hasFaultyField =
    [...detailKeys(team), 'name', 'weapons'].some(key => !inView.includes(key) && isFaulty([...team, key]));
  const [count, passengers] = [[...team, 'count'], [...team, 'passengers']];
  const canCarry = !isCarried && !platoon;
  const tools = [canCarry && playHas('passengers') && adder(passengers, 'Add passengers'), movers(team, name)];
  return h('div.team', { id: idOf(team), class: isFaulty(team) && 'faulty', role: 'group', 'aria-label': name },
    h('div.head', null,
      hasUnit(team) ? unitField(team, isCarried) : textField([...team, 'name']),
      isWanted(count, !readsOf(team, 'lone'))
        && textField(count, { label: isCarried ? 'in each' : undefined, type: 'count', placeholder: '1' }),
      (isCarried || !isFull(team[0])) && removes),
    platoon && h('p.hint.members', { id: `${idOf(team)}-members` }, membersOf(platoon)),
    needs.length > 0 && h('div.needs', { id: `${idOf(team)}-needs` }, attributeFields(team, needs)),
    disclosure(`${idOf(team)}-more`,
      [hasUnit(team) && textAt([...team, 'name']) ? `${name}: details` : 'Details', chips],
      () => detailsView(team, inView), hasFaultyField),
    canCarry && itemsOf(passengers).map(teamView),
    tools.some(Boolean) && h('div.tools', { id: `${idOf(team)}-tools` }, tools),
    problemsAt(team, 'owner'));
}

// movers change an entry's place in its list. They are never disabled, which would drop the focus.
function movers(team, name) {
  const [list, index] = [team.slice(0, -1), team.at(-1)];
  const mover = (way, sign, to) => {
    const canMove = to >= 0 && to < listAt(list).length;
    const act = () => {
      swapOpened(`${idOf(team)}-`, `${idOf([...list, to])}-`);
      move(team, to);
      document.getElementById(`${idOf([...list, to])}:${way}`)?.focus();
    };
    const label = `Move ${name} ${way}`;
    return button(sign, () => canMove && act(),
      { id: `${idOf(team)}:${way}`, class: 'move', title: label, 'aria-label': label, 'aria-disabled': !canMove });
  };
  return listAt(list).length > 1 && [mover('up', '↑', index - 1), mover('down', '↓', index + 1)];
}

// swapOpened lets open details go with their teams, given how the ids of each start.
function swapOpened(one, other) {
  const swapped = id => (id.startsWith(one) ? id.replace(one, other) : id.replace(other, one));
  state.opened = new Map([...state.opened].map(([id, isOpen]) => [swapped(id), isOpen]));
}

// A ready-made weapon may be listed by its name alone.
const weaponName = weapon => words(textAt(isMapping(valueAt(weapon)) ? [...weapon, 'name'] : weapon) || 'weapon');

// chipsOf tells all in which a team differs from its card, but for what is in view.
function chipsOf(team, inView) {
  const given = unshownKeys(team, [...headKeys, ...inView])
    .map(key => ratingInWords(key, textAt([...team, key]), ': '));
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

const hasWeapons = team => !platoonOf(team) && state.rules.attributes.weapon.length > 0
  && isWanted([...team, 'weapons'], !playReads() || Boolean(readsOf(team, 'weapon')));

const placeUses = { platoon: 'platoons', range: 'range', at: 'positions', facing: 'positions' };

function detailsView(team, inView) {
  const unit = unitOf(team);
  const reads = playReads() && [readsOf(team, 'platoon'), readsOf(team, 'team')].flat();
  const attributes = attributesOf(team).filter(({ name }) => !inView.includes(name));
  const places = placeKeys(team).filter(key => isWanted([...team, key], playHas(placeUses[key])));
  return [
    attributeFields(team, attributes, reads, unit && settingsOf(unit)),
    h('div.fields.pair', { id: `${idOf(team)}-place` },
      !inView.includes('name') && textField([...team, 'name'], { placeholder: unit?.name }),
      places.map(key => textField([...team, key], placeFields[key]))),
    hasWeapons(team) && weaponsView([...team, 'weapons'], unit),
    alsoInYAML(unshownKeys(team, [...headKeys, ...detailKeys(team)])),
    describer(team),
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
    state.opened.set(`${idOf(team)}-more`, !profile && hasCards());
    append(list, name === profile ? { profile } : { name, ...(profile && { profile }) });
    goTo(idOf([...team, hasCards() ? 'count' : 'name']));
  };
  const action = hasCards() ? picks(add, { platoons: list.length === 1 }) : { onclick: () => add(null) };
  return button(`+ ${text}`, null, { id: `${idOf(list)}-add`, class: 'link add', ...action });
}

function remove(item, name, nextFocus) {
  const list = item.slice(0, -1);
  put(list.at(-1) === 'passengers' && listAt(list).length === 1 ? list : item, null);
  document.getElementById(nextFocus)?.focus({ preventScroll: true });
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

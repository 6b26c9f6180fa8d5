// The form's lists of teams, with their weapons and passengers.

import { h } from './dom.js';
import { alsoInYAML, attributeFields, choiceField, describer, textField, unshownKeys } from './fields.js';
import { append, fold, idOf, isFaulty, isMapping, listAt, named, put, textAt, valueAt } from './scenario.js';
import { show, state } from './state.js';
import { button, disclosure, goTo, words } from './widgets.js';

const headKeys = ['profile', 'count', 'name', 'weapons', 'passengers'];

const nameOf = team => textAt([...team, 'name']) || textAt([...team, 'profile']);

const itemsOf = list => listAt(list).map((_, index) => [...list, index]);

// everyTeam gives the path of each entry on either side, passengers included.
export const everyTeam = () => [...itemsOf(['attackers']), ...itemsOf(['defenders'])].flatMap(team => [team, ...itemsOf([...team, 'passengers'])]);

export function sideView(side, title) {
  return h('div.side', { id: idOf([side]), role: 'group', 'aria-labelledby': `${side}-title` },
    h('h3', { id: `${side}-title` }, title),
    itemsOf([side]).map(teamView),
    adder([side], `Add ${side}`));
}

function teamView(team) {
  const name = nameOf(team) || 'this team';
  const remover = button('×', () => remove(team, `${idOf(team.slice(0, -1))}-add`), { class: 'remove', title: `Remove ${name}`, 'aria-label': `Remove ${name}` });
  if (!isMapping(valueAt(team))) return h('div.team.faulty', { id: idOf(team) }, h('div.head', null, 'This entry is not a team.', remover));
  const profile = named(state.rules.profiles, textAt([...team, 'profile']));
  const isCarried = team.length > 2;
  const given = unshownKeys(team, headKeys).map(key => [words(key), textAt([...team, key])]);
  return h('div.team', { id: idOf(team), class: isFaulty(team, true) && 'faulty', role: 'group', 'aria-label': name },
    h('div.head', null,
      choiceField([...team, 'profile'], isCarried ? 'passenger' : 'unit', state.rules.profiles ?? [], { blank: '(no profile)', choose: chosen => setProfile(team, chosen) }),
      textField([...team, 'count'], isCarried ? 'in each' : 'how many', { type: 'count', placeholder: '1' }),
      remover),
    disclosure(`${idOf(team)}-more`,
      [textAt([...team, 'name']) ? `${name}: details` : 'Details', given.map(([key, value]) => h('span.chip', null, value === 'true' ? key : `${key}: ${value}`))],
      detailsView(team, profile, isCarried)),
    !isCarried && [itemsOf([...team, 'passengers']).map(teamView), adder([...team, 'passengers'], 'Add passengers')]);
}

function detailsView(team, profile, isCarried) {
  const attributes = state.rules.attributes.team;
  const placing = isCarried ? [] : ['at', 'facing'];
  return [
    describer(team),
    attributeFields(team, attributes, profile?.settings),
    h('div.fields.pair', null,
      textField([...team, 'name'], 'name', { placeholder: profile?.name }),
      textField([...team, 'platoon'], 'platoon'),
      !isCarried && [
        textField([...team, 'at'], 'position', { type: 'points', placeholder: '[x, y]', doc: 'The centre of each base. Give every team a position, or none.' }),
        textField([...team, 'facing'], 'facing', { placeholder: 'degrees', doc: 'Clockwise from the top of the table.' }),
      ]),
    weaponsView([...team, 'weapons'], profile),
    alsoInYAML(unshownKeys(team, [...headKeys, 'platoon', ...placing, ...attributes.map(attribute => attribute.name)])),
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

// setProfile also looks after a name that the form made up, but never one that the player gave.
function setProfile(team, profile) {
  const [old, name] = [textAt([...team, 'profile']) || 'team', textAt([...team, 'name'])];
  put([...team, 'profile'], profile || null);
  if (name && name.replace(/ \(\d+\)$/, '') !== old) return;
  const fresh = freeName(profile || 'team', team);
  if (name || fresh !== profile) put([...team, 'name'], fresh === profile ? null : fresh);
}

function adder(list, text) {
  return button(`+ ${text}`, () => show({ addingTo: list }), { id: `${idOf(list)}-add`, class: 'link add', popovertarget: 'profiles' });
}

// profilesView is the menu that every button for adding a team opens.
export function profilesView() {
  const add = profile => {
    const team = [...state.addingTo, listAt(state.addingTo).length];
    const name = freeName(profile ?? 'team', team);
    document.getElementById('profiles').hidePopover();
    state.opened.set(`${idOf(team)}-more`, !profile);
    append(state.addingTo, name === profile ? { profile } : { name, ...(profile && { profile }) });
    goTo(idOf([...team, 'count']));
  };
  return h('div.menu', { id: 'profiles', popover: 'auto', role: 'group', 'aria-label': 'Add a unit' },
    (state.rules.profiles ?? []).map(({ name, doc }) => button([words(name), h('span.hint', null, ` ${doc ?? ''}`)], () => add(name), { id: `add-${name}` })),
    button('a team with no profile', () => add()));
}

function remove(item, nextFocus) {
  const list = item.slice(0, -1);
  put(list.at(-1) === 'passengers' && listAt(list).length === 1 ? list : item, null);
  document.getElementById(nextFocus).focus();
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
    const describe = ({ name, settings }) => `${words(name)}: ${Object.entries(settings).map(([key, value]) => `${words(key)} ${value}`).join(', ')}`;
    return h('div.weapons', null, h('h4', null, 'Weapons'), usual.map(weapon => h('p.hint', null, describe(weapon))), button('Change weapons', copy, { id, class: 'link' }));
  }
  const add = () => {
    append(list, { name: `weapon ${listAt(list).length + 1}` });
    goTo(idOf([...list, listAt(list).length - 1, 'name']));
  };
  return h('div.weapons', null,
    h('h4', null, 'Weapons'),
    itemsOf(list).map(weapon => weaponView(weapon, id)),
    button('+ Add a weapon', add, { id, class: 'link' }),
    isOwn && usual.length > 0 && button('Use the profile’s weapons', () => remove(list, id), { class: 'link' }));
}

function weaponView(weapon, nextFocus) {
  const attributes = state.rules.attributes.weapon;
  const name = textAt([...weapon, 'name']) || 'this weapon';
  const isSound = isMapping(valueAt(weapon));
  return h('div.weapon', { id: idOf(weapon), role: 'group', 'aria-label': name },
    h('div.head', null,
      isSound ? textField([...weapon, 'name'], 'weapon') : 'This entry is not a weapon.',
      button('×', () => remove(weapon, nextFocus), { class: 'remove', title: `Remove ${name}`, 'aria-label': `Remove ${name}` })),
    isSound && attributeFields(weapon, attributes),
    alsoInYAML(unshownKeys(weapon, ['name', ...attributes.map(attribute => attribute.name)])));
}

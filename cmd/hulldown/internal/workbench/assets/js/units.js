// The ready-made platoons and units of the rules, and the menu from which one is picked.

import { everyTeam, fold, named, nameOf, platoonOf, textAt } from './scenario.js';
import { show, state } from './state.js';
import { menu, words } from './widgets.js';

export const hasCards = () => Boolean(state.rules.profiles || state.rules.platoons);

export const printedName = ({ name, title }) => title ?? words(name);

export const ratingInWords = (key, value, between) => (value === 'true' ? words(key) : words(key) + between + value);

export const ratingsOf = ({ settings }) =>
  Object.entries(settings).map(([key, value]) => ratingInWords(key, value, ' ')).join(', ');

const profileOf = ({ unit }) => named(state.rules.profiles, unit) ?? { name: unit };

export const membersOf = ({ members }) =>
  members.map(member => `${member.count} ${printedName(profileOf(member))}`).join(', ');

// settingsOf gives what a card sets. A platoon's also has its members' ratings, which are "mixed" where they differ.
export function settingsOf({ settings, members = [] }) {
  const shared = key => members.map(member => member.settings[key]).reduce((a, b) => (a === b ? a : 'mixed'));
  const keys = members.flatMap(member => Object.keys(member.settings));
  return { ...Object.fromEntries(keys.map(key => [key, shared(key)])), ...settings };
}

// forcesOn names a side's entries and platoons, as the last odds did. A ready-made platoon has its entry's name,
// with a letter if there are several, and with its side if the enemy has one of that name too.
function forcesOn(side) {
  const { [side]: entries = [], platoons = [] } = state.odds?.forces ?? {};
  const given = everyTeam().filter(team => team[0] === side)
    .map(team => fold(platoonOf(team) ? nameOf(team) : textAt([...team, 'platoon'])));
  const bare = name => fold(name).replace(side.replace(/ers$/, 'ing_'), '');
  const isOwn = name => given.includes(bare(name)) || given.includes(bare(name).replace(/_[a-z]$/, ''));
  return [...new Set([...entries, ...platoons.filter(isOwn)])];
}

// enemiesOf gives the names at which the owner of a field may fire.
export const enemiesOf = ([owner]) => ['attackers', 'defenders'].filter(side => side !== owner).flatMap(forcesOn);

// picks gives the properties of a button that opens the menu. `take` is given the name picked, or null for none.
export const picks = (take, { platoons }) =>
  ({ popovertarget: 'units', onclick: () => show({ picking: { take, platoons }, menuSearch: '' }) });

export function unitsView() {
  const { take, platoons } = state.picking ?? {};
  const namesOf = ({ name, title }) => [name, title];
  const item = (unit, ...hint) => ({
    id: `pick-${unit.name}`, text: printedName(unit),
    hint: [[unit.nation, unit.kind && words(unit.kind)].filter(Boolean).join(' '), ...hint].filter(Boolean).join(' · '),
    names: namesOf(unit),
    labels: unit,
    tags: [unit.nation, unit.kind, unit.members && 'platoon', ...(unit.members ?? []).map(profileOf).flatMap(namesOf)],
    choose: () => take(unit.name),
  });
  const platoonItem = platoon => item(platoon, ratingsOf(platoon), membersOf(platoon), platoon.doc);
  const noCard = { id: 'pick-none', text: 'a team with no card', hint: 'You type its ratings.' };
  return menu('units', 'Search platoons and units', !take ? {} : {
    Platoons: platoons ? (state.rules.platoons ?? []).map(platoonItem) : [],
    Units: (state.rules.profiles ?? []).map(profile => item(profile, profile.doc, ratingsOf(profile))),
    'Your own': [{ ...noCard, choose: () => take(null) }],
  });
}

// The ready-made platoons and units of the rules, and the menu from which one is picked.

import { named, textAt } from './scenario.js';
import { show, state } from './state.js';
import { menu, words } from './widgets.js';

export const platoonOf = team => named(state.rules.platoons, textAt([...team, 'profile']));

export const unitOf = team => platoonOf(team) ?? named(state.rules.profiles, textAt([...team, 'profile']));

export const ratingInWords = (key, value, between) => (value === 'true' ? words(key) : words(key) + between + value);

export const ratingsOf = ({ settings }) =>
  Object.entries(settings).map(([key, value]) => ratingInWords(key, value, ' ')).join(', ');

export const membersOf = ({ members }) => members.map(({ count, unit }) => `${count} ${words(unit)}`).join(', ');

// settingsOf gives what a card sets. A platoon's also has its members' ratings, which are "mixed" where they differ.
export function settingsOf({ settings, members = [] }) {
  const shared = key => members.map(member => member.settings[key]).reduce((a, b) => (a === b ? a : 'mixed'));
  const keys = members.flatMap(member => Object.keys(member.settings));
  return { ...Object.fromEntries(keys.map(key => [key, shared(key)])), ...settings };
}

// picks gives the properties of a button that opens the menu. `take` is given the name picked, or null for none.
export const picks = (take, { platoons }) =>
  ({ popovertarget: 'units', onclick: () => show({ picking: { take, platoons }, menuSearch: '' }) });

export function unitsView() {
  const { take, platoons } = state.picking ?? {};
  const item = (unit, ...hint) => ({
    id: `pick-${unit.name}`, text: words(unit.name), hint: hint.filter(Boolean).join(' · '),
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

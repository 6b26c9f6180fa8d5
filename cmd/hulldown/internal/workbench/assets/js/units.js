// The ready-made platoons and units of the rules, and the menu from which one is picked.

import { named, textAt } from './scenario.js';
import { show, state } from './state.js';
import { menu, words } from './widgets.js';

export const platoonOf = team => named(state.rules.platoons, textAt([...team, 'profile']));

export const unitOf = team => platoonOf(team) ?? named(state.rules.profiles, textAt([...team, 'profile']));

export const ratingsOf = ({ settings }) => Object.entries(settings).map(([key, value]) => (value === 'true' ? words(key) : `${words(key)} ${value}`)).join(', ');

export const membersOf = ({ members }) => members.map(({ count, unit }) => `${count} ${words(unit)}`).join(', ');

// settingsOf gives what a card sets. A platoon's also has the ratings of its members, which are "mixed" where they differ.
export function settingsOf({ settings, members = [] }) {
  const shared = key => members.map(member => member.settings[key]).reduce((a, b) => (a === b ? a : 'mixed'));
  return { ...Object.fromEntries(members.flatMap(member => Object.keys(member.settings)).map(key => [key, shared(key)])), ...settings };
}

// picks gives the properties of a button that opens the menu. `take` is given the name that is picked, or null for none.
export const picks = (take, { platoons }) => ({ popovertarget: 'units', onclick: () => show({ picking: { take, platoons }, menuSearch: '' }) });

export function unitsView() {
  const { take, platoons } = state.picking ?? {};
  const item = (unit, ...hint) => ({ id: `pick-${unit.name}`, text: words(unit.name), hint: hint.filter(Boolean).join(' · '), choose: () => take(unit.name) });
  return menu('units', 'Search platoons and units', !take ? {} : {
    Platoons: platoons ? (state.rules.platoons ?? []).map(platoon => item(platoon, ratingsOf(platoon), membersOf(platoon), platoon.doc)) : [],
    Units: (state.rules.profiles ?? []).map(profile => item(profile, profile.doc, ratingsOf(profile))),
    'Your own': [{ id: 'pick-none', text: 'a team with no card', hint: 'You type its ratings.', choose: () => take(null) }],
  });
}

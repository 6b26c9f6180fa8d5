// What Options can vary, and which of the player's choices still apply to the fight.

import {
  chosenRules, everyTeam, fold, goals, hasChoices, itemsOf, nameOf, platoonOf, playReads, textAt, unitOf,
} from './scenario.js';
import { blankWork, state } from './state.js';

const usualRanges = '8in, 16in, 24in, 32in';
const usualValues = { bool: 'no, yes', score: '2+..6+', int: '1..5', dice: '1, 2, d3, d6', distance: usualRanges };

const attributeKeys = (prefix, attributes, reads, label = '') => attributes
  .filter(({ name }) => reads === undefined || reads?.includes(name))
  .map(({ name, type, choices }) =>
    ({ key: prefix + name, text: label + name, type, values: choices?.join(', ') ?? usualValues[type] ?? '' }));

// weaponKeys offers the ratings that an entry's weapons have.
function weaponKeys(team, reads) {
  const own = itemsOf([...team, 'weapons']).map(weapon =>
    ({ name: textAt([...weapon, 'name']), has: rating => textAt([...weapon, rating]) }));
  const usual = (unitOf(team)?.weapons ?? []).map(({ name, settings }) => ({ name, has: rating => settings[rating] }));
  return (textAt([...team, 'weapons']) ? own : usual).filter(({ name }) => name).flatMap(({ name, has }) => {
    const given = state.rules.attributes.weapon.filter(attribute => has(attribute.name));
    return attributeKeys(`${nameOf(team)}.${name}.`, given, reads, `${name} `);
  });
}

function ofTeam(team) {
  const { attributes, profiles } = state.rules;
  const [name, reads] = [nameOf(team), playReads()];
  const ofSide = reads?.[team[0]];
  const isCarried = team.length > 2;
  // A passenger can only change its profile. Any other entry swaps its whole unit, and the old one's ratings with it.
  const unit = isCarried ? `${name}.profile` : name;
  const ofPlatoon = attributes.platoon.filter(own => !attributes.team.some(other => other.name === own.name));
  return [
    !ofSide?.lone && { key: `${name}.count`, text: 'how many', values: '1..5' },
    !isCarried && reads?.range !== false
      && { key: `${name}.distance`, text: 'range to the enemy', values: usualRanges },
    profiles && { key: unit, text: 'unit', values: textAt([...team, 'profile']), isUnit: true },
    ...attributeKeys(`${name}.`, attributes.team, ofSide?.team),
    ...platoonOf(team) ? attributeKeys(`${name}.`, ofPlatoon, ofSide?.platoon) : weaponKeys(team, ofSide?.weapon),
  ].filter(Boolean).map(variable => ({ ...variable, text: `${name}: ${variable.text}`, team }));
}

// variables gives the likely keys, as [title, variables]. Each has values to start from.
export function variables() {
  const { plays = [], attributes, profiles } = state.rules;
  const reads = playReads();
  const hasOwnPlatoon = side => itemsOf([side]).some(team => !platoonOf(team) && !textAt([...team, 'platoon']));
  const ofSide = side => [
    profiles && { key: side, text: `all the ${side}`, values: textAt([side, 0, 'profile']), isUnit: true },
    ...hasOwnPlatoon(side) ? attributeKeys(`${side}.`, attributes.platoon, reads?.[side].platoon, `${side}: `) : [],
  ];
  return [
    ['The fight', [
      reads?.range !== false && { key: 'range', text: 'range', values: usualRanges },
      plays.length > 1 && { key: 'play', text: 'kind of fight', values: plays.map(play => play.name).join(', ') },
      hasChoices() && { key: 'tactics', text: 'tactics', values: 'best, usual' },
      goals().length > 1 && { key: 'goal', text: 'goal', values: goals().join(', ') },
      ...ofSide('attackers'), ...ofSide('defenders'),
      ...attributeKeys('', attributes.facts, reads?.facts),
    ].filter(Boolean)],
    ...everyTeam().filter(nameOf).map(team => [nameOf(team), ofTeam(team)]),
  ];
}

export const variableOf = key => variables().flatMap(([, all]) => all).find(variable => variable.key === key);

const gameOf = () => chosenRules()[0] ?? '';

const entryNames = () => everyTeam().map(nameOf).filter(Boolean).map(fold);

// placed notes what a choice is about: the game and, if its key starts with an entry's name, that entry.
export function placed(choice) {
  const entry = entryNames().find(name => `${fold(choice.key)}.`.startsWith(`${name}.`)) ?? '';
  return { ...choice, game: gameOf(), entry };
}

// A key that was typed may have a slip in it, which the server explains. So it lapses only with what it is about.
function applies({ key, typed, game, entry }) {
  if (!state.form || !state.rules) return true;
  if (game && game !== gameOf()) return false;
  return typed ? !entry || entryNames().includes(entry) : Boolean(variableOf(key));
}

// choiceIn gives what the 'first' or the 'second' slot varies. A choice that has lapsed is passed over, and not
// erased, so that it comes back if the change to the fight is undone.
export function choiceIn(slot) {
  const choice = state.work.vary[slot];
  return applies(choice) ? choice : blankWork().vary[slot];
}

// variations gives the choices as --vary takes them. A comma at the end awaits the next value.
export function variations() {
  return ['first', 'second'].map(choiceIn)
    .map(({ key, values }) => [key.trim(), values.replace(/[\s,]+$/, '')])
    .filter(parts => parts.every(Boolean))
    .map(parts => parts.join('='));
}

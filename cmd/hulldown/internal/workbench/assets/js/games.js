// The New fight button, which asks for the game.

import { newFight } from './open.js';
import { chosenRules } from './scenario.js';
import { show, state } from './state.js';
import { button, menu } from './widgets.js';

// A description starts with the name of its game, as in "Risk: one territory attacks another".
function gameItem({ name, doc = '' }) {
  const [, title, rest] = doc.match(/^(.*?)(?:[:.]\s+|\.?$)(.*)/s);
  const hint = [name, rest].filter(Boolean).join(' · ');
  return { id: `new-${name}`, text: title || name, hint, choose: () => newFight([name]) };
}

export function newFightView() {
  const current = chosenRules();
  // The built-in rules in folders are house rules.
  const games = state.listing.builtIn.filter(({ name }) => !name.includes('/'));
  const { ours = [], others = [] } = Object.groupBy(games, ({ name }) => (name === current.join() ? 'ours' : 'others'));
  const own = current.length > 0 ? [{ text: current.join(' with ') }] : [];
  const asNow = (ours.length > 0 ? ours.map(gameItem) : own)
    .map(item => ({ ...item, id: 'new-same', choose: () => newFight() }));
  return [
    button('New fight', () => show({ menuSearch: '' }), { id: 'new-fight', popovertarget: 'games' }),
    menu('games', 'Which game?', { 'The same rules': asNow, 'Another game': others.map(gameItem) }),
  ];
}

// The New fight button, which asks for the game.

import { blankHouse } from './house.js';
import { attempt, freshFight, newFight } from './open.js';
import { chosenRules } from './scenario.js';
import { announce, show, state } from './state.js';
import { ask, filesOf } from './sync.js';
import { button, menu } from './widgets.js';
import { replaceWhole } from './work.js';

async function houseFits(fight) {
  const draft = await ask('draft', { ...filesOf({ ...state.work, ...fight }), unchecked: true });
  return draft.playable && !draft.otherGame;
}

// The house rule goes along to another game only if it works there, as one for an earlier edition may.
const changeGame = attempt(async name => {
  const fight = state.work.house.text.trim() && await freshFight(state.work, [name]);
  if (!fight || await houseFits(fight)) {
    await newFight([name]);
    return;
  }
  replaceWhole({ ...fight, house: blankHouse() });
  announce('This is a new fight. The house rule does not fit this game, and is kept under Earlier work.', 'whole');
});

// A description starts with the name of its game, as in "Risk: one territory attacks another".
function gameItem({ name, doc = '' }) {
  const [, title, rest] = doc.match(/^(.*?)(?:[:.]\s+|\.?$)(.*)/s);
  const hint = [name, rest].filter(Boolean).join(' · ');
  return { id: `new-${name}`, text: title || name, hint, choose: () => changeGame(name) };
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

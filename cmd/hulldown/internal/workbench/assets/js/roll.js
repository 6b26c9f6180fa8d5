// One play, step by step.

import { h } from './dom.js';
import { problemsView } from './problems.js';
import { showRule } from './rules.js';
import { itemsOf, nameOf, textAt, unitOf } from './scenario.js';
import { state } from './state.js';
import { queries } from './sync.js';
import { printedName } from './units.js';
import { button, checkbox, disclosure, inBrief, picture, valueInWords, words } from './widgets.js';
import { look } from './work.js';

const mostSteps = 3000;

export const newSeed = () => Math.floor(Math.random() * 1_000_000);

export function rollView() {
  const { answer: run } = queries.run;
  const { view } = state;
  if (!run) return null;
  const { play, results = [], problems = [] } = run;
  const isSeeded = play?.seed !== null;
  const again = button('Roll again', () => look({ seed: newSeed() }), { id: 'roll-again', class: 'primary' });
  return [
    h('div.legend', { id: 'roll-controls' },
      isSeeded
        ? [again, h('span', null, `seed ${view.seed}`)]
        : h('span', null, 'Played with the dice that the scenario lists'),
      checkbox('explain', 'show the rules that did not apply', view.explain, explain => look({ explain }))),
    problemsView('roll-problems', problems),
    play?.tactics === 'standing orders'
      && h('p.notice', { id: 'orders' }, 'Best play is too much work here, so the players follow standing orders.'),
    finalsView(results),
    picture(run.picture, 'The table before and after this play.'),
    play && traceView(play.trace.slice(0, mostSteps)),
    play?.trace.length > mostSteps
      && h('p.notice', null, `Only the first ${mostSteps} steps are shown. "hulldown run" prints the rest.`),
    play?.trace.length <= mostSteps && winnerView(verdictIn(results), 'last-word'),
    isSeeded && play?.dice?.length > 0 && disclosure('replay', 'Replay it', () => replayView(play)),
  ];
}

// verdictIn finds the measure that names a side, as "winner" does. If the first measure is "none", nobody has won.
const verdictIn = results => results.find(({ attribute, value }, i) =>
  !attribute && (value === 'attackers' || value === 'defenders' || value === 'none' && i === 0));

function winnerView(verdict, id) {
  if (!verdict) return null;
  const { name, value } = verdict;
  const titleOf = team => textAt([...team, 'name']) || printedName(unitOf(team) ?? { name: nameOf(team) });
  const forces = itemsOf([value]).map(titleOf).filter(Boolean).map(words).join(', ');
  return h('p.winner', { id },
    `${words(name)}: `, h('strong', null, value === 'none' ? value : `the ${value}`), forces && ` (${forces})`);
}

export function finalsView(results) {
  const verdict = verdictIn(results);
  const chipView = ({ name, value }) => h('li.chip', null, `${words(name)} `, h('strong', null, valueInWords(value)));
  return results.length > 0 && [
    winnerView(verdict, 'winner'),
    h('ul.results', { id: 'roll-results', 'aria-label': 'The result' },
      results.filter(result => !result.attribute && result !== verdict).map(chipView),
      inBrief(results.filter(result => result.attribute)).map(fate => h('li.hint', null, fate))),
  ];
}

export const traceView = trace => h('ol', { id: 'trace', 'aria-label': 'The play, step by step' }, trace.map(stepView));

// A seed repeats a play only within one release, and these keys repeat it in any.
function replayView({ dice, choices }) {
  const lines = [`dice: [${dice.join(', ')}]`, choices && `choices: ${JSON.stringify(choices)}`];
  return [h('p.hint', null, 'Add this to the fight’s YAML.'), h('pre', null, lines.filter(Boolean).join('\n'))];
}

function stepView({ kind, depth, text, dice = [], rule, file }) {
  return h('li', { class: `${kind}-event`, '--depth': depth },
    h('span', null, dice.map(face => h('span.die', { 'aria-hidden': true }, face)), text),
    button(rule, () => showRule(rule), { class: file === state.work.house.path ? 'link amended' : 'link' }));
}

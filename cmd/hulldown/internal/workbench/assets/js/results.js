// The results: the odds, or one play.

import { h } from './dom.js';
import { oddsView } from './odds.js';
import { rollView } from './roll.js';
import { state } from './state.js';
import { changeWork } from './sync.js';
import { tabs } from './widgets.js';

export function resultsView() {
  const { work, busy, draft, failure } = state;
  const error = !draft.playable && draft.problems.find(problem => problem.severity === 'error');
  const where = error.house ? 'house rule' : 'fight';
  return h('section', { id: 'results', tabindex: -1, 'aria-labelledby': 'results-title', 'aria-busy': busy },
    h('header', null,
      h('h2', { id: 'results-title' }, 'Results'),
      tabs('results', 'Show', { odds: 'Odds', roll: 'Roll it' }, work.resultTab, resultTab => changeWork({ resultTab })),
      h('span.hint', { id: 'working' }, 'Working…')),
    error && h('p.notice', { id: 'waiting' }, `The ${where} has an error, so the results must wait.`),
    h('div', { id: work.resultTab === 'roll' ? 'roll' : 'odds', inert: Boolean(error || failure) }, work.resultTab === 'roll' ? rollView() : oddsView()));
}

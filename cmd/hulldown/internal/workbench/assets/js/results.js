// The results: the odds, a comparison of options, one play, or the referee.

import { h } from './dom.js';
import { oddsView } from './odds.js';
import { optionsView, varyView } from './options.js';
import { problemsView, stoppingError } from './problems.js';
import { refereeView } from './referee.js';
import { rollView } from './roll.js';
import { state } from './state.js';
import { currentOdds, failureOf, queries } from './sync.js';
import { tabs } from './widgets.js';
import { look } from './work.js';

const views = {
  odds: { title: 'Odds', view: oddsView, isCurrent: () => Boolean(currentOdds()) },
  options: {
    title: 'Options', view: optionsView, isCurrent: () => queries.options.isCurrent || queries.options.key === null,
  },
  roll: { title: 'Roll it', view: rollView, isCurrent: () => queries.run.isCurrent },
  referee: { title: 'Referee', view: refereeView, isCurrent: () => queries.ruling.isCurrent },
};

// On a phone the referee moves to the top of the page.
function choose(resultTab) {
  const was = state.view.resultTab;
  look({ resultTab });
  if (resultTab === 'referee') scrollTo(0, 0);
  else if (was === 'referee') document.getElementById('results').scrollIntoView();
}

export function resultsView() {
  const tab = Object.hasOwn(views, state.view.resultTab) ? state.view.resultTab : 'odds';
  const { view, isCurrent } = views[tab];
  const titles = Object.fromEntries(Object.entries(views).map(([key, { title }]) => [key, title]));
  const isStale = !queries.draft.isCurrent || !isCurrent();
  const error = (tab === 'odds' || state.draft.playable === false) && stoppingError();
  const isUnanswered = isStale && failureOf();
  const isBusy = state.answering || Object.values(queries).some(query => query.isPending && query !== queries.check);
  const notice = (id, text) => h('p.notice', { id }, text);
  return h('section',
    { id: 'results', class: `${tab}-tab`, tabindex: -1, 'aria-labelledby': 'results-title', 'aria-busy': isBusy },
    h('header', null,
      h('h2', { id: 'results-title' }, 'Results'),
      tabs('results', 'Show', titles, tab, choose),
      h('span.hint', { id: 'working' }, 'Working…')),
    tab === 'options' && varyView(),
    error && h('div', { id: 'stopped' },
      notice('waiting', `The ${error.house ? 'house rule' : 'fight'} has an error, so the results must wait.`),
      problemsView('stopping', [error])),
    isUnanswered && notice('unanswered', `There are no results for the work as it stands. ${isUnanswered}`),
    !isUnanswered && h('div.answer', { id: tab, class: isStale && 'stale', inert: Boolean(error) }, view()));
}

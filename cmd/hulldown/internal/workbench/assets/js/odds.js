// The odds, before and after the house rule.

import { fateView, isUnchanged, measureView } from './charts.js';
import { h } from './dom.js';
import { problemsView } from './problems.js';
import { state } from './state.js';
import { changeWork } from './sync.js';
import { button, checkbox, inBrief, picture } from './widgets.js';

const offeredTrials = 20_000;

export function oddsView() {
  const { odds } = state;
  if (!odds) return null;
  if (!odds.charts) return refusalView(odds);
  const states = odds.charts.filter(chart => chart.attribute);
  const groups = [...Map.groupBy(states, chart => `${chart.kind} ${chart.attribute}`).values()];
  const isCertain = charts => charts.every(chart => chart.rows.length === 1);
  return [
    summaryView(odds),
    odds.charts.filter(chart => !chart.attribute).map(measureView),
    picture(odds.picture, 'The table, with each team shaded by its chance of being counted in the first measure.'),
    groups.filter(charts => !isCertain(charts)).map(fateView),
    inBrief(groups.filter(isCertain).flat().map(chart => ({ ...chart, value: chart.rows[0].value })))
      .map(fate => h('p.hint.certain', null, `${odds.trials ? 'In every play' : 'Certain'}: ${fate}.`)),
    h('p.hint.certain', null, odds.trials ? 'Whatever is not shown ended every play as it began.' : 'Whatever is not shown is certain to end as it began.'),
  ];
}

function summaryView({ charts, compared, trials, ignored, problems }) {
  const isSame = compared && charts.every(isUnchanged);
  const isIdle = charts.every(({ rows }) => rows.length === 1) && charts.some(({ kind, rows }) => kind === 'hits' && rows[0].value === '0');
  return h('div', { id: 'summary' },
    h('div.legend', null,
      h('span', { id: 'method' }, trials ? `Simulated: ${trials.toLocaleString('en')} plays, with 95% margins` : 'Exact odds'),
      compared && [h('span', null, h('span.key.before'), 'before'), h('span', null, h('span.key.after'), 'with the house rule')],
      !trials && checkbox('or-more', 'or more', state.work.orMore, orMore => changeWork({ orMore }))),
    trials && compared && h('p.hint', null, 'A change that is smaller than the two margins together may be only chance.'),
    isIdle && h('p.notice', null, 'No hit lands. Are the teams in range? “Roll it” can show which rules did not apply.'),
    isSame && h('p.notice', null, `The house rule ${trials ? 'changed nothing in these plays' : 'changes nothing in this fight'}.`),
    ignored && h('p.notice', null, `Only one of the two rulesets has ${ignored.join(', ')}. The other ignores ${ignored.length > 1 ? 'them' : 'it'}.`),
    problems && [h('p.notice', null, 'There is nothing to compare with, because this fight cannot be played without the house rule.'), problemsView('before-problems', problems)]);
}

function refusalView({ overBudget, problems }) {
  return [
    overBudget && h('div.notice', { id: 'over-budget' },
      h('p', null, 'This fight is too large for exact odds. A simulation can estimate them, with a margin of error.'),
      button(`Simulate ${offeredTrials.toLocaleString('en')} plays`, () => changeWork({ trials: offeredTrials }), { id: 'simulate', class: 'primary' })),
    problemsView('odds-problems', problems),
  ];
}

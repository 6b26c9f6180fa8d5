// The odds, before and after the house rule.

import { fateView, figureView, isUnchanged, meanView, measureView, verdictView } from './charts.js';
import { h } from './dom.js';
import { problemsView } from './problems.js';
import { state } from './state.js';
import { currentProblems, isBeyondExact, queries } from './sync.js';
import { tableView } from './tables.js';
import { checkbox, inBrief, picture, valueInWords, words } from './widgets.js';
import { look } from './work.js';

const measuresOf = odds => odds.charts.filter(chart => !chart.attribute);

// verdictOf gives the measure that says how the fight ends, if the report leads with one.
const verdictOf = odds => measuresOf(odds).slice(0, 1).find(chart => !chart.mean && chart.rows.length > 0);

// headline tells the odds in a few words.
export function headline(odds) {
  const [first] = odds.charts ? measuresOf(odds) : [];
  if (!first) return '';
  const last = row => row.figures.at(-1);
  const likelier = (best, row) => (last(row)?.number > (last(best)?.number ?? 0) ? row : best);
  const likeliest = verdictOf(odds)?.rows.reduce(likelier);
  const name = likeliest ? valueInWords(likeliest.value) : words(first.name);
  const figure = likeliest ? last(likeliest) : first.mean && last(first.mean);
  return figure ? `${name} ${odds.trials ? '≈ ' : ''}${figure.text}` : '';
}

export function oddsView() {
  const { odds } = state;
  if (!odds?.charts) return null;
  const verdict = verdictOf(odds);
  const measures = measuresOf(odds).filter(chart => chart !== verdict);
  const states = odds.charts.filter(chart => chart.attribute);
  const groups = [...Map.groupBy(states, chart => `${chart.kind} ${chart.attribute}`).values()];
  const isCertain = charts => charts.every(chart => chart.rows.length === 1);
  const averaged = measures.filter(chart => chart.kind === 'measure' && (verdict || chart.partial));
  const charted = measures.filter(chart => chart.rows.length > 0).map(measureView);
  const ending = odds.trials ? 'ended every play' : 'is certain to end';
  return [
    summaryView(odds),
    verdict && verdictView(verdict),
    verdict && adviceView(odds),
    averagesView([...averaged, ...odds.points ?? []]),
    charted.slice(0, 1),
    !verdict && adviceView(odds),
    charted.slice(1),
    picture(odds.picture, 'The table, with each team shaded by its chance of being counted as a loss.'),
    groups.filter(charts => !isCertain(charts)).map(fateView),
    inBrief(groups.filter(isCertain).flat().map(chart => ({ ...chart, value: chart.rows[0].value })))
      .map(fate => h('p.hint.certain', null, `${odds.trials ? 'In every play' : 'Certain'}: ${fate}.`)),
    h('p.hint.certain', null, `Whatever is not shown ${ending} as it began.`),
  ];
}

function adviceView({ tactics, compared }) {
  return tactics && h('div', { id: 'advice' },
    tactics.map(table => tableView(table, 'advice')),
    compared && h('p.hint', null, 'That is with the house rule.'));
}

// averagesView tells the cost of a fight at a glance: losses first, and then what has no chart of its own.
function averagesView(charts) {
  const known = charts.filter(chart => chart.mean?.figures.some(Boolean));
  const inOrder = [...known.filter(chart => !chart.partial), ...known.filter(chart => chart.partial)];
  const labelOf = chart => chart.doc?.replace(/\.$/, '') || words(chart.name);
  return known.length > 0 && h('figure.chart', { id: 'averages' },
    h('figcaption', null, h('h3', null, 'On average')),
    h('ul', null, inOrder.map(chart => h('li', null, h('span.label', null, labelOf(chart)), meanView(chart, '')))));
}

function methodOf({ trials }) {
  if (!trials) return 'Exact odds';
  const method = `Simulated: ${trials.toLocaleString('en')} plays, with 95% margins.`;
  if (isBeyondExact()) return `${method} This fight is too large for exact odds.`;
  return queries.exact.isPending ? `${method} Exact odds are on their way.` : method;
}

function endlessView({ endless: { figures }, trials }) {
  const opening = trials
    ? 'Some plays were stopped before they ended: '
    : 'This fight may never end. The chance of that is ';
  const chances = figures.map((figure, i) =>
    [i > 0 && ' before the house rule, and with it ', h('strong', null, figureView(figure))]);
  return h('p.notice', { id: 'endless' }, opening, chances, '.');
}

function summaryView(odds) {
  const { setUp, charts, compared, trials, ignored, problems, endless } = odds;
  const isIdle = problem => problem.code === 'idle-rule' || problem.code === 'idle-setting';
  const isShown = problem => isIdle(problem) || problem.severity === 'warning' && !problem.house;
  const warnings = currentProblems().filter(isShown);
  const notice = text => h('p.notice', null, text);
  const key = (side, text) => h('span', null, h(`span.key.${side}`), text);
  return h('div', { id: 'summary' },
    endless && endlessView(odds),
    setUp && h('ul.hint', { id: 'set-up', 'aria-label': 'What the figures assume' },
      setUp.map(line => h('li', null, line))),
    problemsView('warnings', warnings),
    h('div.legend', null,
      h('span', { id: 'method', class: trials && 'simulated' }, methodOf(odds)),
      compared && [key('before', 'before'), key('after', 'with the house rule')],
      checkbox('or-more', 'or more', state.view.orMore, orMore => look({ orMore }))),
    trials && compared
      && h('p.hint', null, 'A change that is smaller than the two margins together may be only chance.'),
    compared && charts.every(isUnchanged)
      && notice(`The house rule ${trials ? 'changed nothing in these plays' : 'changes nothing in this fight'}.`),
    ignored && notice(`Only one of the two rulesets has ${ignored.join(', ')}. `
      + `The other ignores ${ignored.length > 1 ? 'them' : 'it'}.`),
    problems && [
      notice('There is nothing to compare with, because this fight cannot be played without the house rule.'),
      problemsView('before-problems', problems),
    ]);
}

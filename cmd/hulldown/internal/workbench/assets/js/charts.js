// Charts. Each is a table, so that it can be read without being seen.

import { h } from './dom.js';
import { named } from './scenario.js';
import { state } from './state.js';
import { disclosure, valueInWords, words } from './widgets.js';

const mostShades = 5;

const sideOf = (row, i) => (row.figures.length > i + 1 ? 'before' : 'after');

export const figureView = figure =>
  (figure ? [figure.text, figure.margin && h('small', null, ` ${figure.margin}`)] : '–');

// captionView heads a chart with its title, a hint below that, and perhaps something at the side.
export const captionView = (title, hint, aside) =>
  h('figcaption', null, h('div', null, h('h3', null, title), hint && h('p.hint', null, hint)), aside);

const changeView = (change, tag = 'span') =>
  h(`${tag}.change`, { class: change === '0' && 'none' }, change?.replace('-', '−'));

export const isUnchanged = chart => (chart.partial ? [chart.mean] : chart.rows).every(row => row.change === '0');

const differs = chart => chart.rows[0].figures.length > 1 && !isUnchanged(chart);

// A chart has a row for each value from its first likely one to its last. The rest are folded away.
export function measureView(chart) {
  const orMore = state.view.orMore && chart.orMore;
  const afterOnly = row => ({ ...row, figures: row.figures.slice(1) });
  const rows = (orMore || chart.rows).map(row => (isUnchanged(chart) ? afterOnly(row) : row));
  const isLikely = row => row.figures.some(figure => figure?.number >= 0.001);
  const [first, last] = [chart.rows.findIndex(isLikely), chart.rows.findLastIndex(isLikely)];
  const rare = rows.filter((_, i) => i < first || i > last);
  const folded = rare.length > 2 && first >= 0;
  const id = `chart-${encodeURIComponent(chart.name)}`;
  const largest = rows.reduce((most, row) => Math.max(most, ...row.figures.map(figure => figure?.number ?? 0)), 0);
  const table = some => tableView(chart, some, largest, orMore ? ' or more' : '');
  return h('figure.chart', { id },
    captionView(words(chart.name), chart.doc, chart.mean && meanView(chart)),
    table(folded ? rows.slice(first, last + 1) : rows),
    folded && disclosure(`${id}-rare`, `${rare.length} rarer values`, () => table(rare)));
}

export function meanView(chart, label = 'average ') {
  const { figures, change } = chart.mean;
  return h('span.mean', null,
    label && h('span.hint', null, label),
    change && change !== '0' && [h('span.was', null, figureView(figures[0])), ' → '],
    h('strong', null, figureView(figures.at(-1))),
    change && change !== '0' && [' ', changeView(change)],
    isUnchanged(chart) && [' ', h('span.change.none', null, 'no change')]);
}

function tableView(chart, rows, largest, suffix) {
  const compared = rows[0].figures.length > 1;
  const heading = text => h('th', { scope: 'col' }, text);
  const headings = (compared ? ['before', 'after', 'change'] : ['chance']).map(heading);
  const bars = row => row.figures.map((figure, i) =>
    h('div.bar', { class: sideOf(row, i), '--share': (figure?.number ?? 0) / largest }));
  return h('table', { 'aria-label': words(chart.name) },
    h('thead', { class: !compared && 'unseen' },
      h('tr', null, heading(h('span.unseen', null, 'value')), h('td', { 'aria-hidden': true }), headings)),
    h('tbody', null, rows.map(row => h('tr', { 'data-value': row.value },
      h('th', { scope: 'row' }, valueInWords(row.value), suffix && h('small', null, suffix)),
      h('td.bars', { 'aria-hidden': true }, bars(row)),
      row.figures.map((figure, i) => h('td', { class: sideOf(row, i) }, figureView(figure))),
      compared && changeView(row.change, 'td')))));
}

// verdictView leads the results with a measure that is not a number, such as who wins.
export function verdictView(chart) {
  const sides = differs(chart) ? [0, 1] : [-1];
  const shadeOf = value => chart.rows.findIndex(row => row.value === value) % mostShades;
  const colour = value => `verdict-${{ attackers: 0, defenders: 1, none: 'none' }[value] ?? shadeOf(value)}`;
  const stack = side => h('div.stack', { class: side === 0 && 'before', 'aria-hidden': true },
    chart.rows.map(row => h('span', { class: colour(row.value), '--share': row.figures.at(side)?.number ?? 0 })));
  return h('figure.chart.verdict', { id: `chart-${encodeURIComponent(chart.name)}` },
    captionView(words(chart.name), chart.doc),
    h('ul.tiles', null, chart.rows.map(row => h('li', { 'data-value': row.value },
      h('span.label', null, h('span.key', { class: colour(row.value) }), valueInWords(row.value)),
      h('span.mean', null,
        differs(chart) && [h('span.was', null, figureView(row.figures[0])), ' → '],
        h('strong', null, figureView(row.figures.at(-1))),
        differs(chart) && [' ', changeView(row.change)])))),
    sides.map(stack));
}

// countView is for a number with too many values to tell apart in one bar.
function countView(chart) {
  const id = `count-${encodeURIComponent(chart.name)}`;
  return disclosure(id, [`${chart.name}: `, meanView(chart)], () => chart.rows.length > 0 && measureView(chart));
}

// fateView charts one state, with a bar for each team or platoon in which it can change.
export function fateView(charts) {
  const [{ kind, attribute, doc }] = charts;
  const declared = named(state.rules.attributes[kind], attribute)?.choices ?? [];
  const seen = new Set(charts.flatMap(chart => chart.rows.map(row => row.value)));
  if (charts[0].mean && (seen.size > mostShades || charts.some(chart => chart.partial))) return charts.map(countView);
  const inOrder = [...new Set([charts[0].start, ...declared, ...seen])].filter(value => seen.has(value));
  if (charts[0].mean) inOrder.sort((a, b) => a - b);
  // The value that they start with is grey, and the others deepen to the last.
  const shades = inOrder.filter(value => value !== charts[0].start).reverse();
  const colour = value => (shades.includes(value) ? `fate-${shades.indexOf(value) % mostShades}` : 'fate-start');
  const note = [
    doc,
    charts.some(chart => chart.teams > 1) && 'Like teams share a row, which gives the expected share of them.',
    charts.some(differs) && 'A pale bar is from before the house rule.',
  ].filter(Boolean).join(' ');
  return h('figure.chart.fates', { id: `fate-${kind}-${encodeURIComponent(attribute)}` },
    captionView(words(attribute), note),
    h('table', { 'aria-label': words(attribute), '--columns': inOrder.length },
      h('thead', null, h('tr', null,
        h('th', { scope: 'col' }, h('span.unseen', null, kind)), h('td', { 'aria-hidden': true }),
        inOrder.map(value => h('th', { scope: 'col' }, h('span.key', { class: colour(value) }), valueInWords(value))))),
      h('tbody', null, charts.map(chart => fateRow(chart, inOrder, colour)))));
}

function fateRow(chart, values, colour) {
  const rows = values.map(value => chart.rows.find(row => row.value === value));
  const sides = differs(chart) ? [0, 1] : [-1];
  const stack = side => h('div.stack', { class: side === 0 && 'before' },
    rows.map(row => row && h('span', { class: colour(row.value), '--share': row.figures.at(side)?.number ?? 0 })));
  const chanceView = (row, side) => h('div', { class: side === 0 ? 'was' : 'now' },
    side >= 0 && h('span.unseen', null, side ? 'after ' : 'before '), figureView(row.figures.at(side)));
  return h('tr', { 'data-owner': chart.owner },
    h('th', { scope: 'row' },
      h('div.owner', null, chart.owner, chart.teams > 1 && h('small', null, ` × ${chart.teams}`))),
    h('td.bars', { 'aria-hidden': true }, sides.map(stack)),
    rows.map(row => h('td', null, row ? sides.map(side => chanceView(row, side)) : '–')));
}

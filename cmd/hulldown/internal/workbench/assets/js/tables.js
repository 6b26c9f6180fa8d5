// The tables that the server lays out, which are those that the command line prints.

import { captionView } from './charts.js';
import { h } from './dom.js';
import { words } from './widgets.js';

// tableView gives a table a class, which says how it is styled.
export function tableView({ title, summary, caption, columns, rows, notes = [] }, style) {
  const cellView = ({ text, tone, share = 0 }, i) => (columns[i].kind === 'chart'
    ? h('td.bars', { 'aria-hidden': true }, h('div.bar.after', { '--share': share }))
    : h(`td.${columns[i].kind}`, { class: tone, '--share': share }, text));
  const headingView = ({ heading, kind }) =>
    (heading ? h('th', { scope: 'col', class: kind !== 'chart' && kind }, heading) : h('td'));
  return h(`figure.chart.${style}`, null,
    captionView([words(title), summary].filter(Boolean).join(style === 'advice' ? ': ' : ', '), caption),
    rows?.length > 0 && h('table', { 'aria-label': title },
      h('thead', null, h('tr', null, columns.map(headingView))),
      h('tbody', null, rows.map(row => h('tr', null, (row ?? []).map(cellView))))),
    notes.map(note => h('p', null, note)));
}

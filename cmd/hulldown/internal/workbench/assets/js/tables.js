// The tables that the server lays out, which are those that the command line prints.

import { captionView } from './charts.js';
import { h } from './dom.js';
import { words } from './widgets.js';

const classOf = ({ ranks }, other) => [other, ranks && 'ranks'].filter(Boolean).join(' ');

// breakable lets a long name wrap after an underscore.
const breakable = text => text.split(/(?<=_)/).map((part, i) => [i > 0 && h('wbr'), part]);

// tableView gives a table a class, which says how it is styled.
export function tableView({ title, summary, caption, columns, rows, notes = [], layout, scale }, style) {
  const cellView = ({ text, tone, marks, share = 0 }, i) => {
    if (layout && i === 0) return h('th.label', { scope: 'row' }, text);
    if (columns[i].kind === 'chart') {
      return h('td.bars', { 'aria-hidden': true }, h('div.bar.after', { '--share': share }));
    }
    return h(`td.${columns[i].kind}`, { class: classOf(columns[i], tone), '--share': share }, breakable(text), marks);
  };
  const stepView = ({ text, tone, share = 0 }) => h('span', { class: tone, '--share': share }, text);
  const headingView = column => {
    const kind = column.kind === 'chart' ? 'bars' : column.kind;
    return column.heading ? h('th', { scope: 'col', class: classOf(column, kind) }, column.heading) : h('td');
  };
  const table = rows?.length > 0 && h('table', { 'aria-label': title },
    h('thead', null, h('tr', null, columns.map(headingView))),
    h('tbody', null, rows.map(row => h('tr', null, (row ?? []).map(cellView)))));
  return h(`figure.chart.${style}`, { class: layout },
    captionView([words(title), summary].filter(Boolean).join(style === 'advice' ? ': ' : ', '), caption),
    layout ? h('div.scrolls', { tabindex: 0, role: 'group', 'aria-label': title }, table) : table,
    scale && h('p.scale', null, scale.map(stepView)),
    notes.map(note => h('p', null, note)));
}

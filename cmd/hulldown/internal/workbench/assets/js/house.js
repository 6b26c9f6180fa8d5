// The house rule.

import { h } from './dom.js';
import { editor, goToLine } from './editor.js';
import { problemsView } from './problems.js';
import { state } from './state.js';
import { changeWork, replaceWork } from './sync.js';
import { baseName, button, download, goTo } from './widgets.js';

const placeholder = 'What if the rules were different?\nFind a line below and press Amend, or write here.';

// blankHouse has a name that no file of the folder has, so that it hides none.
export function blankHouse() {
  let path = 'what-if.rules';
  for (let number = 2; state.listing.files.some(file => file.toLowerCase() === path); number++) path = `what-if-${number}.rules`;
  return { path, text: '' };
}

export function houseView() {
  const { house } = state.work;
  const { opening, problems = [] } = state.draft;
  const isBlank = !house.text.trim();
  const clear = () => {
    replaceWork({ house: blankHouse() });
    goTo('house');
  };
  const save = () => download(house.path, opening + house.text.replace(/\n?$/, '\n'));
  return h('section', { id: 'house-rule', tabindex: -1, 'aria-labelledby': 'house-title' },
    h('header', null,
      h('h2', { id: 'house-title' }, 'House rule'),
      h('span.place', null, house.path),
      button('Clear', clear, { class: 'link', disabled: isBlank, 'aria-label': 'Clear the house rule' }),
      button('Download', save, { id: 'download-house', class: 'link', disabled: isBlank || state.unread, 'aria-label': `Download ${baseName(house.path)}` })),
    editor('house', { label: 'The house rule', file: house, opening, placeholder, write: text => changeWork({ house: { ...house, text } }) }),
    problemsView('house-problems', problems.filter(problem => problem.house)));
}

// amend restates a line in the house rule, and selects the part that is most likely to be changed.
export function amend(line) {
  const { house } = state.work;
  if (line.file === house.path) {
    goToLine('house', line);
    return;
  }
  const above = house.text.trim() ? `${house.text.trimEnd()}\n\n` : '';
  changeWork({ house: { ...house, text: above + line.amendment } });
  const { 1: lead, 2: body, index } = line.amendment.match(/^( *(?:replace [^:=]*[:=] *|add ))((?<=add )\S+|.*)/m);
  const number = body.match(/\b\d[\w.]*\+?/);
  const start = above.length + index + lead.length + (number?.index ?? 0);
  goTo('house');
  document.getElementById('house').setSelectionRange(start, start + (number?.[0] ?? body).length);
}

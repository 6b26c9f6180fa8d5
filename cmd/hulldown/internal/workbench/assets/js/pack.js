// The pack for a club's members, as `hulldown pack` makes it.

import { h } from './dom.js';
import { download } from './files.js';
import { plainText, stoppingError } from './problems.js';
import { announce, state } from './state.js';
import { queries, sync } from './sync.js';
import { button, linkButton } from './widgets.js';

// The pack has a tab of its own, since it is a whole page with its own style.
function print(html) {
  const tab = open(URL.createObjectURL(new Blob([html], { type: 'text/html' })));
  if (tab) tab.addEventListener('load', () => tab.print());
  else announce('The browser would not open a tab. Download the pack, and print that.');
}

function contentView() {
  const { pack } = queries;
  const problem = stoppingError() ?? (pack.isCurrent ? pack.answer.problems?.[0] : null);
  if (problem) return h('p', null, `There is no pack until this is mended: ${plainText(problem)}`);
  if (!pack.isCurrent) return h('p', null, pack.failure?.message ?? 'Working out what each rule does…');
  const item = (id, text, hint, choose) => h('div.item', null,
    button([h('span', null, text), h('span.hint', null, hint)], choose, { id, popovertarget: 'packs' }));
  return [
    item('print-pack', 'Print the pack', 'The house rules, what they do to this fight, a quick reference and cards',
      () => print(pack.answer.html)),
    item('download-pack', 'Download the pack', 'One file, which also reads well on a phone',
      () => download('pack.html', pack.answer.html)),
  ];
}

export function packView() {
  const ontoggle = ({ newState }) => {
    state.wantsPack = newState === 'open';
    sync();
  };
  return [
    linkButton('Pack', null, { id: 'pack', popovertarget: 'packs', title: 'Print the rules for a club' }),
    h('div.menu', { id: 'packs', popover: 'auto', role: 'group', 'aria-label': 'Pack', ontoggle }, contentView()),
  ];
}

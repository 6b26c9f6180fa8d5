// The house rule.

import { assistance } from './assist.js';
import { h } from './dom.js';
import { editor } from './editor.js';
import { baseName, download, freePath, fromScenario } from './files.js';
import { newFight } from './open.js';
import { packView } from './pack.js';
import { problemsView } from './problems.js';
import { announce, state } from './state.js';
import { currentProblems } from './sync.js';
import { button, goTo, linkButton, undoButtons } from './widgets.js';
import { branch, change } from './work.js';

const placeholder = 'What if the rules were different?\nFind a line below and press Amend, or write here.';

export const blankHouse = () =>
  ({ path: freePath('what-if', '.rules'), text: '', opening: state.work?.house.opening ?? '' });

// A `use` line names a file from the house rule's own folder, so then it matters where the download is put.
function save() {
  const { house, scenario } = state.work;
  download(house.path, house.opening + house.text.replace(/\n?$/, '\n'));
  if (!/\.rules"/i.test(house.opening)) return;
  const fight = baseName(scenario.path);
  const path = fromScenario(house.path);
  const place = path.includes('/') ? `as ${path} from the folder of ${fight}` : `beside ${fight}`;
  announce(`Save it ${place}, so that it finds its rules. Then, there: hulldown compare ${fight} --with ${path}`);
}

export function houseView() {
  const { house } = state.work;
  const isBlank = !house.text.trim();
  const clear = () => {
    branch('house', { house: blankHouse() });
    announce('Cleared the house rule.', 'house');
    goTo('house');
  };
  const write = (text, run) => change('house', { house: { ...state.work.house, text } }, run);
  const { props, view } = assistance();
  return h('section', { id: 'house-rule', tabindex: -1, 'aria-labelledby': 'house-title' },
    h('header', null,
      h('h2', { id: 'house-title' }, 'House rule'),
      h('span.place', null, house.path),
      undoButtons('house', 'the house rule'),
      linkButton('Clear', clear, { id: 'clear-house', disabled: isBlank, 'aria-label': 'Clear the house rule' }),
      linkButton('Download', save,
        { id: 'download-house', disabled: isBlank, 'aria-label': `Download ${baseName(house.path)}` }),
      packView()),
    view,
    editor('house', { label: 'The house rule', file: house, opening: house.opening, placeholder, write, props }),
    problemsView('house-problems', currentProblems().filter(problem => problem.house)),
    state.draft.otherGame && button(`Start a fight under ${house.path}`, () => newFight([house.path]),
      { id: 'play-other-game', class: 'primary' }));
}

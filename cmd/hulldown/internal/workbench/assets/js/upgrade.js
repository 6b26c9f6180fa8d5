// The offer to upgrade work that was written for an earlier release.

import { h } from './dom.js';
import { copies, filesInUse, withoutCopies } from './files.js';
import { textView } from './problems.js';
import { announce, state } from './state.js';
import { queries } from './sync.js';
import { variations } from './variables.js';
import { button, goTo, linkButton } from './widgets.js';
import { branch, replaceWhole } from './work.js';

function upgrade() {
  const { scenario, house, files = [] } = queries.upgrade.answer;
  const kept = state.work.files.filter(old => !files.some(file => file.path === old.path));
  const changed = files.map(file => ({ ...state.work.files.find(old => old.path === file.path), ...file }));
  replaceWhole({ scenario, house: { ...state.work.house, ...house }, files: [...kept, ...changed], form: null });
  announce('Upgraded.', 'whole');
  goTo('results');
}

function offerView({ changes }) {
  const isInFolder = changes.some(({ path }) => state.listing.files.includes(path));
  const stepView = (path, step) => h('li', null, h('b', null, path), ' ', textView(step));
  const steps = changes.flatMap(({ path, steps }) => steps.map(step => stepView(path, step)));
  const folderNote = "Only the page's own copies change. To upgrade the files in the folder, " +
    'with its other scenarios, run `hulldown upgrade .` there, and then open the scenario again.';
  return h('div.notice', { id: 'upgrade', role: 'status' },
    h('p', null, h('b', null, 'This work seems to have been written for an earlier release.'), ' After an upgrade:'),
    h('ul', { tabindex: 0, 'aria-label': 'What an upgrade changes' }, steps),
    isInFolder && h('p', null, textView(folderNote)),
    variations().length > 0 && h('p', null, 'The values under Options are not renamed, so check them afterwards.'),
    // Until the server has read the latest change, its answer would undo that.
    button('Upgrade', upgrade, { id: 'upgrade-work', class: 'primary', disabled: !queries.upgrade.isCurrent }));
}

// A copy hides whatever is done to its original later, so the page never plays by one without a word.
function copiesView() {
  const paths = filesInUse({ files: copies() }, state.draft).map(({ path }) => path);
  const drop = () => {
    branch('fight', { files: withoutCopies() });
    announce('The fight plays by the originals.', 'fight');
  };
  return paths.length > 0 && h('p.hint', { id: 'copies' },
    `This fight plays by its own copy of ${paths.join(', ')}. `, linkButton('Use the original', drop));
}

export function upgradeView() {
  const { answer } = queries.upgrade;
  return [state.mayBeOld && answer?.changes && offerView(answer), copiesView()];
}

// Writes a refereed fight as a scenario: one that goes on from its answers, or the fight as it now stands.

import { h } from './dom.js';
import { download, freePath } from './files.js';
import { attempt, replaceScenario } from './open.js';
import { announce, state } from './state.js';
import { ask, queries, refereeQuestion } from './sync.js';
import { button, linkButton } from './widgets.js';

// written gives a file beside the fight's own, since it names its rules from there.
async function written(forward) {
  const stem = state.work.scenario.path.replace(/(-(so-far|next)(-\d+)?)?\.\w+$/, '');
  const { text, problems } = await ask('save', { ...refereeQuestion(), forward });
  if (problems) throw new Error(`The fight cannot be written: ${problems[0].message}.`);
  return { path: freePath(stem + (forward ? '-next' : '-so-far'), '.yaml'), text };
}

const downloadWritten = attempt(async forward => {
  const { path, text } = await written(forward);
  download(path, text);
  if (state.work.house.text.trim()) announce('The house rule is not in that file. Download it too.');
});

export const carryForward = attempt(async () => {
  replaceScenario(await written(true));
  announce('This is the next fight, with the losses so far.', 'fight');
});

export function saveView() {
  const item = (id, text, hint, choose) => h('div.item', null,
    button([h('span', null, text), h('span.hint', null, hint)], choose, { id, popovertarget: 'saves' }));
  const next = queries.ruling.answer.question
    ? 'Open it as the next fight, without any hits that are still to be dealt with'
    : 'Open it as it now stands, as the next fight';
  return [
    linkButton('Save', null, { id: 'save', popovertarget: 'saves' }),
    h('div.menu', { id: 'saves', popover: 'auto', role: 'group', 'aria-label': 'Save' },
      item('download-so-far', 'Download the fight so far', 'It goes on from these answers',
        () => downloadWritten(false)),
      item('open-next', 'Carry the game forward', next, carryForward),
      item('download-next', 'Download the next fight', 'The same, as a file', () => downloadWritten(true))),
  ];
}

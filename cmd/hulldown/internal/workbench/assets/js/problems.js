// Errors and warnings, each with a link to its place.

import { h } from './dom.js';
import { goToLine } from './editor.js';
import { idOf } from './scenario.js';
import { redraw, state } from './state.js';
import { changeWork } from './sync.js';
import { button, goTo } from './widgets.js';

// withCode sets apart what a message has between backticks.
const withCode = text => text.split('`').map((piece, i) => (i % 2 ? h('code', null, piece) : piece));

export const problemsView = (id, problems) => h('ul.problems', { id, 'aria-live': 'polite' }, problems.map(problemView));

function problemView(problem) {
  return h('li', { class: problem.severity },
    h('p', null, placeView(problem), problem.severity !== 'error' && `${problem.severity}: `, withCode(problem.message)),
    problem.hint && h('p.hint', null, withCode(problem.hint)),
    (problem.notes ?? []).map(note => h('p.hint', null, placeView(note), withCode(note.message))));
}

function placeView(place) {
  const { scenario, house, fightTab } = state.work;
  if (!place.file) return null;
  if (place.file === house.path) return [button(`Line ${place.line}`, () => goToLine('house', place), { class: 'link' }), ' '];
  if (place.file !== scenario.path) return h('span.place', null, `${place.file}:${place.line} `);
  const inForm = fightTab === 'form' && place.path;
  return [button(inForm ? 'Show' : `Line ${place.line}`, () => goToScenario(place), { class: 'link' }), ' '];
}

// goToScenario goes to a field of the form or, if the place has none, to its line in the YAML.
function goToScenario(place) {
  const field = place.path && document.getElementById(idOf(place.path));
  if (!field?.matches('input, select')) {
    changeWork({ fightTab: 'yaml' });
    goToLine('yaml', place);
    return;
  }
  const details = field.closest('details');
  if (details) state.opened.set(details.id, true);
  redraw();
  goTo(field.id);
}

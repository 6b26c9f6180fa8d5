// Errors and warnings. Each names its file, leads to its place, and offers a remedy if there is one.

import { declare } from './amend.js';
import { h } from './dom.js';
import { goToLine } from './editor.js';
import { put } from './edits.js';
import { baseName } from './files.js';
import { fold, idOf, nameOf, valueAt } from './scenario.js';
import { announce, state } from './state.js';
import { currentOdds, currentProblems, queries } from './sync.js';
import { button, goTo, linkButton, words } from './widgets.js';
import { look } from './work.js';

const labels = { at: 'position', count: 'how many', profile: 'unit', play: 'kind of fight' };

// labelOf gives the form's word for a key of the scenario.
export const labelOf = key => (Object.hasOwn(labels, fold(key)) ? labels[fold(key)] : words(String(key)));

// stoppingError gives the first error that leaves the fight without results.
export function stoppingError() {
  if (queries.draft.failure) return undefined;
  const odds = currentOdds();
  const problems = state.draft.playable === false ? state.draft.problems : !odds?.charts && odds?.problems;
  return (problems || []).find(problem => problem.severity === 'error');
}

const isWithin = (problem, path) => problem.path && idOf(problem.path.slice(0, path.length)) === idOf(path);

export const isFaulty = path =>
  currentProblems().some(problem => problem.severity === 'error' && isWithin(problem, path));

// The form shows each problem once, as near as it can to its cause. Fields are drawn before whatever holds them.
let shown = new Set();

export function startForm() {
  shown = new Set();
}

// problemsAt shows the problems within a 'field' or an 'owner' of fields that nothing has shown yet.
export function problemsAt(path, kind) {
  const belongs = problem => !problem.house && (path.length === 0 || isWithin(problem, path));
  const here = currentProblems().filter(problem => !shown.has(problem) && belongs(problem));
  here.forEach(problem => shown.add(problem));
  const canRemove = problem => kind === 'owner' || problem.severity !== 'error';
  return here.length > 0 && h('ul.problems', { id: `${idOf(path)}:problems`, role: 'alert' },
    here.map(problem => problemView(problem, canRemove(problem))));
}

export const problemsView = (id, problems) =>
  h('ul.problems', { id, 'aria-live': 'polite' }, problems.map(problem => problemView(problem, false)));

const isInForm = place => place.path && state.view.fightTab === 'form' && state.form;

// pieces splits a text at its backticks, so that the odd pieces are names. In the form, those are the form's words.
function pieces(text, problem) {
  if (!isInForm(problem)) return text.split('`');
  const attributes = Object.values(state.rules?.attributes ?? {}).flat();
  const isKey = name => Object.hasOwn(labels, name) || attributes.some(attribute => attribute.name === name);
  return text.split('`').map((piece, i) => {
    if (i % 2 === 0) return piece.replace(/\bprofile\b/g, labels.profile);
    return isKey(piece) ? labelOf(piece) : piece;
  });
}

export const textView = (text, problem = {}) =>
  pieces(text, problem).map((piece, i) => (i % 2 ? h('code', null, piece) : piece));

export function plainText(problem) {
  const message = pieces(problem.message, problem).join('');
  return problem.file ? `${placeText(problem)}: ${message}` : message;
}

function problemView(problem, canRemove) {
  const remedies = [
    canRemove && isSetting(problem.path) && ['Remove it', () => remove(problem.path)],
    problem.declare && !state.draft.otherGame && ['Declare it in the house rule', () => declare(problem.declare)],
  ].filter(Boolean);
  return h('li', { class: problem.severity },
    h('p', null,
      placeView(problem), problem.severity !== 'error' && `${problem.severity}: `, textView(problem.message, problem)),
    problem.hint && h('p.hint', null, textView(problem.hint, problem)),
    (problem.notes ?? []).map(note => h('p.hint', null, placeView(note), textView(note.message, note))),
    // Until the server has read the latest change, a path may lead to something else.
    remedies.length > 0 && h('p.remedies', null,
      remedies.map(([text, act]) => button(text, act, { disabled: !queries.draft.isCurrent }))));
}

// isSetting reports whether a path leads to something that the scenario can do without.
const isSetting = path => path && valueAt(path) !== undefined && !/^(\d+|attackers|defenders)$/.test(fold(path.at(-1)));

function remove(path) {
  const isLast = path.length > 1 && !/^\d+$/.test(path.at(-2)) && Object.keys(valueAt(path.slice(0, -1))).length === 1;
  put(isLast ? path.slice(0, -1) : path, null);
  announce(`Removed ${labelOf(path.at(-1))}.`, 'fight');
}

function placeText(place) {
  if (!isInForm(place)) return `${place.file}, line ${place.line}`;
  const stepText = (step, i) => (/^\d+$/.test(step) ? words(nameOf(place.path.slice(0, i + 1))) : labelOf(step));
  const steps = place.path.map(stepText);
  return [baseName(place.file), ...steps.filter(Boolean)].join(' › ');
}

function placeView(place) {
  const { scenario, house } = state.work;
  if (!place.file) return null;
  const isEditable = [scenario.path, house.path].includes(place.file);
  const text = placeText(place);
  return [isEditable ? linkButton(text, () => goToProblem(place)) : h('span.place', null, text), ' '];
}

// goToProblem goes to a line of an editor or to a field of the form, or else to where the problem is shown.
export function goToProblem(place) {
  const { scenario, house } = state.work;
  if (place.file === house.path) {
    goToLine('house', place);
  } else if (isInForm(place)) {
    const ids = ['', ...place.path].map((_, i) => idOf(place.path.slice(0, i)));
    const nearest = ids.findLast(id => document.getElementById(`${id}:problems`));
    const field = document.getElementById(nearest);
    if (field?.matches('input, select, button')) goTo(nearest);
    else document.getElementById(`${nearest}:problems`)?.scrollIntoView({ block: 'center' });
  } else if (place.file === scenario.path) {
    look({ fightTab: 'yaml' });
    goToLine('yaml', place);
  } else {
    goTo(place.house ? 'house-rule' : 'fight');
  }
}

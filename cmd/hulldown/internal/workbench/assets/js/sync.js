// Keeps the page in step with the server. Each change abandons the requests for the one before.

import { keep, mark } from './keep.js';
import { announce, redraw, state } from './state.js';

const typingPause = 150; // milliseconds

export async function ask(route, question, signal) {
  const request = question && { method: 'POST', headers: { 'Content-Type': 'application/json' }, body: JSON.stringify(question) };
  const response = await fetch(`api/${route}`, { ...request, signal }).catch(() => {
    throw new Error('The workbench does not answer. Is "hulldown serve" still running? Your work is kept.');
  });
  if (!response.ok) throw new Error(await response.text(), { cause: response.status });
  return response.json();
}

// questions gives what each route is to be asked about the work.
function questions() {
  const { scenario, index, house, edits, trials, seed, explain, resultTab } = state.work;
  const files = { scenario, index, house };
  return { draft: { ...files, edits }, odds: { ...files, trials }, run: resultTab === 'roll' && { ...files, seed, explain } };
}

let asking = new AbortController();
let timer;
let oddsAskedFor; // so that rolling again does not work them out again

export function abandon() {
  asking.abort();
  clearTimeout(timer);
}

// changeWork changes the work, and asks what comes of it.
export function changeWork(change) {
  const asked = JSON.stringify(questions());
  // A simulation is of the fight that it was asked for, and of no other.
  const isNewFight = ['scenario', 'index', 'house', 'edits'].some(part => part in change);
  Object.assign(state.work, isNewFight && { trials: 0 }, change);
  keep(state.work);
  if (isNewFight) oddsAskedFor = null;
  if (isNewFight || JSON.stringify(questions()) !== asked) {
    abandon();
    Object.assign(state, { busy: true, unread: state.unread || isNewFight });
    timer = setTimeout(refresh, typingPause);
  } else {
    mark(state.work);
  }
  redraw();
}

// replaceWork is like changeWork, for a change that Back should undo.
export function replaceWork(change) {
  mark(state.work);
  changeWork(change);
  mark(state.work, true);
}

async function refresh() {
  asking = new AbortController();
  const { signal } = asking;
  try {
    await askAll(async route => {
      const answer = await ask(route, questions()[route], signal);
      signal.throwIfAborted();
      return answer;
    });
  } catch (error) {
    if (signal.aborted) return;
    if (error.cause === 400 && state.work.edits.length > 0) {
      announce('The form could not make that change. Make it in the YAML.');
      changeWork({ edits: [] });
      return;
    }
    state.failure = error.message;
  }
  state.busy = false;
  mark(state.work);
  redraw();
}

async function askAll(answerTo) {
  adopt(await answerTo('draft'));
  if (!state.draft.playable) return;
  state.run = questions().run ? await answerTo('run') : null;
  redraw();
  const question = JSON.stringify(questions().odds);
  if (question !== oddsAskedFor) state.odds = await answerTo('odds');
  oddsAskedFor = question;
}

function adopt(draft) {
  const { work } = state;
  // The form writes YAML, so the file of a JSON scenario that it has changed needs another name.
  const path = work.edits.length ? work.scenario.path.replace(/\.json$/i, '.yaml') : work.scenario.path;
  Object.assign(work, {
    scenario: { path, text: draft.text },
    index: Math.max(0, Math.min(work.index, draft.names.length - 1)),
    house: { ...work.house, path: draft.housePath },
    edits: [],
  });
  // While the fight names no rules that load, the house rule stays built on the last that did.
  if (!draft.rules && !draft.problems.some(problem => problem.house)) draft.opening = state.draft?.opening ?? '';
  Object.assign(state, { draft, form: draft.form, rules: draft.rules ?? state.rules, unread: false, failure: '' });
  keep(work);
  redraw();
}

// Keeps the page in step with the server. Each change abandons the requests for the one before.

import { keep, mark } from './keep.js';
import { redraw, state } from './state.js';

const typingPause = 150; // milliseconds

export async function ask(route, question, signal) {
  const request = question && { method: 'POST', headers: { 'Content-Type': 'application/json' }, body: JSON.stringify(question) };
  const response = await fetch(`api/${route}`, { ...request, signal }).catch(() => {
    throw new Error('The workbench does not answer. Is "hulldown serve" still running? Your work is kept.');
  });
  if (!response.ok) throw new Error(await response.text());
  return response.json();
}

export const isError = problem => problem.severity === 'error';

let asking = new AbortController();
let timer;

// changeWork changes the work, and asks what comes of it.
export function changeWork(change) {
  asking.abort();
  clearTimeout(timer);
  // A simulation is of the fight that it was asked for, and of no other.
  if (['scenario', 'index', 'house', 'edits'].some(part => part in change)) state.work.trials = 0;
  Object.assign(state.work, change);
  keep(state.work);
  state.busy = state.unread = true;
  redraw();
  timer = setTimeout(refresh, typingPause);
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
  const answer = async route => {
    const { scenario, index, house, edits, trials, seed, explain } = state.work;
    const answered = await ask(route, { scenario, index, house, edits, trials, seed, explain }, signal);
    signal.throwIfAborted();
    return answered;
  };
  try {
    adopt(await answer('draft'));
    if (!state.draft.problems?.some(isError)) {
      state.run = state.work.resultTab === 'roll' ? await answer('run') : null;
      redraw();
      state.odds = await answer('odds');
    }
  } catch (error) {
    if (signal.aborted) return;
    state.failure = error.message;
  }
  state.busy = false;
  redraw();
  mark(state.work);
}

function adopt(draft) {
  const { work } = state;
  // The form writes YAML, so the file of a JSON scenario that it has changed needs another name.
  const path = work.edits.length ? work.scenario.path.replace(/\.json$/i, '.yaml') : work.scenario.path;
  Object.assign(work, { scenario: { path, text: draft.text }, edits: [], index: Math.max(0, Math.min(work.index, draft.names.length - 1)) });
  Object.assign(state, { draft, form: draft.form, rules: draft.rules ?? state.rules, unread: false, failure: '' });
  keep(work);
  redraw();
}

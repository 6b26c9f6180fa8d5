// Changes what the players have told the referee: their answers, and their taps towards the next.

import { announce, blankWork, show, state } from './state.js';
import { ask, queries, refereeQuestion } from './sync.js';
import { change } from './work.js';

function basis() {
  const { scenario, index, house } = state.work;
  const text = JSON.stringify([scenario.text, index, house.text]);
  return [...text].reduce((digest, char) => (Math.imul(digest, 31) + char.codePointAt(0)) >>> 0, 0);
}

// isForOtherWork reports an edit since the last answer. Dice fit almost any fight, so no error need show it.
export const isForOtherWork = () => Boolean(state.work.referee.answers) && state.work.referee.basis !== basis();

// tap puts other taps in place of those so far.
export const tap = taps => change(null, { referee: { ...state.work.referee, taps } });

// request sends an answer or an undo. It does nothing while the question on view is not the one that is open.
async function request(extra) {
  const { ruling } = queries;
  if (state.answering || !ruling.isCurrent) return;
  const { key } = ruling;
  show({ answering: true });
  try {
    const reply = await ask('referee', { ...refereeQuestion(), ...extra });
    if (ruling.key !== key) return;
    if (reply.refused) {
      announce(reply.refused.message);
      return;
    }
    ruling.take({ ...refereeQuestion(), answers: reply.answers }, reply);
    change('referee', { referee: { answers: reply.answers, basis: basis(), taps: [] } });
  } catch (failure) {
    state.failure = failure.message;
  } finally {
    show({ answering: false });
  }
  // The button that was pressed may have gone with its question.
  if (document.activeElement === document.body) document.getElementById('question')?.focus({ preventScroll: true });
}

// answer takes what a player would type. With no text it rolls the dice.
export const answer = text => request({ answer: text });

export const undoAnswer = () => request({ undo: true });

export async function dropMisfits() {
  const { referee } = state.work;
  await undoAnswer();
  if (state.work.referee !== referee) announce('The answers that did not fit are dropped.', 'referee');
}

export function startAgain() {
  change('referee', { referee: blankWork().referee });
  announce('The fight starts again.', 'referee');
}

// Reads the taps towards an answer: the face of each die so far, or the number of each hit's target, from 1.
// They may have come in a link, or have been for a question that an edit has since changed.

import { state } from './state.js';

const isUpTo = most => tapped => Number.isInteger(tapped) && tapped >= 1 && tapped <= most;

export const tappedFaces = ({ dice, faces }) =>
  state.work.referee.taps.filter(isUpTo(faces.length)).slice(0, dice.length);

// tappedTakers has 0 for a hit that has no target yet.
export const tappedTakers = ({ hits, targets }) =>
  hits.map((_, i) => state.work.referee.taps[i]).map(taker => (isUpTo(targets.length)(taker) ? taker : 0));

// takersToJudge gives the tapped allocation once it is whole. A hit that is out of reach is illegal wherever the
// others go, so then the suggestion fills them in.
export function takersToJudge(question) {
  const { hits, targets, options } = question;
  const takers = tappedTakers(question);
  const isOutOfReach = (taker, i) => taker > 0 && !hits[i].reach.includes(targets[taker - 1].name);
  const canJudge = takers.every(Boolean) || takers.some(isOutOfReach);
  return canJudge ? takers.map((taker, i) => taker || options[0].takers[i]) : null;
}

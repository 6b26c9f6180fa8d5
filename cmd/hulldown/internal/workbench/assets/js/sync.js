// Keeps the answers in step with the work. Each is asked for when its question changes, and none waits for
// another that it does not need. An answer to an older question is never taken for a current one.

import { redraw, state } from './state.js';
import { takersToJudge } from './taps.js';
import { send } from './transport.js';
import { variations } from './variables.js';

const typingPause = 120; // milliseconds
const checkPause = 800; // checking the rules is slow, and no result waits for it
const estimatePause = 100; // exact odds that come sooner need no estimate

// ask throws the server's refusal, with its status as the cause.
export async function ask(route, question, signal) {
  const { status, body } = await send(route, question && JSON.stringify(question), signal);
  if (status !== 200) throw new Error(body, { cause: status });
  return JSON.parse(body);
}

class Query {
  key = null; // the question as JSON, or null if none is wanted
  answer = null; // the last, which may be to an older question
  isCurrent = false;
  failure = null;
  heard = () => {}; // is told first of each answer or failure
  #asking = new AbortController();

  constructor(route, pause = 0) {
    this.route = route;
    this.pause = pause;
  }

  get isPending() {
    return this.key !== null && !this.isCurrent && !this.failure;
  }

  // want abandons any other question.
  want(question) {
    const key = question ? JSON.stringify(question) : null;
    if (key === this.key) return;
    this.#asking.abort();
    this.#asking = new AbortController();
    Object.assign(this, { key, isCurrent: false, failure: null });
    if (question) setTimeout(signal => signal.aborted || this.#ask(question, signal), this.pause, this.#asking.signal);
  }

  // reword makes the answer stand for the same question, put in other words.
  reword(question) {
    this.key = JSON.stringify(question);
  }

  // take abandons any other question, for one whose answer has come another way.
  take(question, answer) {
    this.want(null);
    Object.assign(this, { key: JSON.stringify(question), answer, isCurrent: true });
  }

  async #ask(question, signal) {
    const outcome = await ask(this.route, question, signal)
      .then(answer => ({ answer, isCurrent: true }), failure => ({ failure }));
    if (signal.aborted) return;
    Object.assign(this, outcome);
    this.heard();
    sync();
  }
}

export const queries = {
  draft: new Query('draft', typingPause),
  check: new Query('check', checkPause),
  exact: new Query('odds'),
  estimate: new Query('odds', estimatePause),
  simulation: new Query('odds'),
  run: new Query('run'),
  options: new Query('options', 3 * typingPause),
  pack: new Query('pack'),
  upgrade: new Query('upgrade', 3 * typingPause),
  ruling: new Query('referee'),
  verdict: new Query('referee'),
  plan: new Query('referee'),
  advice: new Query('referee'),
};

// filesOf gives the part of a question that holds the work.
export function filesOf({ scenario, index, house: { path, text }, files }) {
  const placed = files.filter(file => file.standsFor).map(file => [file.path, file.standsFor]);
  return { scenario, index, house: { path, text }, files, standsFor: Object.fromEntries(placed) };
}

export const draftQuestion = () => ({ ...filesOf(state.work), edits: state.work.edits, unchecked: true });

export const refereeQuestion = () => ({ ...filesOf(state.work), answers: state.work.referee.answers });

// isBeyondExact reports whether exact odds were too much work, or ran out of time.
export const isBeyondExact = () =>
  (queries.exact.isCurrent && queries.exact.answer.overBudget) || queries.exact.failure?.cause === 503;

// currentOdds gives the best answer for the work as it stands, if there is one yet.
export function currentOdds() {
  const { exact, simulation, estimate } = queries;
  return [isBeyondExact() ? simulation : exact, estimate].find(query => query.isCurrent)?.answer;
}

// currentProblems gives those of the work.
// Those of a moment ago stay while the server reads it, so that they do not flicker.
export function currentProblems() {
  if (queries.draft.failure) return [];
  const odds = currentOdds();
  const found = [
    state.draft.problems,
    queries.check.isCurrent && queries.check.answer.problems,
    odds?.warnings,
    !odds?.charts && odds?.problems,
  ].filter(Boolean).flat();
  const keyOf = ({ file, line, column, message }) => [file, line, column, message].join();
  return [...new Map(found.map(problem => [keyOf(problem), problem])).values()];
}

export function sync() {
  const { draft, check, exact, estimate, simulation, run, options } = queries;
  const { seed, explain, resultTab } = state.view;
  draft.want(draftQuestion());
  const files = draft.isCurrent && state.draft.playable && filesOf(state.work);
  check.want(draft.isCurrent && filesOf(state.work));
  exact.want(files);
  simulation.want(files && isBeyondExact() && { ...files, simulate: 'full' });
  estimate.want(files && !(isBeyondExact() ? simulation : exact).isCurrent && { ...files, simulate: 'quick' });
  run.want(files && resultTab === 'roll' && { ...files, seed, explain });
  options.want(files && resultTab === 'options' && variations().length > 0 && { ...files, vary: variations() });
  queries.pack.want(state.wantsPack && files);
  state.odds = currentOdds() ?? state.odds;
  syncReferee(resultTab === 'referee' && files);
  syncUpgrade();
  redraw();
}

// Only the first advice on a fight is slow. So that is asked for apart, as the plan, and no answer abandons it.
function syncReferee(files) {
  const { ruling, verdict, plan, advice } = queries;
  ruling.want(files && refereeQuestion());
  const question = ruling.isCurrent && ruling.answer.question;
  const takers = question?.hits && takersToJudge(question);
  verdict.want(takers && { ...refereeQuestion(), answer: takers.join(' ') });
  plan.want(files && (plan.key || ruling.isCurrent) && { ...files, answers: 'dice: []', advice: true });
  advice.want(question && plan.isCurrent && { ...refereeQuestion(), advice: true });
}

// An upgrade is slow to work out, and a slip in typing looks just like old work. So once the work has been seen
// to need none, or none helps, none is asked for until something else is opened.
function syncUpgrade() {
  const { draft, upgrade } = queries;
  const hintsAtAge = ({ severity, code }) => severity === 'error' || code === 'no-loss';
  const isFaulty = draft.isCurrent && currentProblems().some(hintsAtAge);
  upgrade.want(state.mayBeOld && isFaulty && filesOf(state.work));
  if (upgrade.isCurrent ? !upgrade.answer.changes : !isFaulty && currentOdds()) state.mayBeOld = false;
}

// suspectAge is for when other files have been opened, which may have been written for an earlier release.
export function suspectAge() {
  state.mayBeOld = true;
  queries.upgrade.want(null);
  queries.upgrade.answer = null;
}

// failureOf gives the reason why an answer is missing, if one is.
export function failureOf() {
  const needless = [queries.plan, queries.advice, queries.pack, isBeyondExact() && queries.exact];
  const failed = Object.values(queries).find(query => query.failure && !needless.includes(query));
  return failed?.failure.message;
}

export function askAgain() {
  Object.values(queries).forEach(query => query.want(null));
  suspectAge();
  sync();
}

// startOver forgets the answers, which are about another fight altogether.
export function startOver() {
  for (const query of Object.values(queries)) {
    query.want(null);
    query.answer = null;
  }
  Object.assign(state, { draft: { names: [] }, odds: null, opened: new Map() });
}

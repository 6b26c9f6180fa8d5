// The referee's question of who takes each hit.

import { answer, tap } from './answers.js';
import { advised, optionButtons } from './choice.js';
import { h } from './dom.js';
import { textView } from './problems.js';
import { showRule } from './rules.js';
import { show, state } from './state.js';
import { queries } from './sync.js';
import { tappedTakers } from './taps.js';
import { button, linkButton } from './widgets.js';

// groupsOf gathers the hits that one entry scored with one weapon, and that can reach the same teams.
function groupsOf({ hits }) {
  const alike = Map.groupBy(hits.keys(), i => JSON.stringify([hits[i].group, hits[i].reach]));
  const groups = [...alike].map(([key, members]) => ({ ...hits[members[0]], key, members }));
  const isNameShared = ({ key, group }) => groups.some(other => other.group === group && other.key !== key);
  const scorers = ({ members }) => [...new Set(members.map(i => hits[i].by))].join(', ');
  return groups.map(group => ({ ...group, name: isNameShared(group) ? scorers(group) : group.group }));
}

// heldBy tells the hits that a target has, such as "2 by rifles".
function heldBy(taker, takers, groups) {
  const held = groups.map(({ name, members }) => ({ name, count: members.filter(i => takers[i] === taker).length }));
  return held.filter(({ count }) => count > 0).map(({ name, count }) => `${count} by ${name}`).join(', ');
}

// retap lets go of the group in hand, so that the first with a hit left comes next.
function retap(takers) {
  state.hitGroup = '';
  tap(takers);
}

// give hands a target one of a group's hits. If none is left, it takes one from the target that has most.
function give(taker, takers, { members }) {
  const load = i => (takers[i] ? takers.filter(other => other === takers[i]).length : Infinity);
  const [hit] = members.filter(i => takers[i] !== taker).sort((a, b) => load(b) - load(a) || 0);
  if (hit === undefined) return;
  const given = takers.with(hit, taker);
  const wasLastLeft = !takers[hit] && members.every(i => given[i]);
  if (wasLastLeft) retap(given);
  else tap(given);
}

// takeOff prefers a hit of the group in hand.
function takeOff(taker, takers, { members }) {
  const hit = members.findLast(i => takers[i] === taker) ?? takers.lastIndexOf(taker);
  if (hit >= 0) retap(takers.with(hit, 0));
}

function groupsView(groups, inHand, takers) {
  return h('div', { id: 'hit-groups', role: 'group', 'aria-label': 'The hits to place' },
    groups.map(({ key, name, members }, i) => {
      const left = members.filter(hit => !takers[hit]).length;
      return button([name, h('small', null, ` ${left} of ${members.length} left`)], () => show({ hitGroup: key }),
        { id: `hits-${i + 1}`, 'aria-pressed': key === inHand.key });
    }));
}

function targetsView({ targets }, groups, inHand, takers) {
  return targets.map(({ name, state: standing }, i) => {
    const taker = i + 1;
    const count = takers.filter(other => other === taker).length;
    const isInReach = inHand.reach.includes(name);
    const notes = [standing, !isInReach && 'out of reach', groups.length > 1 && heldBy(taker, takers, groups)];
    return h('div.target', { class: !isInReach && 'unreached' },
      button([
        h('span', null, name, h('small', null, ' ', notes.filter(Boolean).join(' · '))),
        count > 0 && h('strong', null, count, h('span.unseen', null, count > 1 ? ' hits' : ' hit')),
      ], () => give(taker, takers, inHand), { id: `target-${taker}`, class: 'option' }),
      button('−', () => takeOff(taker, takers, inHand),
        { id: `take-off-${taker}`, 'aria-label': `Take a hit off ${name}`, 'aria-disabled': count === 0 }));
  });
}

function illegalView({ message, rule, words, nearest }, { targets }, groups) {
  if (!rule) return h('p', null, textView(message));
  const shares = targets.map(({ name }, i) => [name, heldBy(i + 1, nearest, groups)]).filter(([, held]) => held);
  return [
    h('p', null, h('strong', null, 'Illegal. '), textView(words), ' ', linkButton(rule, () => showRule(rule))),
    h('p.hint', null, 'Nearest legal: ', shares.map(([name, held]) => `${name} takes ${held}`).join('; '), '.'),
  ];
}

// mainAction is the next thing to do: take a suggestion, mend an illegal allocation, or go on with a legal one.
function mainAction(question, takers, refused) {
  const { options, best } = advised(question);
  const left = takers.filter(taker => !taker).length;
  const action = (text, act, isPrimary) =>
    button(text, act, { id: 'answer', class: isPrimary && 'primary', 'aria-disabled': !act });
  if (refused?.nearest) return action('Take nearest legal', () => answer(refused.nearest.join(' ')), true);
  if (left === takers.length) return action('Suggest', () => retap(options[best].takers));
  if (left > 0) return action(`${left} more`, null);
  return action('Done', () => answer(takers.join(' ')), true);
}

export function allocationView(question) {
  const takers = tappedTakers(question);
  const groups = groupsOf(question);
  const inHand = groups.find(({ key }) => key === state.hitGroup)
    ?? groups.find(({ members }) => members.some(i => !takers[i])) ?? groups[0];
  const { isCurrent, answer: verdict } = queries.verdict;
  const refused = isCurrent && verdict.refused;
  const isTaken = option => String(option.takers) === String(takers);
  return {
    body: [
      groupsView(groups, inHand, takers),
      h('div.scrolls.rows', { id: 'targets' },
        targetsView(question, groups, inHand, takers),
        question.options.length > 1 && [
          h('p.hint', null, 'Or start from one of these:'),
          optionButtons(question, option => retap(option.takers), isTaken),
        ]),
      h('div', { id: 'verdict', role: 'status', class: refused && 'illegal' },
        isCurrent && (refused ? illegalView(refused, question, groups) : h('strong', null, 'Legal.'))),
    ],
    actions: [
      button('Clear', () => retap([]), { id: 'take-back', 'aria-disabled': !takers.some(Boolean) }),
      mainAction(question, takers, refused),
    ],
  };
}

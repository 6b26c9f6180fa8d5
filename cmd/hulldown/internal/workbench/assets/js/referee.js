// The referee: who is winning, the story so far, and what the players must answer next.

import { allocationView } from './allocation.js';
import { dropMisfits, isForOtherWork, startAgain, undoAnswer } from './answers.js';
import { choiceView } from './choice.js';
import { diceView, onDiceKey } from './dice.js';
import { h } from './dom.js';
import { problemsView } from './problems.js';
import { finalsView, traceView } from './roll.js';
import { carryForward, saveView } from './save.js';
import { state } from './state.js';
import { queries } from './sync.js';
import { button, linkButton, picture } from './widgets.js';

// Each gives the `body` of its question, and perhaps its `actions`.
const questionViews = { dice: diceView, choice: choiceView, allocation: allocationView };

// outlookView keeps the last outlook, dimmed, until the next has come.
function outlookView() {
  const { advice, plan } = queries;
  const isPending = plan.isPending || advice.isPending;
  const outlook = (isPending || advice.isCurrent) && advice.answer?.outlook;
  if (!outlook) return isPending && h('p.hint', { id: 'outlook' }, 'Working out who is winning…');
  return h('div', { id: 'outlook', class: isPending && 'stale', title: 'With best play from here' },
    h('p', null, outlook.text),
    outlook.chance !== undefined && h('div.stack.verdict-none', null,
      h('span.verdict-0', { '--share': outlook.chance })));
}

function misfitView({ problems }) {
  return {
    title: 'The fight cannot go on from these answers',
    body: h('div.scrolls', { id: 'misfit' },
      h('p.hint', null, 'They are kept. If you changed the fight or the house rule, undo that to go on.'),
      problemsView('misfits', problems.map(problem => ({ ...problem, file: null, hint: null })))),
    actions: button('Drop what does not fit', dropMisfits, { id: 'drop-misfits' }),
  };
}

const endView = ({ play, results = [], picture: drawn }) => ({
  title: play.cut_short ? 'The fight was stopped, since it may never end' : 'The fight is over',
  body: h('div.scrolls', { id: 'ending' }, finalsView(results), picture(drawn, 'The table before and after.')),
  actions: !play.cut_short && button('Carry the game forward', carryForward, { id: 'carry-forward' }),
});

function panelOf(ruling) {
  const { question, problems } = ruling;
  if (question) return { title: question.text, ...questionViews[question.kind](question) };
  return problems ? misfitView(ruling) : endView(ruling);
}

export function refereeView() {
  const { answer: ruling } = queries.ruling;
  if (!ruling) return null;
  const { question, play, canUndo, problems } = ruling;
  const { title, body, actions } = panelOf(ruling);
  const onkeydown = question?.kind === 'dice' ? event => onDiceKey(question, event) : null;
  return [
    h('div', { id: 'standing' },
      question && outlookView(),
      state.work.referee.answers && [linkButton('Start again', startAgain, { id: 'start-again' }), saveView()]),
    !problems && isForOtherWork() && h('p.notice', { id: 'edited', role: 'status' },
      'The fight or the house rule has changed. The same answers are replayed, and may now mean something else.'),
    h('div', { id: 'story', tabindex: 0, role: 'group', 'aria-label': 'The story so far' },
      play && traceView(play.trace)),
    h('div', { id: 'question', tabindex: -1, role: 'group', 'aria-labelledby': 'asked', onkeydown },
      h('h3', { id: 'asked', 'aria-live': 'polite', 'aria-atomic': true },
        question?.side && [h('span.chip', null, question.side), ' '], title),
      body,
      h('div.actions', { id: 'actions' },
        (question || !problems)
          && button('Undo', () => canUndo && undoAnswer(), { id: 'undo-answer', 'aria-disabled': !canUndo }),
        actions)),
  ];
}

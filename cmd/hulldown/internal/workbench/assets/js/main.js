// Starts the page.
//
// The modules stand in an order, and each imports only from its own level or an earlier one:
//
//   1. What the page holds: state, store, link, entry, undo, scenario, variables, files, records and taps.
//   2. Requests, which keep the server's answers in step with it: transport and sync.
//   3. Changes to the work: work, and then edits, answers, backup and open.
//   4. Views, which describe the page from all of those: dom, widgets and the rest.
//
// Only two calls go the other way, and the later module supplies each: `drawWith`, and what hears of a new draft.

import { afterDraw, listenToCaret } from './assist.js';
import { h, patch } from './dom.js';
import { fightView } from './fight.js';
import { blankHouse, houseView } from './house.js';
import { listenToKeys } from './keys.js';
import { attempt, freshFight, relist } from './open.js';
import { records } from './records.js';
import { resultsView } from './results.js';
import { newSeed } from './roll.js';
import { rulesView } from './rules.js';
import { blankWork, drawWith, redraw, show, state } from './state.js';
import { keepTypingSteady, steadily } from './steady.js';
import { askAgain, failureOf } from './sync.js';
import { jumpView, toolbarView } from './toolbar.js';
import { unitsView } from './units.js';
import { upgradeView } from './upgrade.js';
import { linkButton } from './widgets.js';
import { begin, recall, stepBy } from './work.js';

const unsaved =
  'This browser is not storing your work: its storage is full or turned off. Download it, or copy the link.';

function pageView() {
  const { work, notice } = state;
  const failure = state.failure || failureOf();
  return h('div', null,
    toolbarView(),
    work && jumpView(),
    h('div', { id: 'alerts', role: 'alert' },
      failure && h('p', { id: 'failure' }, failure, ' ', linkButton('Try again', connect)),
      state.brokenLink && h('p', { id: 'broken-link' }, state.brokenLink),
      state.unsaved && h('p', { id: 'unsaved' }, unsaved)),
    work && upgradeView(),
    work
      ? h('main', { id: 'panes' }, fightView(), resultsView(), h('div', { id: 'workshop' }, houseView(), rulesView()))
      : !failure && h('p.hint', { id: 'starting' }, 'Starting…'),
    state.rules && unitsView(),
    h('p', { id: 'notice', role: 'status' },
      notice?.text, notice?.undoes && linkButton('Undo', () => stepBy(notice.undoes, 'past'))));
}

async function firstWork() {
  const work = { ...blankWork(), house: blankHouse() };
  return { ...work, ...await freshFight(work, [state.listing.first]), seed: newSeed() };
}

// connect asks for all that the page lacks. If the address holds no work, it starts on a copy of the latest.
const connect = attempt(async () => {
  await relist();
  if (state.work) {
    askAgain();
    return;
  }
  const [latest] = records();
  const work = latest?.work ?? await firstWork();
  if (state.work) return;
  const isBroken = location.hash.length > 1;
  begin(work);
  const instead = latest ? 'your latest work' : 'a new fight';
  if (isBroken) show({ brokenLink: `That link is broken or cut short, so this is ${instead}.` });
});

// draw keeps the field that is being typed in, and a new problem with it, from under the bar at the foot of a phone.
function draw() {
  const field = document.activeElement;
  const problemOf = () => document.getElementById(field?.getAttribute('aria-errormessage'));
  const had = problemOf();
  steadily(() => patch(document.getElementById('page'), pageView().children));
  afterDraw();
  if (!had) problemOf()?.scrollIntoView({ block: 'nearest' });
}

drawWith(draw);
listenToKeys();
listenToCaret();
keepTypingSteady();
addEventListener('popstate', () => {
  if (!recall()) connect();
  redraw();
});
recall();
redraw();
connect();

// Starts the page.

import { h, patch } from './dom.js';
import { fightView } from './fight.js';
import { blankHouse, houseView } from './house.js';
import { recall } from './keep.js';
import { resultsView } from './results.js';
import { newSeed } from './roll.js';
import { rulesView } from './rules.js';
import { announce, blankWork, drawWith, show, state } from './state.js';
import { abandon, ask, changeWork } from './sync.js';
import { jumpView, newFight, toolbarView } from './toolbar.js';
import { button } from './widgets.js';

drawWith(() => patch(document.getElementById('page'), h('div', null,
  toolbarView(),
  jumpView(),
  h('p', { id: 'failure', role: 'alert' }, state.failure && [state.failure, ' ', button('Try again', start, { class: 'link' })]),
  state.draft && h('main', { id: 'panes' }, fightView(), h('div', { id: 'middle' }, houseView(), rulesView()), resultsView()),
  h('p', { id: 'notice', role: 'status' }, state.notice),
).children));

function recalled() {
  try {
    return recall();
  } catch {
    announce('That link is broken or cut short, so this is a new fight.');
    return null;
  }
}

async function start() {
  abandon();
  const kept = recalled();
  try {
    state.listing = await ask('files');
    const work = kept ?? { ...blankWork(), scenario: await newFight(), house: blankHouse(), seed: newSeed() };
    state.form = null;
    changeWork(work);
  } catch (error) {
    show({ failure: error.message });
  }
}

addEventListener('hashchange', start);
start();

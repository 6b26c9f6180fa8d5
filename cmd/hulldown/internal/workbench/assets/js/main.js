// Starts the page.

import { h, patch } from './dom.js';
import { fightView } from './fight.js';
import { blankHouse, houseView } from './house.js';
import { recall } from './keep.js';
import { resultsView } from './results.js';
import { newSeed } from './roll.js';
import { rulesView } from './rules.js';
import { blankWork, drawWith, show, state } from './state.js';
import { ask, changeWork } from './sync.js';
import { announce, jumpView, newFight, toolbarView } from './toolbar.js';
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
  try {
    state.listing = await ask('files');
    const work = recalled() ?? { ...blankWork(), scenario: await newFight(), house: blankHouse(), seed: newSeed() };
    Object.assign(state, { work, form: null });
    changeWork({});
  } catch (error) {
    show({ failure: error.message });
  }
}

addEventListener('hashchange', start);
start();

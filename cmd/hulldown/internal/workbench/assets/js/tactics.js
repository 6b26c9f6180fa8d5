// The fields that say how the players choose, and what they play for.

import { h } from './dom.js';
import { put } from './edits.js';
import { choiceField, labelled, marks } from './fields.js';
import { problemsAt } from './problems.js';
import { fold, goals, hasChoices, isMapping, textAt, valueAt } from './scenario.js';
import { option, words } from './widgets.js';

// Each way is named by the attackers' tactics and then the defenders'.
const ways = {
  best_best: { text: '(best)', value: null },
  best_usual: { text: 'attackers best', value: { attackers: 'best', defenders: 'usual' } },
  usual_best: { text: 'defenders best', value: { attackers: 'usual', defenders: 'best' } },
  usual_usual: { text: 'usual', value: 'usual' },
};

function tacticsField() {
  const path = ['tactics'];
  const doc = 'At its best, a side makes each choice for the goal. Otherwise it follows the usual rulings.';
  const tacticsOf = side => fold(textAt(isMapping(valueAt(path)) ? [...path, side] : path) || 'best');
  const way = `${tacticsOf('attackers')}_${tacticsOf('defenders')}`;
  const onchange = ({ target }) => put(path, ways[target.value].value);
  return labelled(path, 'tactics', doc,
    h('select', { ...marks(path, doc), value: way, onchange },
      Object.entries(ways).map(([name, { text }]) => option(name, text)),
      !Object.hasOwn(ways, way) && option(way, textAt(path))));
}

function goalField() {
  const doc = 'What the attackers play for, and the defenders play against.';
  const blank = `(${words(goals()[0] ?? 'the first')})`;
  return choiceField(['goal'], goals().map(name => ({ name })), { doc, blank });
}

// tacticsView offers only what can matter, but never hides what the scenario gives.
export function tacticsView() {
  const isGiven = key => valueAt([key]) !== undefined;
  const fields = [
    (hasChoices() || isGiven('tactics')) && tacticsField(),
    (goals().length > 1 || isGiven('goal')) && goalField(),
  ];
  return fields.some(Boolean)
    && [h('div.fields.pair', { id: 'tactics-and-goal' }, fields), problemsAt(['tactics'], 'owner')];
}

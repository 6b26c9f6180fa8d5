// The options of a referee's question, with their worths once those are known.

import { answer } from './answers.js';
import { h } from './dom.js';
import { queries } from './sync.js';
import { button } from './widgets.js';

// advised gives a question with its worths and its best option, if those have come.
export const advised = question => (queries.advice.isCurrent && queries.advice.answer.question) || question;

export function optionButtons(question, take, isTaken) {
  const { options, best } = advised(question);
  return options.map((option, i) => button([
    h('span', null, option.text),
    i === best && options.length > 1 && h('span.chip', null, option.worth ? 'best' : 'suggested'),
    option.worth && h('strong', null, option.worth),
  ], () => take(option), { id: `option-${i + 1}`, class: 'option', 'aria-pressed': isTaken?.(option) }));
}

export const choiceView = question => ({
  body: h('div.scrolls.rows', { id: 'choices' }, optionButtons(question, option => answer(option.answer))),
});

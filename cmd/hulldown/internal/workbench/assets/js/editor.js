// A text editor: a clear textarea over a copy of its text, which has colours, line numbers and marks for errors.

import { h } from './dom.js';
import { state } from './state.js';
import { goTo } from './widgets.js';

const keywords = 'let|enum|attributes|profile|weapon|platoon|notation|value|table|order|placement|sequence|report|require|like|use|inch|replace|remove|amend|add|move|before|after|state|local|required|during|plus|minus|at least|at most|count|any|all|first|sum|lowest|highest|roll|on|reroll|passes|failures|if|only|prefer|spread evenly|within|no closer to|clear of|take off|set|score hit by|allocate by|place|nothing|by|with|then|else|repeat|times|until|when|otherwise|for|in|and|or|not|true|false';
const ruleTokens = new RegExp(`(//.*)|("[^"]*")|(\\b\\d[\\w.]*\\+?|\\bd\\d+\\b)|((?<![.\\p{L}\\d_])(?:${keywords})(?![:.,()\\p{L}\\d_]))|([\\p{L}\\d_]+(?=:))`, 'gu');
const yamlTokens = /((?<=^|\s)#.*)|("[^"]*")|((?<![\w-])\d[\w./]*\+?(?![\w:]))|(^---)|([\p{L}\d_.-]+(?=:))/gu;
const tokenKinds = ['comment', 'text', 'number', 'keyword', 'name'];

export function coloured(text, tokens = ruleTokens) {
  const pieces = [];
  let end = 0;
  for (const match of text.matchAll(tokens)) {
    pieces.push(text.slice(end, match.index), h(`span.${tokenKinds[match.slice(1).findIndex(Boolean)]}`, null, match[0]));
    end = match.index + match[0].length;
  }
  return [...pieces, text.slice(end)];
}

const linesIn = text => text.split('\n').length - 1;

// editor edits a file. Its opening is shown above the text, and counts in the line numbers, but cannot be changed.
export function editor(id, { label, file, write, opening = '', placeholder, readonly }) {
  const tokens = id === 'yaml' ? yamlTokens : ruleTokens;
  const found = [...state.draft.problems ?? [], ...(!state.busy && state.odds?.problems) || []];
  // A problem that shows in another file may have a note at its cause in this one.
  const problems = found.flatMap(problem => {
    const place = [problem, ...problem.notes ?? []].find(one => one.file === file.path);
    return place ? { line: place.line, severity: problem.severity } : [];
  });
  const lines = (text, first) => text.split('\n').map((line, i) =>
    h('div.line', { 'data-line': first + i, class: problems.find(problem => problem.line === first + i)?.severity }, coloured(line, tokens)));
  const first = linesIn(opening) + 1;
  return h('div.editor', { id: `${id}-editor` },
    opening && h('div.opening', { id: `${id}-opening`, title: 'Added for you, from the rules of the fight.' }, lines(opening.slice(0, -1), 1)),
    h('div.sheet', { id: `${id}-sheet` },
      h('div.copy', { 'aria-hidden': true }, lines(file.text, first)),
      h('textarea', {
        id, value: file.text, placeholder, readonly, 'data-first-line': first, 'aria-label': label,
        'aria-invalid': problems.some(problem => problem.severity === 'error'),
        spellcheck: 'false', autocapitalize: 'off', autocomplete: 'off', autocorrect: 'off',
        oninput: event => write(event.target.value),
      })));
}

// goToLine puts the caret at a place in an editor's file. Columns count characters, not the halves of a pair.
export function goToLine(id, { line, column }) {
  const area = document.getElementById(id);
  const lines = area.value.split('\n');
  const index = Math.max(0, Math.min(line - area.dataset.firstLine, lines.length - 1));
  const offset = [...lines.slice(0, index), [...lines[index]].slice(0, column - 1).join('')].join('\n').length;
  goTo(id);
  area.setSelectionRange(offset, offset);
  area.previousSibling.children[index].scrollIntoView({ block: 'center' });
}

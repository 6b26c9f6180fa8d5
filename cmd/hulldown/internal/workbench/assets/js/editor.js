// A text editor: a clear textarea over a copy of its text, which has colours, line numbers and marks for errors.

import { h } from './dom.js';
import { state } from './state.js';
import { currentProblems } from './sync.js';
import { runOf } from './undo.js';

// The keywords are the parser's own. A name may be spelt like one, so none is coloured after a dot or before a colon.
function ruleTokensOf(keywords) {
  const words = keywords.filter(word => /^[a-z ]+$/i.test(word)).sort((a, b) => b.length - a.length);
  const keyword = String.raw`(?<![.\p{L}])\b(?:${words.join('|') || '(?!)'})\b(?![:.\p{L}])`;
  return new RegExp(String.raw`(//.*)|(\b\d[\w.]*[+"]?|\bd\d+\b)|("[^"]*")|(${keyword})|([\p{L}\d_]+(?=:))`, 'gu');
}

let known = {};

function ruleTokens() {
  const { keywords } = state.listing;
  if (known.keywords !== keywords) known = { keywords, tokens: ruleTokensOf(keywords) };
  return known.tokens;
}

const yamlTokens = /((?<=^|\s)#.*)|((?<![\w-])\d[\w./]*[+"]?(?![\w:]))|("[^"]*")|(^---)|([\p{L}\d_.-]+(?=:))/gu;
const tokenKinds = ['comment', 'number', 'text', 'keyword', 'name'];

export function coloured(text, tokens = ruleTokens()) {
  const pieces = [];
  let end = 0;
  for (const match of text.matchAll(tokens)) {
    const kind = tokenKinds[match.slice(1).findIndex(Boolean)];
    pieces.push(text.slice(end, match.index), h(`span.${kind}`, null, match[0]));
    end = match.index + match[0].length;
  }
  return [...pieces, text.slice(end)];
}

const linesIn = text => text.split('\n').length - 1;

// editor edits a file. Its opening is shown above the text, and counts in the line numbers, but cannot be changed.
// Any props are for its textarea.
export function editor(id, { label, file, write, opening = '', placeholder = null, readonly = false, props = {} }) {
  const tokens = id === 'yaml' ? yamlTokens : ruleTokens();
  // A problem that shows in another file may have a note at its cause in this one.
  const problems = currentProblems().flatMap(problem => {
    const place = [problem, ...problem.notes ?? []].find(one => one.file === file.path);
    return place ? { line: place.line, severity: problem.severity } : [];
  });
  const severityAt = line => problems.find(problem => problem.line === line)?.severity;
  const lines = (text, first) => text.split('\n').map((line, i) =>
    h('div.line', { 'data-line': first + i, class: severityAt(first + i) }, coloured(line, tokens)));
  const first = linesIn(opening) + 1;
  return h('div.editor', { id: `${id}-editor` },
    opening && h('div.opening', { id: `${id}-opening`, title: 'Added for you, from the rules of the fight.' },
      lines(opening.slice(0, -1), 1)),
    h('div.sheet', { id: `${id}-sheet` },
      h('div.copy', { 'aria-hidden': true }, lines(file.text, first)),
      h('textarea', {
        id, value: file.text, placeholder, readonly, 'data-first-line': first, 'aria-label': label,
        'aria-invalid': problems.some(problem => problem.severity === 'error'),
        spellcheck: 'false', autocapitalize: 'off', autocomplete: 'off', autocorrect: 'off',
        oninput: event => write(event.target.value, runOf(event)), ...props,
      })));
}

const areaOf = id => /** @type {HTMLTextAreaElement} */ (document.getElementById(id));

// select puts the caret or a selection in an editor, and brings its line into view.
export function select(id, start, end = start) {
  const area = areaOf(id);
  area.focus({ preventScroll: true });
  area.setSelectionRange(start, end);
  area.previousElementSibling.children[linesIn(area.value.slice(0, start))].scrollIntoView({ block: 'center' });
}

// goToLine puts the caret at a place in an editor's file. Columns count characters, not the halves of a pair.
export function goToLine(id, { line, column }) {
  const area = areaOf(id);
  const lines = area.value.split('\n');
  const index = Math.max(0, Math.min(line - Number(area.dataset.firstLine), lines.length - 1));
  select(id, [...lines.slice(0, index), [...lines[index]].slice(0, column - 1).join('')].join('\n').length);
}

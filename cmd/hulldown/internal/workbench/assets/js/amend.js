// Writes edits into the house rule. It reads the text as it stands, which may be half typed, or newer than the server's reading.

import { select } from './editor.js';
import { state } from './state.js';
import { change } from './work.js';

const edge = '(?![\\p{L}\\d_])';
const kinds = '(?:enum|profile|platoon|weapon|value|table|order|placement|sequence)';

const pattern = (source, flags = '') => new RegExp(source, `mu${flags}`);

// code blanks out comments and quoted text, and keeps every offset.
const code = text => text.replace(/\/\/.*|(?<!\d)"[^"\n]*"/g, found => ' '.repeat(found.length));

// bodiesOf finds where the house rule amends or declares a block: from after each opening brace to its closing one.
function bodiesOf(text, block) {
  const source = code(text);
  const head = pattern(`^[ \\t]*(?:(amend)\\s+|replace\\s+)?(?:${kinds}\\s+)?${block.replace(' ', '\\s+')}(?:\\s+like\\s+\\S+)?\\s*(?:\\([^)]*\\))?\\s*\\{`, 'g');
  return Array.from(source.matchAll(head), found => {
    const start = found.index + found[0].length;
    let end = start;
    for (let depth = 1; end < source.length; end++) {
      depth += { '{': 1, '}': -1 }[source[end]] ?? 0;
      if (depth === 0) break;
    }
    return { start, end, isAmendment: Boolean(found[1]), source: source.slice(start, end) };
  });
}

// findLine gives the offset at which the house rule already writes or edits a line, with one of some verbs.
function findLine(text, block, name, verbs) {
  if (!name) return pattern(`(?<=^[ \\t]*)(?:replace\\s+|remove\\s+)?(?:let\\s+)?${block}${edge}(?=\\s*(?:=|$))`).exec(code(text))?.index;
  for (const { start, source, isAmendment } of bodiesOf(text, block)) {
    const found = pattern(`(?<=(?:^|,)[ \\t]*)${isAmendment ? `(?:${verbs})\\s+` : ''}${name}${edge}`).exec(source);
    if (found) return start + found.index;
  }
  return undefined;
}

// selectIn selects the part of the edit at an offset that is most likely to be changed.
function selectIn(text, at) {
  const [row] = code(text).slice(at).split('\n');
  const body = row.search(/(?<=[:=] *)[^ :=]/);
  const guesses = [/CONDITION/, /(?<=^add )new_\S*[^\s:]/, /(?<=^move \S+ \S+ )\S+/, /(?<=[:=].*)\b\d[\w.]*\+?/];
  const found = guesses.map(guess => guess.exec(row)).find(Boolean);
  if (found) select('house', at + found.index, at + found.index + found[0].length);
  else select('house', at + (body < 0 ? row.trimEnd().length : body), at + row.trimEnd().length);
}

const write = text => change('house', { house: { ...state.work.house, text } });

// append adds a statement, and gives the text and the offset at which the statement starts.
function append(text, statement) {
  const above = text.trim() ? `${text.trimEnd()}\n\n` : '';
  return [`${above}${statement}\n`, above.length];
}

// insert adds an edit to the house rule's amendment of a block, or to a new one.
function insert(text, block, edit) {
  const body = bodiesOf(text, block).findLast(({ isAmendment, end }) => isAmendment && end < text.length);
  if (body) {
    const above = `${text.slice(0, body.end).trimEnd()}\n  `;
    return [`${above}${edit}\n${text.slice(body.end)}`, above.length];
  }
  const head = `amend ${block} {\n  `;
  const [whole, at] = append(text, `${head}${edit}\n}`);
  return [whole, at + head.length];
}

// writeOnce writes an edit unless the house rule has one like it. Either way it puts the caret there.
function writeOnce(block, name, verbs, edit) {
  let { text } = state.work.house;
  let at = findLine(text, block, name, verbs);
  if (at === undefined) {
    [text, at] = name ? insert(text, block, edit) : append(text, edit);
    write(text);
  }
  selectIn(text, at);
}

export const replaceLine = (block, line) => writeOnce(block.name, line.name, 'replace|add|remove', `replace ${line.text}`);

export const removeLine = (block, line) => writeOnce(block.name, line.name, 'replace|add|remove|move', `remove ${line.name ?? block.name}`);

export const moveLine = (block, line, side, other) => writeOnce(block.name, line.name, 'add|remove|move', `move ${line.name} ${side} ${other.name}`);

export function addLine(block, line, side) {
  const isTaken = name => block.lines.some(other => other.name === name) || findLine(state.work.house.text, block.name, name, 'add') !== undefined;
  let name = 'new_line';
  for (let number = 2; isTaken(name); number++) name = `new_line_${number}`;
  writeOnce(block.name, name, 'add', `add ${name} ${side} ${line.name}${line.model ? `: ${line.model}` : ''}`);
}

// declare gives the rules an attribute that they lack.
export function declare({ block, name, body }) {
  const { text } = state.work.house;
  if (state.rules.blocks.some(other => other.name === block) || bodiesOf(text, block).length > 0) {
    writeOnce(block, name, 'add', `add ${name}: ${body}`);
    return;
  }
  const [whole, at] = append(text, `${block} { ${name}: ${body} }`);
  write(whole);
  select('house', at);
}

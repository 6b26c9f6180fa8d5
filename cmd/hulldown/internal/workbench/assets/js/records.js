// Earlier work: the record of each piece, and the words that tell one from another.

import { baseName, isRuleFile } from './files.js';
import { viewIn, workIn } from './link.js';
import { chosenRules, isMapping, itemsOf, nameOf, textAt, valueAt } from './scenario.js';
import { state } from './state.js';
import { storedRecords } from './store.js';

const longestLine = 100; // characters
const leadingWords = 3;

function sideInWords(side) {
  const entries = Array.isArray(valueAt([side])) ? itemsOf([side]) : [[side]];
  const inWords = entry =>
    (isMapping(valueAt(entry)) ? `${textAt([...entry, 'count'])} ${nameOf(entry)}` : textAt(entry));
  return entries.map(entry => inWords(entry).trim()).join(', ').replaceAll('_', ' ');
}

// recordOf describes the work that is open.
export function recordOf(work, time) {
  if (!state.form) return { work, time, title: work.scenario.path, about: '' };
  const name = textAt(['name']);
  const sides = `${sideInWords('attackers')} against ${sideInWords('defenders')}`;
  const about = [name && sides, textAt(['play']).replaceAll('_', ' '), chosenRules().join(', '), work.scenario.path];
  return { work, time, title: name || sides, about: about.filter(Boolean).join(' · ') };
}

// wholeRecord gives a record in today's form, whether it is old or a stranger's.
// One of an earlier release played by any file from the device that neither it nor the folder had.
export function wholeRecord({ id, work: saved, title, about, time, former = [] }) {
  const work = workIn(saved);
  const hidden = [...state.listing.files, ...work.files.map(file => file.path)];
  const offered = former.filter(({ path }) => isRuleFile(path) && !hidden.includes(path));
  const texts = offered.length > 0 ? JSON.stringify([work, offered.map(file => file.text)]) : '';
  const files = [...work.files, ...offered.filter(({ path }) => texts.includes(baseName(path)))];
  return {
    id,
    work: { ...work, ...viewIn(saved), files },
    title: String(title || work.scenario.path),
    about: String(about ?? ''),
    time: Number(time) || 0,
  };
}

// records lists the newest first. It needs the folder's listing.
export const records = () => storedRecords().map(wholeRecord);

// contentOf is the same for two pieces of work that differ only in how they were being looked at.
export const contentOf = ({ scenario, index, edits, house, files, referee }) =>
  JSON.stringify([scenario, index, edits, house.text, files.map(file => file.text).sort(), referee.answers]);

function linesOf({ scenario, house, files, referee }) {
  const split = (text, label = '') =>
    text.split('\n').map(line => line.trim()).filter(Boolean).map(line => label + line);
  return [
    ...split(house.text),
    ...split(scenario.text),
    ...files.flatMap(file => split(file.text, `${baseName(file.path)}: `)),
    ...split(referee.answers),
  ];
}

// fromDifference drops the words that a text starts with and another does too, but for the last few.
function fromDifference(text, other) {
  const words = text.split(' ');
  const others = other.split(' ');
  const start = words.findIndex((word, i) => word !== others[i]) - leadingWords;
  return (start > 0 ? `… ${words.slice(start).join(' ')}` : text).slice(0, longestLine);
}

// difference names the first lines that some work has and another lacks or, failing that, the other way about.
function difference(work, other) {
  const beyond = (lines, known) => lines.filter(line => !known.has(line)).join(' ');
  const added = beyond(linesOf(work), new Set(linesOf(other)));
  const lacking = beyond(linesOf(other), new Set(linesOf(work)));
  return added ? `with ${fromDifference(added, lacking)}` : lacking && `without ${lacking.slice(0, longestLine)}`;
}

// earlierWork lists each piece once, with the `ids` of its records, and how it `differs` from the last of its title.
export function earlierWork() {
  const groups = Map.groupBy(records(), ({ work }) => contentOf(work));
  const pieces = [...groups.values()].map(same => ({ ...same[0], ids: same.map(({ id }) => id) }));
  const namesakes = Map.groupBy(pieces, piece => piece.title);
  return pieces.map(piece => {
    const alike = namesakes.get(piece.title);
    const at = alike.indexOf(piece);
    const other = alike[at + 1] ?? alike[at - 1];
    return { ...piece, differs: other ? difference(piece.work, other.work) : '' };
  });
}

// One file that holds all earlier work and the shelf, since a browser may clear its storage.

import { download } from './files.js';
import { fileIn } from './link.js';
import { contentOf, earlierWork, records, wholeRecord } from './records.js';
import { deviceFiles, keepFile, newRecordId, writeRecord } from './store.js';
import { currentRecord } from './work.js';

const mark = 'hulldownWork'; // the file's first key, which holds its version

export function downloadAll() {
  const open = currentRecord(); // which storage may have refused
  const others = earlierWork().filter(({ work }) => contentOf(work) !== contentOf(open.work));
  const pieces = [open, ...others].map(({ work, title, about, time }) => ({ title, about, time, work }));
  download('hulldown-work.json', `${JSON.stringify({ [mark]: 1, records: pieces, files: deviceFiles() }, null, 1)}\n`);
}

export const isBackup = async picked => new RegExp(`^\\s*{\\s*"${mark}"`).test(await picked.slice(0, 100).text());

function parse(text) {
  try {
    const backup = JSON.parse(text);
    return { pieces: backup.records.map(wholeRecord), files: backup.files.map(fileIn) };
  } catch {
    return null;
  }
}

const counted = (count, one, many) => `${count} ${count === 1 ? one : many}`;

// restore adds what this browser lacks, and replaces nothing. It says what it has done.
export async function restore(picked) {
  const backup = parse(await picked.text());
  if (!backup) throw new Error(`Cannot open ${picked.name}: it is damaged or cut short.`);
  const known = new Set(records().map(({ work }) => contentOf(work)));
  const pieces = backup.pieces.filter(({ work }) => !known.has(contentOf(work)));
  const files = backup.files.filter(({ path }) => !deviceFiles().some(file => file.path === path));
  const taken = [...pieces.map(piece => writeRecord(newRecordId(), piece)), ...files.map(keepFile)];
  if (taken.includes(false)) {
    throw new Error(`This browser has no room for all of ${picked.name}. Forget some earlier work, and pick it again.`);
  }
  if (taken.length === 0) return `This browser already has all that is in ${picked.name}.`;
  return `Restored ${counted(pieces.length, 'piece', 'pieces')} of work and ${counted(files.length, 'file', 'files')}.`;
}

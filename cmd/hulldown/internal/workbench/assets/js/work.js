// Every change to the work goes through here, and is stored before anything is asked of the server.
//
// A piece of work is one value, which holds its own rule files and refers to nothing but the folder. Each entry in
// the browser's history holds a piece. Opening something makes a new entry, and leaves the old one as it is.
// A piece is also written to a record, for the list of earlier work. Only its own tab ever writes that record,
// and whatever opens a record takes a copy. So no tab, link, file or Back can change other work.

import { readEntry, writeEntry } from './entry.js';
import { filesInUse, supplied } from './files.js';
import { fragmentOf, viewIn, workIn } from './link.js';
import { contentOf, recordOf, records } from './records.js';
import { announce, state } from './state.js';
import { newRecordId, persist, session, writeRecord } from './store.js';
import { draftQuestion, queries, startOver, suspectAge, sync } from './sync.js';
import { blankTrail, remember, step } from './undo.js';

const blankTrails = { fight: blankTrail, house: blankTrail, referee: blankTrail, whole: blankTrail };

const ownKey = 'hulldown own';

// The pieces that this tab has recorded, by id, with what the history does not hold. A page that closes hands their
// ids on to the next in its tab, so a reload carries on with the same record. A duplicate of a live tab gets none.
const own = new Map(session.read(ownKey));
addEventListener('pageshow', () => session.remove(ownKey));
addEventListener('pagehide', () => session.write(ownKey, [...own].map(([id, { unsaved }]) => [id, { unsaved }])));

let id; // of the piece that is open
let changedAt; // when it was last changed, or else opened
let trails = blankTrails;

export let lastChanged = 'fight';

// partOf gives what an undo of the 'fight', the 'house' rule, the 'referee' or the 'whole' puts back.
// The referee's answers and the rule files belong to a part only in a step that replaces them with it.
function partOf(part, values) {
  const { scenario, index, edits, house, files, referee } = state.work;
  const fight = { scenario, index, edits, form: state.form, ...values.referee && { referee } };
  const parts = { fight, house: { house }, referee: { referee }, whole: { ...fight, house } };
  return { ...parts[part], ...values.files && { files } };
}

function assign({ form = state.form, ...change }) {
  Object.assign(state, { form, work: { ...state.work, ...change } });
}

// packed gives the piece as it is stored and shared. A file that has fallen out of use stays in memory, for undo.
function packed() {
  const known = queries.draft.key === JSON.stringify(draftQuestion()) && queries.draft.isCurrent ? state.draft : {};
  return { ...state.work, ...state.view, files: filesInUse(state.work, known) };
}

export const link = () => new URL(fragmentOf(packed()), location.href).href;

export const currentRecord = () => recordOf(packed(), changedAt);

export const updateAddress = (isUrgent = true) => writeEntry(id, fragmentOf(packed()), isUrgent);

function save() {
  state.unsaved = !writeRecord(id, currentRecord());
  own.set(id, { work: state.work, form: state.form, trails, changedAt, unsaved: state.unsaved });
  updateAddress(history.state?.id !== id);
}

// change changes the work. If it names the part, the change can be undone.
export function change(part, values, run) {
  if (part) {
    trails = { ...trails, [part]: remember(trails[part], partOf(part, values), run) };
    lastChanged = part;
  }
  if (state.notice?.undoes) state.notice = null; // its button would now undo something else
  state.brokenLink = '';
  changedAt = Date.now();
  assign(values);
  save();
  persist();
  sync();
}

// restate puts the same work in other words, as when the server has made the form's edits in the text.
function restate(values) {
  assign(values);
  const known = own.get(id);
  if (known?.work || known?.unsaved) save();
  else updateAddress(false);
}

// adoptDraft takes the server's reading of the work, in which the form's edits have become text.
function adoptDraft() {
  const { answer: draft, failure } = queries.draft;
  const { scenario, index, house, edits, files } = state.work;
  if (failure?.cause === 400 && edits.length > 0) {
    restate({ edits: edits.slice(0, -1) });
    announce('The form could not make that change. Make it in the YAML.');
  }
  if (failure) return;
  const more = supplied(files, draft);
  if (more !== files) {
    restate({ files: more }); // which makes it another question
    return;
  }
  Object.assign(state, { draft, rules: draft.rules ?? state.rules, failure: '' });
  assign({
    // The form writes YAML, so the file of a JSON scenario that it has changed needs another name.
    scenario: { path: edits.length > 0 ? scenario.path.replace(/\.json$/i, '.yaml') : scenario.path, text: draft.text },
    index: Math.max(0, Math.min(index, draft.names.length - 1)),
    edits: [],
    form: draft.form ?? null,
    // While the fight names no rules that load, the house rule stays built on the last that did.
    house: { ...house, path: draft.housePath, opening: draft.rules ? draft.opening : house.opening },
  });
  queries.draft.reword(draftQuestion());
  restate({});
}

queries.draft.heard = adoptDraft;

export function look(view) {
  state.view = { ...state.view, ...view };
  restate({});
  sync();
}

export const canStep = (part, towards) => trails[part][towards].length > 0;

// stepBy undoes or redoes: see `step`.
export function stepBy(part, towards) {
  if (!canStep(part, towards)) return;
  const [values, trail] = step(trails[part], towards, partOf(part, trails[part][towards].at(-1)));
  trails = { ...trails, [part]: trail };
  if (part === 'whole') suspectAge();
  change(null, values);
}

// newEntry leaves the piece in the history, and among earlier work even if it came in a link and was not changed.
function newEntry() {
  const content = contentOf(packed());
  if (!own.has(id) && !records().some(({ work }) => contentOf(work) === content)) save();
  updateAddress();
  id = newRecordId();
  history.pushState(null, '');
}

// branch replaces the 'fight' or the 'house' rule in a new piece, and so keeps the work as it was too.
export function branch(part, values) {
  newEntry();
  if (part === 'fight') startOver();
  suspectAge();
  change(part, values);
}

// replaceWhole changes parts that must agree. So it is undone in one step, and neither part can step back over it.
export function replaceWhole(values) {
  newEntry();
  trails = blankTrails;
  startOver();
  suspectAge();
  change('whole', values);
}

// begin takes up a copy of some work, or carries on with a piece of this tab's own.
export function begin(saved, pieceId) {
  const known = own.get(pieceId);
  id = known ? pieceId : newRecordId();
  changedAt = known?.changedAt ?? Date.now();
  trails = known?.trails ?? blankTrails;
  if (lastChanged === 'whole') lastChanged = 'fight';
  state.work = known?.work ?? workIn(saved);
  state.view = viewIn(saved);
  state.form = known?.form ?? null;
  state.unsaved = known?.unsaved ?? false;
  state.notice = null;
  state.brokenLink = '';
  startOver();
  suspectAge();
  updateAddress();
  sync();
}

export function openRecord(record) {
  newEntry();
  begin(record.work);
}

// recall takes up the work of this entry in the history, and reports whether it has any.
export function recall() {
  const entry = readEntry();
  if (entry.saved) {
    begin(entry.saved, entry.id);
  } else {
    state.work = null;
    startOver();
  }
  return state.work !== null;
}

// Every change to the work goes through here, and is stored before anything is asked of the server.
//
// Each entry in the browser's history names a record. Opening something makes a new entry and a new record, and
// leaves the old ones as they are. A record is written only by the page load that made it: any other makes a copy
// at its first change. So no tab, link or Back can write over work, and the Open menu lists all of it.

import { fragmentOf, readFragment, viewIn, workIn } from './link.js';
import { titleOf } from './scenario.js';
import { announce, show, state } from './state.js';
import { newRecordId, readRecord, records, writeRecord } from './store.js';
import { draftQuestion, filesInUse, queries, startOver, suspectAge, sync } from './sync.js';
import { blankTrail, remember, step } from './undo.js';

const addressPause = 400; // milliseconds; browsers limit how often the address may change

const blankTrails = { fight: blankTrail, house: blankTrail, referee: blankTrail, whole: blankTrail };

const own = new Map(); // the records that this page load has made, by id, with what storage does not hold
let id; // of the record that the work came from, if any
let trails = blankTrails;
let addressTimer;

export let lastChanged = 'fight';

// partOf gives what an undo of the 'fight', the 'house' rule, the 'referee' or the 'whole' puts back.
// The referee's answers belong to the fight only in a step that replaces both.
function partOf(part, values) {
  const { scenario, index, edits, house, files, referee } = state.work;
  const fight = { scenario, index, edits, files, form: state.form, ...values.referee && { referee } };
  return { fight, house: { house }, referee: { referee }, whole: { ...fight, house } }[part];
}

function assign({ form = state.form, ...change }) {
  Object.assign(state, { form, work: { ...state.work, ...change } });
}

export const link = () =>
  new URL(fragmentOf({ ...state.work, ...state.view, files: filesInUse() }), location.href).href;

export function updateAddress() {
  clearTimeout(addressTimer);
  history.replaceState({ id }, '', link());
}

function updateAddressSoon() {
  clearTimeout(addressTimer);
  addressTimer = setTimeout(updateAddress, addressPause);
}

function save() {
  if (!own.has(id)) {
    id = newRecordId();
    updateAddress();
  }
  own.set(id, { work: state.work, form: state.form, trails });
  state.unsaved = !writeRecord(id, { ...state.work, ...state.view }, titleOf());
  updateAddressSoon();
}

// change changes the work. If it names the part, the change can be undone.
export function change(part, values, run) {
  if (part) {
    trails = { ...trails, [part]: remember(trails[part], partOf(part, values), run) };
    lastChanged = part;
  }
  if (state.notice?.undoes) state.notice = null; // its button would now undo something else
  state.brokenLink = '';
  assign(values);
  save();
  sync();
}

// restate puts the same work in other words, as when the server has made the form's edits in the text.
function restate(values) {
  assign(values);
  if (own.has(id)) save();
  else updateAddressSoon();
}

// adoptDraft takes the server's reading of the work, in which the form's edits have become text.
function adoptDraft() {
  const { answer: draft, failure } = queries.draft;
  const { scenario, index, house, edits } = state.work;
  if (failure?.cause === 400 && edits.length > 0) {
    restate({ edits: edits.slice(0, -1) });
    announce('The form could not make that change. Make it in the YAML.');
  }
  if (failure) return;
  Object.assign(state, { draft, rules: draft.rules ?? state.rules, failure: '' });
  restate({
    // The form writes YAML, so the file of a JSON scenario that it has changed needs another name.
    scenario: { path: edits.length > 0 ? scenario.path.replace(/\.json$/i, '.yaml') : scenario.path, text: draft.text },
    index: Math.max(0, Math.min(index, draft.names.length - 1)),
    edits: [],
    form: draft.form ?? null,
    // While the fight names no rules that load, the house rule stays built on the last that did.
    house: { ...house, path: draft.housePath, opening: draft.rules ? draft.opening : house.opening },
  });
  queries.draft.reword(draftQuestion());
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

function newEntry() {
  updateAddress();
  id = undefined;
  history.pushState(null, '');
}

// branch replaces the 'fight' or the 'house' rule in a new record, and so keeps the work as it was too.
export function branch(part, values) {
  newEntry();
  if (part === 'fight') startOver();
  suspectAge();
  change(part, values);
}

// replaceWhole changes parts that must agree. So it is undone in one step, and neither part can step back over it.
export function replaceWhole(values) {
  if (!id) save(); // work from a link is in no record yet
  newEntry();
  trails = blankTrails;
  startOver();
  suspectAge();
  change('whole', values);
}

function resume(recordId, saved, view = saved) {
  const known = own.get(recordId);
  id = recordId;
  trails = known?.trails ?? blankTrails;
  if (lastChanged === 'whole') lastChanged = 'fight';
  state.work = known?.work ?? workIn(saved);
  state.view = viewIn(view);
  state.form = known?.form ?? null;
  state.notice = null;
  startOver();
  suspectAge();
  updateAddress();
  sync();
}

export function openRecord(record) {
  newEntry();
  resume(record.id, record.work);
}

// begin starts on work that no record holds.
export const begin = saved => resume(undefined, saved);

// recall takes up the work of this entry in the history: its record, or else its link, or else the latest work.
// It reports whether there was any.
export function recall() {
  clearTimeout(addressTimer);
  const named = history.state?.id;
  const linked = readFragment(location.hash);
  const isBroken = !named && !linked && location.hash.length > 1;
  const stored = own.get(named)?.work ?? (named && readRecord(named));
  const latest = !stored && !linked && records()[0];
  if (stored) resume(named, stored, linked ?? stored);
  else if (linked) begin(linked);
  else if (latest) resume(latest.id, latest.work);
  else state.work = null;
  const instead = latest ? 'your latest work' : 'a new fight';
  show({ brokenLink: isBroken ? `That link is broken or cut short, so this is ${instead}.` : '' });
  return state.work !== null;
}

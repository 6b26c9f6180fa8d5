// The one state of the page. Views read it, and whatever changes it calls `redraw`.

/**
 * The work is what the player has made. It is never changed in place, so that undo can hold on to its parts.
 * @typedef {object} Work
 * @property {TextFile} scenario
 * @property {number} index which of the file's scenarios
 * @property {{ path: string[], value?: any, to?: number }[]} edits made in the form, and not yet in the scenario's text
 * @property {TextFile & { opening: string }} house the opening is the `use` lines last made for it
 * @property {(TextFile & { standsFor?: string[] })[]} files its own copy of each rule file that it uses, but for the
 *   folder's, with the paths at which it was looked for
 * @property {Record<string, { key: string, values: string, typed: boolean, game: string, entry: string }>} vary
 * @property {{ answers: string, basis: number, taps: number[] }} referee what it has been told, a digest of the fight
 *   when it was last told anything, and the taps towards the next answer
 * @typedef {{ path: string, text: string }} TextFile
 */

const noVariation = { key: '', values: '', typed: false, game: '', entry: '' };

/** @returns {Work} */
export const blankWork = () => ({
  scenario: { path: 'fight.yaml', text: '' },
  index: 0,
  edits: [],
  house: { path: 'what-if.rules', text: '', opening: '' },
  files: [],
  vary: { first: noVariation, second: noVariation },
  referee: { answers: '', basis: 0, taps: [] },
});

/**
 * The view is how they are looking at it. A link restores both.
 * @typedef {{ seed: number, explain: boolean, orMore: boolean, fightTab: string, resultTab: string }} View
 */

/** @returns {View} */
export const blankView = () => ({ seed: 1, explain: false, orMore: false, fightTab: 'form', resultTab: 'odds' });

/**
 * @typedef {object} State
 * @property {Work} work
 * @property {View} view
 * @property {any} form the scenario as the form shows it, with edits that the server has yet to see
 * @property {any} listing the rules and files that there are to choose from
 * @property {any} draft the server's last reading of the work
 * @property {any} rules the last rules that loaded
 * @property {any} odds the best answer so far, or else the last for older work
 * @property {string} failure why the last command got no answer
 * @property {string} brokenLink what was opened in its place
 * @property {boolean} mayBeOld the work has not been seen to be up to date since it was opened
 * @property {boolean} unsaved the browser would not store the work
 * @property {{ text: string, undoes?: string }} notice
 * @property {{ take(name: string): void, platoons: boolean }} picking what to do with the unit that is being picked
 * @property {string} menuSearch
 * @property {boolean} describing the form shows each field's comment
 * @property {boolean} wantsPack its menu is open
 * @property {string} search
 * @property {boolean} allRules
 * @property {string} shownRule
 * @property {boolean} answering an answer is on its way to the referee
 * @property {string} hitGroup the like hits that the player has picked to place next
 * @property {Map<string, boolean>} opened the details that the player has opened or closed, by id
 */

/** @type {State} */
export const state = {
  work: null,
  view: blankView(),
  form: null,
  listing: { builtIn: [], files: [], keywords: [] },
  draft: { names: [] },
  rules: null,
  odds: null,
  failure: '',
  brokenLink: '',
  mayBeOld: false,
  unsaved: false,
  notice: null,
  picking: null,
  menuSearch: '',
  describing: false,
  wantsPack: false,
  search: '',
  allRules: false,
  shownRule: '',
  answering: false,
  hitGroup: '',
  opened: new Map(),
};

let draw;

export function drawWith(view) {
  draw = view;
}

export const redraw = () => draw();

/**
 * show changes what is on view, and not the work.
 * @param {Partial<State>} change
 */
export function show(change) {
  Object.assign(state, change);
  redraw();
}

let noticeTimer;

// announce says something for a while. It may offer to undo the last change to a part of the work.
export function announce(text, undoes) {
  show({ notice: { text, undoes } });
  clearTimeout(noticeTimer);
  noticeTimer = setTimeout(() => show({ notice: null }), 8000);
}

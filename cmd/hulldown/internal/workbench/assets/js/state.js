// The one state of the page. Views read it, and whatever changes it calls `redraw`.

// The work is what the player has made. It is never changed in place, so that undo can hold on to its parts.
export const blankWork = () => ({
  scenario: { path: 'fight.yaml', text: '' },
  index: 0, // which of the file's scenarios
  edits: [], // made in the form, and not yet in the scenario's text
  house: { path: 'what-if.rules', text: '', opening: '' }, // the opening is the `use` lines last made for it
  files: [], // rule files that came in a link, or of an upgrade
  vary: { first: { key: '', values: '' }, second: { key: '', values: '' } },
});

// The view is how they are looking at it. A link restores both.
export const blankView = () => ({ seed: 1, explain: false, orMore: false, fightTab: 'form', resultTab: 'odds' });

export const state = {
  work: null,
  view: blankView(),
  form: null, // the scenario as the form shows it, with edits that the server has yet to see
  listing: { builtIn: [], files: [], keywords: [] },
  draft: { names: [] }, // the server's last reading of the work
  rules: null, // the last rules that loaded
  odds: null, // the best answer so far, or else the last for older work
  failure: '', // why the last command got no answer
  brokenLink: '', // what was opened in its place
  mayBeOld: false, // the work has not been seen to be up to date since it was opened
  unsaved: false, // the browser would not store the work
  notice: null,
  picking: null, // what to do with the unit that is being picked
  menuSearch: '',
  describing: false, // the form shows each field's comment
  search: '',
  allRules: false,
  shownRule: '',
  opened: new Map(), // the details that the player has opened or closed, by id
};

let draw;

export function drawWith(view) {
  draw = view;
}

export const redraw = () => draw();

// show changes what is on view, and not the work.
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

// The one state of the page. Views read it, and whatever changes it calls `redraw`.

export const blankWork = () => ({
  scenario: { path: 'fight.yaml', text: '' },
  index: 0, // which of the file's scenarios
  house: { path: 'what-if.rules', text: '' },
  edits: [], // made in the form, and not yet in the scenario's text
  trials: 0, // more than 0 only once the player has asked to simulate this very fight
  seed: 1,
  explain: false,
  orMore: false,
  fightTab: 'form',
  resultTab: 'odds',
});

export const state = {
  work: blankWork(), // all that a link restores
  listing: { builtIn: [], files: [] },
  draft: null, // the server's last reading of the work
  form: null, // the scenario as the form shows it, with edits that the server has yet to see
  rules: null, // the last rules that loaded
  odds: null,
  run: null,
  unread: true, // the work has changed since that reading
  busy: true, // the results are of older work
  failure: '', // why the server gave no answer
  notice: '',
  addingTo: null, // the path of the list of teams for which a profile is being chosen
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

// announce says something for a few seconds.
export function announce(notice) {
  show({ notice });
  clearTimeout(noticeTimer);
  noticeTimer = setTimeout(() => show({ notice: '' }), 6000);
}

// The fight: the scenario as a form, or as YAML.

import { h } from './dom.js';
import { editor } from './editor.js';
import { put } from './edits.js';
import { alsoInYAML, attributeFields, choiceField, describer, isWanted, textField, unshownKeys } from './fields.js';
import { baseName, download, everyPath, fromScenario, isRuleFile } from './files.js';
import { newFight } from './open.js';
import { isFaulty, problemsAt, problemsView, startForm } from './problems.js';
import { chosenRules, everyTeam, idOf, listAt, platoonOf, playReads, textAt, unitOf, valueAt } from './scenario.js';
import { announce, state } from './state.js';
import { ask, currentProblems, filesOf } from './sync.js';
import { tacticsView } from './tactics.js';
import { sideView } from './teams.js';
import { button, disclosure, goTo, linkButton, option, remover, tabs, undoButtons } from './widgets.js';
import { change, look } from './work.js';

const shownKeys = ['name', 'rules', 'play', 'range', 'tactics', 'goal', 'facts', 'attackers', 'defenders'];

export function fightView() {
  const { scenario, index, edits } = state.work;
  const { fightTab } = state.view;
  const { names } = state.draft;
  return h('section', { id: 'fight', tabindex: -1, 'aria-labelledby': 'fight-title' },
    h('header', null,
      h('h2', { id: 'fight-title' }, 'Fight'),
      tabs('fight', 'Edit the fight as', { form: 'Form', yaml: 'YAML' }, fightTab, tab => look({ fightTab: tab })),
      undoButtons('fight', 'the fight'),
      linkButton('Download', save, { id: 'download-fight', 'aria-label': `Download ${baseName(scenario.path)}` })),
    names.length > 1 && h('div.field', { id: 'scenarios' },
      h('label', { for: 'scenario' }, `scenario in ${scenario.path}`),
      h('select', {
        id: 'scenario', value: String(index), disabled: edits.length > 0,
        onchange: event => reread({ index: Number(event.target.value) }),
      },
        names.map((name, i) => option(String(i), name)))),
    h('div', { id: 'fight-body', class: fightTab }, fightTab === 'yaml' ? yamlView() : formView()));
}

// save needs the server to make the form's latest edits in the text. Failing that, it writes the form's values as JSON.
async function save() {
  const { work, form } = state;
  try {
    const question = { ...filesOf(work), edits: work.edits, unchecked: true };
    const { text } = work.edits.length > 0 ? await ask('draft', question) : work.scenario;
    download(work.edits.length > 0 ? work.scenario.path.replace(/\.json$/i, '.yaml') : work.scenario.path, text);
  } catch {
    download(work.scenario.path.replace(/\.\w+$/, '-values.json'), `${JSON.stringify(form, null, 2)}\n`);
    announce('The workbench does not answer, so that file has this fight’s values as JSON, without its comments.');
  }
}

// reread takes the form away until the server has read the scenario again, since its edits would land in the wrong one.
const reread = (values, run) => change('fight', { ...values, form: null }, run);

const everyProblem = () => problemsView('fight-problems', currentProblems().filter(problem => !problem.house));

function yamlView() {
  const { scenario, edits } = state.work;
  const write = (text, run) => reread({ scenario: { ...scenario, text } }, run);
  const readonly = edits.length > 0;
  return [editor('yaml', { label: 'The scenario, as YAML', file: scenario, write, readonly }), everyProblem()];
}

function formView() {
  if (!state.form) {
    const { noForm } = state.draft;
    return [
      h('p.notice', { id: 'no-form' },
        noForm ? [noForm, ' ', linkButton('Edit the YAML', () => look({ fightTab: 'yaml' }))] : 'Reading…'),
      everyProblem(),
    ];
  }
  startForm();
  const fields = [rulesView(), state.rules && fieldsView()];
  return h('div', { id: 'form', class: state.describing && 'described' }, problemsAt([], 'owner'), fields);
}

function fieldsView() {
  const { plays = [], attributes } = state.rules;
  const reads = playReads();
  const hasComments = /(^|\s)#/.test(state.work.scenario.text);
  const rangeDoc = 'The distance between the sides, where teams have no positions and no range of their own.';
  const platoons = attributes.platoon.length > 0;
  return [
    hasStrangers() && h('p.notice', { id: 'strangers' },
      'This fight was made for other rules. ', linkButton('Start a new fight', () => newFight())),
    h('div.fields.pair', { id: 'play-and-range' },
      (plays.length !== 1 || isFaulty(['play'])) && choiceField(['play'], plays),
      isWanted(['range'], !reads || reads.range) && textField(['range'], { placeholder: '0in', doc: rangeDoc })),
    sideView('attackers', 'Attackers'),
    sideView('defenders', 'Defenders'),
    h('div', { id: 'facts' },
      attributeFields(['facts'], attributes.facts, reads?.facts), problemsAt(['facts'], 'owner')),
    tacticsView(),
    platoons && platoonsView(attributes.platoon, reads && [reads.attackers.platoon, reads.defenders.platoon].flat()),
    textField(['name'], { label: 'name of this fight' }),
    describer([]),
    alsoInYAML([
      ...unshownKeys([], platoons ? [...shownKeys, 'platoons'] : shownKeys),
      ...unshownKeys(['facts'], attributes.facts.map(fact => fact.name)),
      ...(hasComments ? ['comments'] : []),
    ]),
  ];
}

// hasStrangers reports whether the teams are all from another game, as they are just after its rules were chosen.
function hasStrangers() {
  const isStranger = team => isFaulty(team) && !unitOf(team);
  const teams = everyTeam();
  if (!state.draft.rules || teams.length === 0) return false;
  return (isFaulty(['play']) || teams.every(team => textAt([...team, 'profile']))) && teams.every(isStranger);
}

function rulesView() {
  const files = everyPath().filter(isRuleFile).map(path => ({ name: fromScenario(path) }));
  const offered = [...state.listing.builtIn, ...files].map(one => ({ ...one, text: one.name }));
  const chosen = chosenRules();
  const unused = offered.find(one => !chosen.includes(one.name) && one.name.includes('/'));
  const paths = Array.isArray(valueAt(['rules'])) ? listAt(['rules']).map((_, i) => ['rules', i]) : [['rules']];
  const add = () => {
    put(['rules'], [...chosen, unused.name]);
    goTo(idOf(['rules', chosen.length]));
  };
  const drop = i => {
    const rest = chosen.toSpliced(i, 1);
    put(['rules'], rest.length === 1 ? rest[0] : rest);
    goTo('rules-add');
  };
  return h('div', { id: 'chosen-rules' },
    paths.map((path, i) => h('div.head', null,
      choiceField(path, offered, { label: i === 0 ? 'rules' : 'with' }),
      i > 0
        ? remover(`Remove ${textAt(path)}`, () => drop(i))
        : unused && button('+ Add more rules', add, { id: 'rules-add', class: 'link' }))));
}

// platoonsView names the platoons as scenarios do.
// A team that names none is in its side's, or in that of the passengers.
function platoonsView(attributes, reads) {
  const usual = team => (team.length > 2 && team[0] === 'defenders' ? 'passengers' : team[0]);
  const inUse = everyTeam().filter(team => !platoonOf(team)).map(team => textAt([...team, 'platoon']) || usual(team));
  const names = [...new Map([...inUse, ...unshownKeys(['platoons'], [])].map(name => [idOf([name]), name])).values()];
  const platoonView = name => h('div.platoon',
    { id: `${idOf(['platoons', name])}:group`, role: 'group', 'aria-label': name },
    h('h4', null, name),
    attributeFields(['platoons', name], attributes, reads),
    alsoInYAML(unshownKeys(['platoons', name], attributes.map(attribute => attribute.name))));
  const hasFaultyField = names.some(name => attributes.some(attribute => isFaulty(['platoons', name, attribute.name])));
  return [
    names.length > 0 && disclosure('platoons', 'Platoons', () => names.map(platoonView), hasFaultyField),
    problemsAt(['platoons'], 'owner'),
  ];
}

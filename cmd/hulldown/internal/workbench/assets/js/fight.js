// The fight: the scenario as a form, or as YAML.

import { h } from './dom.js';
import { editor } from './editor.js';
import { alsoInYAML, attributeFields, choiceField, describer, textField, unshownKeys } from './fields.js';
import { problemsView } from './problems.js';
import { chosenRules, idOf, listAt, named, put, textAt, valueAt } from './scenario.js';
import { state } from './state.js';
import { changeWork } from './sync.js';
import { everyTeam, profilesView, sideView } from './teams.js';
import { startAfresh } from './toolbar.js';
import { baseName, button, disclosure, download, goTo, isRuleFile, option, tabs, words } from './widgets.js';

const shownKeys = ['name', 'rules', 'play', 'range', 'facts', 'attackers', 'defenders'];

export function fightView() {
  const { scenario, fightTab, index, edits } = state.work;
  const { names, problems = [] } = state.draft;
  return h('section', { id: 'fight', tabindex: -1, 'aria-labelledby': 'fight-title' },
    h('header', null,
      h('h2', { id: 'fight-title' }, 'Fight'),
      tabs('fight', 'Edit the fight as', { form: 'Form', yaml: 'YAML' }, fightTab, tab => changeWork({ fightTab: tab })),
      button('Download', () => download(scenario.path, state.work.scenario.text),
        { id: 'download-fight', class: 'link', disabled: edits.length > 0, 'aria-label': `Download ${baseName(scenario.path)}` })),
    names.length > 1 && h('div.field', { id: 'scenarios' },
      h('label', { for: 'scenario' }, `scenario in ${scenario.path}`),
      h('select', { id: 'scenario', value: String(index), disabled: edits.length > 0, onchange: event => reread({ index: Number(event.target.value) }) },
        names.map((name, i) => option(String(i), name)))),
    h('div', { id: 'fight-body' }, fightTab === 'yaml' ? yamlView() : formView()),
    problemsView('fight-problems', problems.filter(problem => !problem.house)));
}

// reread takes the form away until the server has read the scenario again, since its edits would land in the wrong one.
function reread(change) {
  state.form = null;
  changeWork(change);
}

function yamlView() {
  const { scenario, edits } = state.work;
  const write = text => reread({ scenario: { ...scenario, text } });
  return editor('yaml', { label: 'The scenario, as YAML', file: scenario, write, readonly: edits.length > 0 });
}

function formView() {
  if (!state.form) {
    const { noForm } = state.draft;
    return h('p.notice', { id: 'no-form' }, noForm ? [noForm, ' ', button('Edit the YAML', () => changeWork({ fightTab: 'yaml' }), { class: 'link' })] : 'Reading…');
  }
  if (!state.rules) return h('div', { id: 'form' }, rulesView());
  const { plays = [], attributes } = state.rules;
  const hasComments = /(^|\s)#/.test(state.work.scenario.text);
  const platoons = attributes.platoon.length > 0;
  return h('div', { id: 'form', class: state.describing && 'described' },
    rulesView(),
    hasStrangers() && h('p.notice', { id: 'strangers' }, 'These rules have none of this fight’s units. ', button('Start a new fight', startAfresh, { class: 'link' })),
    h('div.fields.pair', null,
      choiceField(['play'], 'kind of attack', plays, { blank: plays.length === 1 ? `(${words(plays[0].name)})` : null }),
      textField(['range'], 'range', { placeholder: '0in', doc: 'The distance between the sides, where teams have no positions.' })),
    attributeFields(['facts'], attributes.facts),
    describer([]),
    sideView('attackers', 'Attackers'),
    sideView('defenders', 'Defenders'),
    profilesView(),
    platoons && platoonsView(attributes.platoon),
    textField(['name'], 'name of this fight'),
    alsoInYAML([
      ...unshownKeys([], platoons ? [...shownKeys, 'platoons'] : shownKeys),
      ...unshownKeys(['facts'], attributes.facts.map(fact => fact.name)),
      ...(hasComments ? ['comments'] : []),
    ]));
}

// hasStrangers reports whether the units are all from another game, as they are just after its rules were chosen.
function hasStrangers() {
  const profiles = everyTeam().map(team => textAt([...team, 'profile'])).filter(Boolean);
  return state.draft.rules && profiles.length > 0 && !profiles.some(profile => named(state.rules.profiles, profile));
}

// A scenario names a rule file by its path from the scenario's own folder.
function fromScenario(path) {
  const [from, to] = [state.work.scenario.path.split('/').slice(0, -1), path.split('/')];
  while (from.length > 0 && from[0] === to[0]) [from, to].forEach(steps => steps.shift());
  return '../'.repeat(from.length) + to.join('/');
}

function rulesView() {
  const { builtIn, files } = state.listing;
  const terms = [...builtIn, ...files.filter(isRuleFile).map(path => ({ name: fromScenario(path) }))].map(term => ({ ...term, text: term.name }));
  const chosen = chosenRules();
  const unused = terms.find(term => !chosen.includes(term.name) && term.name.includes('/'));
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
      choiceField(path, i === 0 ? 'rules' : 'with', terms),
      i > 0 && button('×', () => drop(i), { class: 'remove', 'aria-label': `Remove ${textAt(path)}` }))),
    unused && button('+ Add more rules', add, { id: 'rules-add', class: 'link' }));
}

// platoonsView names the platoons as scenarios do: a team that names none is in its side's, or in that of the passengers.
function platoonsView(attributes) {
  const usual = team => (team.length > 2 && team[0] === 'defenders' ? 'passengers' : team[0]);
  const inUse = everyTeam().map(team => textAt([...team, 'platoon']) || usual(team));
  const names = new Map([...inUse, ...unshownKeys(['platoons'], [])].map(name => [idOf([name]), name]));
  return disclosure('platoons', 'Platoons', [...names.values()].map(name =>
    h('div.platoon', { role: 'group', 'aria-label': name },
      h('h4', null, name),
      attributeFields(['platoons', name], attributes),
      alsoInYAML(unshownKeys(['platoons', name], attributes.map(attribute => attribute.name))))));
}

// Finds the blocks that some words are about.

// plain makes British and American spellings alike, and puts one underscore between words.
const plain = text => text.toLowerCase().replace(/[^\p{L}\d+]+/gu, '_')
  .replaceAll('our', 'or').replaceAll('z', 's').replaceAll('ence', 'ense').replaceAll('ll', 'l');

// A word is cut to its stem, so that "moves" and "moved" find each other.
const stemsOf = text =>
  text.split(/[\s,.;:()]+/).filter(Boolean).map(word => plain(word).replace(/(?<=.{3})(ed|ing|e?s)$/, ''));

// Rules seldom name a unit. So the name of one also stands for the words that describe it,
// as "truck" does for "unarmoured".
function describing(stems, profiles) {
  const units = profiles.filter(({ name }) => stemsOf(name.replaceAll('_', ' ')).some(part => stems.includes(part)));
  const described = units.flatMap(({ doc, settings }) => stemsOf([doc, ...Object.values(settings)].join(' ')));
  return [...new Set(described)].filter(stem => /^\p{L}{4}/u.test(stem) && !stems.includes(stem));
}

// relevanceTo gives a function that scores a block: a word counts double in its name, and a unit's description half.
export function relevanceTo(query, profiles = []) {
  const stems = stemsOf(query);
  const related = describing(stems, profiles);
  return block => {
    const name = plain(` ${block.name}`);
    const text = plain(['', block.doc, ...(block.lines ?? []).flatMap(line => [line.text, line.doc])].join(' '));
    const worth = stem => (name.includes(`_${stem}`) ? 2 : Number(text.includes(`_${stem}`)));
    const score = wanted => wanted.reduce((sum, stem) => sum + worth(stem), 0);
    return score(stems) + Math.min(score(related), 3) / 2;
  };
}

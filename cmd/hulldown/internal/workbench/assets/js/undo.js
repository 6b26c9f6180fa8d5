// Undo and redo for one part of the work. A trail is never changed in place, so that two pieces of work can share one.

const mostSteps = 500;

export const blankTrail = { past: [], future: [], run: null };

// remember notes what the part was before a change. Changes of one run, such as the letters of a word, are one step.
export function remember(trail, before, run) {
  const continues = run && run === trail.run;
  return { past: continues ? trail.past : [...trail.past.slice(1 - mostSteps), before], future: [], run };
}

// step goes to the 'past' or the 'future'. It gives the part as it was there, and the trail from there.
export function step(trail, towards, now) {
  const behind = towards === 'past' ? 'future' : 'past';
  const onwards = { [towards]: trail[towards].slice(0, -1), [behind]: [...trail[behind], now], run: null };
  return [trail[towards].at(-1), onwards];
}

export const isTyping = inputType =>
  ['insertText', 'insertCompositionText', 'deleteContentBackward'].includes(inputType);

// runOf names the run of an input event. Typing or deleting at one spot leaves the text on one side of the caret alone.
export function runOf({ target, inputType }) {
  if (inputType === 'deleteContentForward') return `${target.id} ${inputType} ${target.selectionStart}`;
  return isTyping(inputType) ? `${target.id} ${inputType} ${target.value.length - target.selectionEnd}` : null;
}

// What both views need to sort the files and text that are given outside a box.
import { signal } from '@preact/signals';
import { list, nameOf, reasonOf } from './format.js';

/** Sorts what is given in the order that it came. No outcome may be shown while any is `pending`. */
export function createQueue(refuse: Box['refuse']) {
  const pending = signal(0);
  let last = Promise.resolve();

  function add(task: () => Promise<void>): void {
    pending.value++;
    last = last
      .then(task)
      .catch((error: unknown) => refuse(reasonOf(error)))
      .then(() => {
        pending.value--;
      });
  }

  return { pending, add };
}

export interface Box {
  give(source: File | string): unknown;
  refuse(reason: string): void;
}

const NAMES_SHOWN = 3;

export function namesOf(files: File[]): string {
  const names = files.slice(0, NAMES_SHOWN).map(nameOf);
  const others = files.length - names.length;
  return list(others > 0 ? [...names, `${others} more`] : names);
}

/** For a file that was put in the Message box, but looks as if it belongs elsewhere. */
export const misplaced = (file: File, what: string, advice: string): string =>
  `${nameOf(file)} looks like ${what}, but is in the Message box. ${advice}`;

/** Puts the one file that fits a box into it. Of several, none is taken. */
export function fill(box: Box, noun: string, files: File[]): unknown {
  const [first, second] = files;
  if (!second) return first && box.give(first);
  return box.refuse(`${namesOf(files)} each look like the ${noun}. Give one, in its own box.`);
}

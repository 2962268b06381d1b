import { computed, signal } from '@preact/signals';

/** What a box held before. Going back puts the present at the far end, so nothing is ever lost. */
export function createHistory<T>() {
  const earlier = signal<T[]>([]);

  function add(replaced: T): void {
    earlier.value = [replaced, ...earlier.value];
  }

  /** Gives the latest entry in exchange for `present`, if there is one worth keeping. */
  function back(present: T | undefined): T | undefined {
    const [previous, ...rest] = earlier.value;
    earlier.value = present === undefined ? rest : [...rest, present];
    return previous;
  }

  return { any: computed(() => earlier.value.length > 0), add, back };
}

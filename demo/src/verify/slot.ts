// One input that is typed or comes from a file. What is refused leaves the box as it was.
import { batch, computed, signal } from '@preact/signals';
import { nameOf, reasonOf } from '../lib/format.js';
import { createHistory } from '../lib/history.js';

interface Entry<Part> {
  text: string;
  fileName?: string | undefined;
  part?: Part;
  /** Why the text in the box can't be used. */
  fault?: string;
}

export function createSlot<Part extends { text: string }>(
  noun: string,
  read: (source: File | string) => Promise<Part>,
) {
  const entry = signal<Entry<Part>>({ text: '' });
  /** Why the last thing given was not taken. Until that is settled, the old one is not used. */
  const refusal = signal<string | undefined>(undefined);
  const history = createHistory<Entry<Part>>();
  let changes = 0;

  const present = () => (entry.value.text.trim() ? entry.value : undefined);

  function show(next: Entry<Part> = { text: '' }): void {
    changes++;
    batch(() => {
      entry.value = next;
      refusal.value = undefined;
    });
  }

  const readOrExplain = (source: File | string): Promise<Part | string> =>
    read(source).catch(
      (error: unknown) => `Could not use ${nameOf(source)} as the ${noun}. ${reasonOf(error)}`,
    );

  async function type(text: string): Promise<void> {
    const typed = { text };
    show(typed);
    if (!present()) return;
    const outcome = await readOrExplain(text);
    if (entry.value !== typed) return;
    entry.value = typeof outcome === 'string' ? { text, fault: outcome } : { text, part: outcome };
  }

  /** For what comes from outside the text box. No verdict may be shown until it resolves. */
  async function give(source: File | string): Promise<void> {
    const before = changes;
    const outcome = await readOrExplain(source);
    if (changes !== before) return;
    if (typeof outcome === 'string') return refuse(outcome);
    const old = present();
    if (old && old.part?.text !== outcome.text) history.add(old);
    const fileName = typeof source === 'string' ? undefined : source.name;
    show({ text: outcome.text, fileName, part: outcome });
  }

  function refuse(reason: string | undefined): void {
    refusal.value = reason;
  }

  return {
    entry,
    part: computed(() => entry.value.part),
    problem: computed(() => refusal.value ?? entry.value.fault),
    canKeep: computed(() => Boolean(refusal.value && present())),
    hasPrevious: history.any,
    type,
    give,
    refuse,
    keep: () => refuse(undefined),
    goBack: () => show(history.back(present())),
  };
}

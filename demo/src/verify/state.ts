// The three inputs and their verdict. Any change to an input takes the verdict away at once.
import { computed, effect, signal } from '@preact/signals';
import { createQueue } from '../lib/intake.js';
import { createJob } from '../lib/job.js';
import { createMessage } from '../lib/message.js';
import { judge, type Verdict } from './judge.js';
import { readPublicKey, readSignature } from './read.js';
import { createSlot } from './slot.js';
import type { Role } from './sort.js';

/** How long the inputs must rest before they are checked unasked. */
const PAUSE_MS = 400;

export const key = createSlot('public key', readPublicKey);
export const signature = createSlot('signature', readSignature);
export const message = createMessage('');
/** Files to check against a manifest. They count only while it is the message. */
export const attached = signal<{ manifest: Blob; files: File[] } | undefined>(undefined);
export const releaseFiles = computed(() =>
  attached.value?.manifest === message.content.value ? attached.value.files : [],
);
export const sorting = createQueue(message.refuse);
export const checking = createJob<Verdict>();
export const secondPass = signal(false);

/** Why some input was not taken. Empty if all were. */
export const refusals = computed(() =>
  [key, message, signature].flatMap(({ problem }) => problem.value ?? []).join(' '),
);
export const ready = computed(
  () =>
    Boolean(key.part.value && signature.part.value) && !refusals.value && !sorting.pending.value,
);
export const hasMessage = computed(() => Boolean(message.file.value ?? message.text.value));

let timer: ReturnType<typeof setTimeout> | undefined;

/** Checks what is entered, with one bit of `flipping` flipped if that is given. */
export function check(flipping?: Role): void {
  const [from, claim, content] = [key.part.value, signature.part.value, message.content.value];
  if (!from || !claim || !ready.value) return;
  const [context, files] = [message.context.value, releaseFiles.value];
  const size = (files.length > 0 ? files : [content]).reduce((sum, file) => sum + file.size, 0);
  clearTimeout(timer);
  secondPass.value = false;
  checking.start(size, (options) =>
    judge(
      { key: from, signature: claim, message: content, context, files, flipping },
      {
        ...options,
        onSecondPass() {
          if (!options.signal?.aborted) secondPass.value = true;
        },
      },
    ),
  );
}

effect(() => {
  // Reading a signal is what makes this run again when it changes.
  for (const input of [message.content, message.context, releaseFiles, key.part, signature.part])
    input.value;
  const conditions = [ready.value, hasMessage.value];
  clearTimeout(timer);
  checking.reset();
  if (conditions.every(Boolean)) timer = setTimeout(() => check(), PAUSE_MS);
});

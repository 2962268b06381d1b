import { useRef } from 'preact/hooks';
import { cancelling } from '../components/cancel.js';
import { Mark, type MarkKind } from '../components/mark.js';
import { PassingButton } from '../components/passing-button.js';
import { Note } from '../components/problem.js';
import { Progress } from '../components/progress.js';
import { useReveal } from '../components/reveal.js';
import { count, list } from '../lib/format.js';
import type { Flip } from './flip.js';
import { ReleaseDetails } from './release-details.js';
import {
  attached,
  check,
  checking,
  hasMessage,
  key,
  message,
  ready,
  refusals,
  releaseFiles,
  secondPass,
  signature,
} from './state.js';

const ROLES = ['message', 'signature', 'key'] as const;

const CERTIFIED =
  'The key comes from a certificate, which was not checked: not its issuer, its dates or its purpose.';

function waitingFor(): string {
  const missing = [
    ...(key.part.value ? [] : ['a public key']),
    ...(hasMessage.value ? [] : ['a message']),
    ...(signature.part.value ? [] : ['a signature']),
  ];
  if (missing.length === 0) return 'About to check what is in the three boxes.';
  const hint = ready.value ? ' If the message is empty, press Verify.' : '';
  return `Waiting for ${list(missing)}.${hint}`;
}

const OUTCOMES = {
  valid: { kind: 'yes', title: 'Valid signature' },
  old: { kind: 'old', title: 'Valid in the old form only' },
  release: { kind: 'yes', title: 'Valid release' },
  unchecked: { kind: 'alert', title: 'Signed, but files are unchecked' },
  invalid: { kind: 'no', title: 'Not valid' },
} as const;

function describe(): { kind: MarkKind; title: string; text: string } {
  if (refusals.value) return { kind: 'alert', title: 'Could not check', text: refusals.value };
  const state = checking.state.value;
  switch (state.is) {
    case 'done':
      return { ...OUTCOMES[state.result.outcome], text: state.result.explanation };
    case 'failed':
      return { kind: 'alert', title: 'Could not check', text: state.reason };
    case 'running':
      return {
        kind: 'wait',
        title: 'Checking…',
        text: secondPass.value
          ? 'Not valid in today’s form. Trying the old one.'
          : `Reading the ${releaseFiles.value.length > 0 ? 'files' : 'message'}.`,
      };
    case 'cancelled':
      return { kind: 'wait', title: 'Cancelled', text: 'Nothing was checked.' };
    case 'idle':
      return { kind: 'wait', title: 'No verdict yet', text: waitingFor() };
  }
}

const Byte = ({ value, changed }: { value: number; changed: number }) => (
  <code>
    {[128, 64, 32, 16, 8, 4, 2, 1].map((bit) => {
      const digit = value & bit ? '1' : '0';
      return bit === changed ? <mark key={bit}>{digit}</mark> : digit;
    })}
  </code>
);

const Flipped = ({ flip: { role, offset, before, after } }: { flip: Flip }) => (
  <p class="flipped">
    In a copy of the {role}, byte {count(offset + 1)} went from{' '}
    <Byte value={before} changed={before ^ after} /> to{' '}
    <Byte value={after} changed={before ^ after} />.
  </p>
);

function detach(): void {
  attached.value = undefined;
}

export function VerdictPanel() {
  const state = checking.state.value;
  const { kind, title, text } = describe();
  const { flip, manifest } = state.is === 'done' ? state.result : {};
  const hasFiles = releaseFiles.value.length > 0;
  const reading = state.is === 'running' && (hasFiles || message.file.value !== undefined);
  const note = message.note.value;
  const panel = useRef<HTMLElement>(null);
  useReveal(panel, state.is === 'idle' ? refusals.value || note : state);
  return (
    <section ref={panel} aria-label="Verdict" tabIndex={-1} class={`verdict ${kind}`}>
      <div class="outcome">
        <Mark kind={kind} />
        <div role="status">
          <h2>{title}</h2>
          <p>{text}</p>
          {flip && <Flipped flip={flip} />}
        </div>
        <button
          type="button"
          class="primary"
          disabled={!ready.value}
          onClick={reading ? cancelling(checking.cancel) : () => check()}
        >
          {reading ? 'Cancel' : flip ? 'Undo the flip' : 'Verify'}
        </button>
      </div>
      {reading && <Progress percent={checking.percent} />}
      {manifest && <ReleaseDetails {...manifest} />}
      {hasFiles && (
        <div class="row">
          <PassingButton onPress={detach}>Remove the release’s files</PassingButton>
        </div>
      )}
      <Note text={note} />
      <Note text={key.part.value?.certified ? CERTIFIED : undefined} />
      <div class="row flips">
        <span aria-hidden="true">Flip one bit of the</span>
        {ROLES.map((role) => (
          <button
            key={role}
            type="button"
            disabled={!ready.value || (role === 'message' && message.content.value.size === 0)}
            onClick={() => check(role)}
          >
            <span class="unseen">Flip one bit of the </span>
            {role}
          </button>
        ))}
      </div>
    </section>
  );
}

// The forms that a key may need on its way in: one to paste it, and one for its passphrase.
import { signal } from '@preact/signals';
import { useEffect, useRef } from 'preact/hooks';
import { restOnCard } from '../components/passing-button.js';
import { TextBox } from '../components/text-box.js';
import { nameOf } from '../lib/format.js';
import { importSecretKey, keepKey, lockedKey, passphrase } from './keys.js';

// These outlive the forms, so that a visit to another view loses nothing.
export const pasting = signal(false);
const draft = signal('');

/** Runs a form's action. If that closes the form, the keyboard rests on the card. */
const closing = (action: () => Promise<boolean>) => async (event: Event) => {
  event.preventDefault();
  const card = (event.currentTarget as HTMLElement).closest('section');
  if (await action()) restOnCard(card);
};

async function submit(source: File | string, secret?: string): Promise<boolean> {
  const taken = await importSecretKey(source, secret);
  if (source !== draft.value) return taken;
  if (taken || lockedKey.value === source) pasting.value = false;
  if (taken) draft.value = '';
  return taken;
}

export function PasteForm() {
  return (
    <form onSubmit={closing(() => submit(draft.value))}>
      <TextBox
        code
        name="secret-key"
        label="Secret key as PEM or JWK"
        value={draft.value}
        placeholder="-----BEGIN PRIVATE KEY-----"
        onText={(typed) => {
          draft.value = typed;
        }}
      />
      <button type="submit" class="primary" disabled={!draft.value.trim()}>
        Use this key
      </button>
    </form>
  );
}

export function PassphraseForm({ source }: { source: File | string }) {
  const input = useRef<HTMLInputElement>(null);
  useEffect(() => input.current?.focus(), [source]);
  async function giveUp(): Promise<boolean> {
    keepKey();
    return true;
  }
  return (
    <form onSubmit={closing(() => submit(source, passphrase.value))}>
      <label>
        The passphrase for {nameOf(source)}:
        <input
          ref={input}
          type="password"
          name="passphrase"
          autocomplete="off"
          required
          value={passphrase.value}
          onInput={({ currentTarget }) => {
            passphrase.value = currentTarget.value;
          }}
        />
      </label>
      <div class="row">
        <button type="submit" class="primary">
          Unlock
        </button>
        <button type="button" onClick={closing(giveUp)}>
          Keep the current key
        </button>
      </div>
    </form>
  );
}

import { DropZone, FileButton } from '../components/files.js';
import { Problem } from '../components/problem.js';
import { SetPicker } from '../components/set-picker.js';
import { bytes } from '../lib/format.js';
import { exportKey } from '../lib/key-writer.js';
import { takeKeyFiles } from './intake.js';
import { PassphraseForm, PasteForm, pasting } from './key-import.js';
import * as keys from './keys.js';
import { SaveRow } from './save.js';

function togglePasting(): void {
  pasting.value = !pasting.value;
}

export function KeyCard() {
  const key = keys.currentKey.value;
  const { lengths } = keys.chosenScheme.value;
  const { set, hybrid } = keys.choice.value;
  return (
    <DropZone label="Key" class="card key" onFiles={takeKeyFiles}>
      <div class="heading">
        <h2>Key</h2>
        <div class="row">
          <SetPicker chosen={set.name} onChoose={(chosen) => keys.choose({ set: chosen })} />
          <label class="check" title="A forger must break both qTESLA and Ed25519">
            <input
              type="checkbox"
              name="hybrid"
              checked={hybrid}
              onChange={({ currentTarget }) => keys.choose({ hybrid: currentTarget.checked })}
            />
            Hybrid with Ed25519
          </label>
        </div>
      </div>
      <div>
        <p class="fingerprint">
          <span class="unseen">Fingerprint: </span>
          <code>{key?.fingerprint ?? 'SHA256:…'}</code>
        </p>
        <p class="quiet">
          {key?.origin ?? 'No key yet'}. It is gone when you close or reload the page.
        </p>
      </div>
      <div class="row">
        <button type="button" onClick={keys.generateKey}>
          Generate a new key
        </button>
        <FileButton name="key-file" onFiles={takeKeyFiles}>
          Import a key file
        </FileButton>
        <button type="button" aria-expanded={pasting.value} onClick={togglePasting}>
          Paste a key
        </button>
        {keys.previousKey.value && (
          <button type="button" onClick={keys.goBack}>
            Previous key
          </button>
        )}
      </div>
      {pasting.value && <PasteForm />}
      {keys.lockedKey.value && <PassphraseForm source={keys.lockedKey.value} />}
      <Problem text={keys.keyProblem.value} quiet />
      <div>
        <SaveRow
          noun="Public key"
          detail={bytes(lengths.publicKey)}
          fileName="demo.pub"
          content={key && (() => exportKey(key.signer.publicKey, 'pem'))}
        />
        <SaveRow
          noun="Secret key"
          detail={`${bytes(lengths.secretKey)}, unencrypted`}
          fileName="demo.key"
          content={key && (() => exportKey(key.secretKey, 'pem'))}
        />
      </div>
    </DropZone>
  );
}

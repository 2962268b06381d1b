import { FileName } from '../components/file-name.js';
import { DropZone, FileButton, useStrayInput } from '../components/files.js';
import { MessageBox } from '../components/message-box.js';
import { PassingButton } from '../components/passing-button.js';
import { Problem } from '../components/problem.js';
import { TextBox } from '../components/text-box.js';
import { signing } from '../sign/signing.js';
import { takeFiles, takeFromSignView, takeInto, takeMessageFiles, takeText } from './intake.js';
import { key, message, signature } from './state.js';
import { VerdictPanel } from './verdict.js';

function SlotCard(props: {
  slot: typeof key | typeof signature;
  name: string;
  title: string;
  placeholder: string;
}) {
  const { slot, name, title } = props;
  const { part, text, fileName } = slot.entry.value;
  const noun = title.toLowerCase();
  const onFiles = takeInto(slot);
  return (
    <DropZone label={title} class="card" onFiles={onFiles}>
      <div class="heading">
        <h2>{title}</h2>
        <span class="quiet">{part?.scheme?.name}</span>
      </div>
      {fileName && (
        <p class="source">
          <FileName name={fileName} />
        </p>
      )}
      <TextBox
        code
        name={name}
        label={`${title} as text`}
        value={text}
        placeholder={props.placeholder}
        onText={slot.type}
      />
      <div class="row">
        <FileButton name={`${name}-file`} onFiles={onFiles}>
          Choose a {noun}
        </FileButton>
        {slot.canKeep.value && <PassingButton onPress={slot.keep}>Keep this {noun}</PassingButton>}
        {slot.hasPrevious.value && (
          <button type="button" onClick={slot.goBack}>
            Previous {noun}
          </button>
        )}
      </div>
      {part && <code class="quiet summary">{part.summary}</code>}
      <Problem text={slot.problem.value} quiet />
    </DropZone>
  );
}

const WHY_NONE_FROM_SIGN = {
  idle: 'it is waiting for a key or a message',
  running: 'it is still signing',
  cancelled: 'signing was cancelled',
  failed: 'signing failed',
  done: undefined,
};

export function View() {
  useStrayInput(takeFiles, takeText);
  const whyNone = WHY_NONE_FROM_SIGN[signing.state.value.is];
  return (
    <div class="view">
      <div class="intro">
        <h1>
          Check a signature, <em>then break it</em>
        </h1>
        <p>
          Drop or paste a public key, a message and a signature, in any order or all at once. The
          message may be a release’s manifest.
        </p>
        <div class="row">
          <button
            type="button"
            class="primary"
            disabled={whyNone !== undefined}
            onClick={takeFromSignView}
          >
            Use the one from Sign
          </button>
          <FileButton name="all-files" multiple onFiles={takeFiles}>
            Choose files
          </FileButton>
        </div>
        {whyNone && (
          <span class="quiet">
            <a href="#sign">Sign</a> has no signature to use: {whyNone}.
          </span>
        )}
      </div>
      <VerdictPanel />
      <div class="slots">
        <SlotCard
          slot={key}
          name="key"
          title="Public key"
          placeholder="Paste PEM or JWK, or drop a .pub file"
        />
        <DropZone label="Message" class="card" onFiles={takeMessageFiles}>
          <MessageBox message={message} onFiles={takeMessageFiles} />
        </DropZone>
        <SlotCard
          slot={signature}
          name="signature"
          title="Signature"
          placeholder="Paste base64 or hex, or drop a .sig file"
        />
      </div>
    </div>
  );
}

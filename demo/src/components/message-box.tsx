import type { ComponentChildren } from 'preact';
import { bytes } from '../lib/format.js';
import type { MessageState } from '../lib/message.js';
import { FileName } from './file-name.js';
import { FileButton, type Files } from './files.js';
import { PassingButton } from './passing-button.js';
import { Problem } from './problem.js';
import { TextBox } from './text-box.js';

interface Props {
  message: MessageState;
  onFiles(files: Files): void;
  /** More buttons. */
  children?: ComponentChildren;
}

export function MessageBox({ message, onFiles, children }: Props) {
  const { text, file, content, context, problem } = message;
  return (
    <>
      <div class="heading">
        <h2>Message</h2>
        <span class="quiet">{bytes(content.value.size)}</span>
      </div>
      {file.value ? (
        <p class="file">
          <FileName name={file.value.name} />
        </p>
      ) : (
        <TextBox
          name="message"
          label="Message text"
          value={text.value}
          placeholder="Type a message, or drop a file of any size"
          onText={message.type}
        />
      )}
      <div class="row">
        <FileButton name="message-file" onFiles={onFiles}>
          Choose a file
        </FileButton>
        {file.value && (
          <PassingButton onPress={() => message.type(text.value)}>Remove file</PassingButton>
        )}
        {problem.value && <PassingButton onPress={message.keep}>Keep this message</PassingButton>}
        {message.hasPrevious.value && (
          <button type="button" onClick={message.goBack}>
            Previous message
          </button>
        )}
        {children}
      </div>
      <label class="context">
        Context
        <input
          type="text"
          name="context"
          value={context.value}
          placeholder="Optional: what it is for"
          autocomplete="off"
          autocapitalize="off"
          spellcheck={false}
          onInput={({ currentTarget }) => {
            context.value = currentTarget.value;
          }}
        />
      </label>
      <Problem text={problem.value} quiet />
    </>
  );
}

import { DropZone, useStrayInput } from '../components/files.js';
import { MessageBox } from '../components/message-box.js';
import { takeFiles, takeMessageFiles, takeText } from './intake.js';
import { KeyCard } from './key-card.js';
import { download } from './save.js';
import { SignatureCard, TEXT_FILE_NAME } from './signature-card.js';
import { message } from './signing.js';

export function SignView() {
  useStrayInput(takeFiles, takeText);
  return (
    <div class="view">
      <div class="intro">
        <h1>
          A post-quantum signature, <em>made as you type</em>
        </h1>
        <p>
          Change the message or drop in a file. Then <a href="#verify">try to break it</a>, or{' '}
          <a href="#how">see how it works</a>.
        </p>
      </div>
      <div class="bench">
        <DropZone label="Message" class="card message" onFiles={takeMessageFiles}>
          <MessageBox message={message} onFiles={takeMessageFiles}>
            {!message.file.value && (
              <button type="button" onClick={() => download(message.content.value, TEXT_FILE_NAME)}>
                Download message
              </button>
            )}
          </MessageBox>
        </DropZone>
        <SignatureCard />
        <KeyCard />
      </div>
      <p class="quiet terminal">
        What you download also works in a terminal:{' '}
        <code>
          qtesla verify --pub demo.pub {message.context.value && '--context CONTEXT '}
          {message.file.value ? 'FILE' : TEXT_FILE_NAME}
        </code>
      </p>
    </div>
  );
}

// The two ways in for a file: a button, and a place to drop or paste it.
import { useSignal } from '@preact/signals';
import type { ComponentChildren } from 'preact';
import { useLayoutEffect, useRef } from 'preact/hooks';
import { fieldInUse } from './reveal.js';

export type Files = [File, ...File[]];

interface Receiver {
  onFiles(files: Files): void;
  children: ComponentChildren;
}

function deliver(list: FileList | null | undefined, onFiles: Receiver['onFiles']): boolean {
  const [first, ...others] = list ?? [];
  if (!first) return false;
  // A field that kept the keyboard would keep the outcome from scrolling into view.
  fieldInUse()?.blur();
  onFiles([first, ...others]);
  return true;
}

export function FileButton(props: Receiver & { name: string; multiple?: boolean }) {
  const input = useRef<HTMLInputElement>(null);
  return (
    <>
      <button type="button" onClick={() => input.current?.click()}>
        {props.children}
      </button>
      <input
        ref={input}
        type="file"
        name={props.name}
        multiple={props.multiple}
        hidden
        onChange={({ currentTarget }) => {
          deliver(currentTarget.files, props.onFiles);
          // Or choosing the same file again would fire no event.
          currentTarget.value = '';
        }}
      />
    </>
  );
}

/** Office programs add a picture of the text that is copied. File managers add a file's name. */
function isMeantAsText(data: DataTransfer): boolean {
  const text = data.getData('text/plain');
  const isPictureOfText = ({ type, name }: File): boolean =>
    type.startsWith('image/') && ![name, encodeURIComponent(name)].some((n) => text.includes(n));
  return text.trim() !== '' && [...data.files].every(isPictureOfText);
}

/** Dragged or pasted text is left alone. */
function takeFrom(event: DragEvent | ClipboardEvent, onFiles: Receiver['onFiles']): void {
  const dropped = 'dataTransfer' in event;
  const data = dropped ? event.dataTransfer : event.clipboardData;
  if (!data || (!dropped && isMeantAsText(data)) || !deliver(data.files, onFiles)) return;
  event.preventDefault();
  event.stopPropagation();
}

/** Takes the files that land outside a DropZone, and the text that is pasted outside a field. */
export function useStrayInput(onFiles: Receiver['onFiles'], onText: (text: string) => void): void {
  useLayoutEffect(() => {
    function paste(event: ClipboardEvent): void {
      const data = event.clipboardData;
      if (!data || !isMeantAsText(data)) takeFrom(event, onFiles);
      // With LF line ends, as a text box would have it.
      else if (!fieldInUse()) onText(data.getData('text/plain').replace(/\r\n?/g, '\n'));
    }
    const listening = new AbortController();
    const options = { signal: listening.signal };
    document.addEventListener('drop', (event) => takeFrom(event, onFiles), options);
    document.addEventListener('paste', paste, options);
    return () => listening.abort();
  }, [onFiles, onText]);
}

export function DropZone(props: Receiver & { label: string; class: string }) {
  const over = useSignal(false);
  function receive(event: DragEvent | ClipboardEvent): void {
    over.value = false;
    takeFrom(event, props.onFiles);
  }
  return (
    <section
      aria-label={props.label}
      tabIndex={-1}
      class={over.value ? `${props.class} over` : props.class}
      onDragOver={(event) => {
        if (!event.dataTransfer?.types.includes('Files')) return;
        event.preventDefault();
        over.value = true;
      }}
      onDragLeave={() => {
        over.value = false;
      }}
      onDrop={receive}
      onPaste={receive}
    >
      {props.children}
    </section>
  );
}

import { render } from 'preact';
import { App } from './app.js';

// A browser opens a file that is dropped beside a target, which would lose everything entered.
for (const type of ['dragover', 'drop'] as const) {
  addEventListener(type, (event) => {
    if (event.dataTransfer?.types.includes('Files')) event.preventDefault();
  });
}

// A click may move the page, so the rest of a double click counts only on the same control.
let clicked: Element | null;
addEventListener(
  'click',
  (event) => {
    const control = (event.target as Element).closest('button, label, a');
    if (event.detail === 1) clicked = control;
    if (event.detail < 2 || control === clicked) return;
    event.preventDefault();
    event.stopPropagation();
  },
  true,
);

render(<App />, document.getElementById('app') as HTMLElement);

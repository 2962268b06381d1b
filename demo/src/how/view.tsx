import { useLayoutEffect } from 'preact/hooks';
import { Problem } from '../components/problem.js';
import { SetPicker } from '../components/set-picker.js';
import {
  attemptIndex,
  followAddress,
  problem,
  record,
  setName,
  show,
  stepIndex,
  trace,
} from './state.js';
import { STEPS, type Step } from './steps.js';

/** In one column, where the buttons stay at the foot of the screen, a step is read from its top. */
function turnTo(index: number): void {
  show(setName.value, index);
  requestAnimationFrame(() => {
    const [lesson, pager] = document.querySelectorAll('.lesson, .pager');
    if (!lesson || !pager) return;
    const isSticky = getComputedStyle(pager).position === 'sticky';
    if (isSticky || lesson.getBoundingClientRect().top < 0) lesson.scrollIntoView();
    else lesson.querySelector('h2')?.scrollIntoView({ block: 'nearest' });
  });
}

const Pager = ({ index }: { index: number }) => (
  <div class="row pager">
    <span class="quiet">
      Step {index + 1} of {STEPS.length}
    </span>
    {/* Not `disabled`, which would take the keyboard's place away. */}
    <button
      type="button"
      aria-disabled={index === 0}
      onClick={() => index > 0 && turnTo(index - 1)}
    >
      Back
    </button>
    <button type="button" class="primary" onClick={() => turnTo((index + 1) % STEPS.length)}>
      {index + 1 < STEPS.length ? 'Next' : 'Start over'}
    </button>
  </div>
);

function Lesson() {
  const index = stepIndex.value;
  const { title, formula, paragraphs, Picture } = STEPS[index] as Step;
  const recorded = trace.value;
  const attempt = recorded?.attempts[attemptIndex.value];
  return (
    <section aria-label="The current step" class="card lesson">
      <Pager index={index} />
      <div class="words" aria-live="polite">
        <h2>{title}</h2>
        <p class="formula">{formula}</p>
        {recorded && paragraphs(recorded).map((text) => <p key={text}>{text}</p>)}
      </div>
      <div class="pictures">
        {recorded && attempt ? (
          <Picture trace={recorded} attempt={attempt} />
        ) : (
          !problem.value && <p class="quiet loading">Making a key and signing with it…</p>
        )}
        <Problem text={problem.value} />
      </div>
    </section>
  );
}

export function View() {
  useLayoutEffect(() => {
    const follow = (): void => followAddress(STEPS.length);
    follow();
    addEventListener('hashchange', follow);
    return () => removeEventListener('hashchange', follow);
  }, []);

  return (
    <div class="view">
      <div class="intro">
        <h1>
          One real signature, <em>in slow motion</em>
        </h1>
        <p>Every number here was just computed in your browser, on a throw-away key.</p>
        <div class="row">
          <SetPicker chosen={setName.value} onChoose={({ name }) => show(name, stepIndex.value)} />
          <button type="button" onClick={record}>
            Record another
          </button>
        </div>
      </div>
      <nav aria-label="Steps" class="steps">
        {STEPS.map(({ label }, index) => (
          <button
            key={label}
            type="button"
            aria-current={index === stepIndex.value ? 'step' : false}
            onClick={() => turnTo(index)}
          >
            <span>{index + 1}</span> {label}
          </button>
        ))}
      </nav>
      <Lesson />
      <p class="quiet">
        A plain TypeScript qTESLA records these steps, and its signature is compared byte for byte
        with the WebAssembly one before you see it. It signs until it has an example with both
        common kinds of rejection and at most nine attempts.
      </p>
    </div>
  );
}

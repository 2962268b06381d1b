import { useEffect } from 'preact/hooks';
import { Problem } from '../components/problem.js';
import { ROUNDS } from './protocol.js';
import { Results } from './results.js';
import { problem, race, report, standBy, stop, task } from './state.js';

function status(): string {
  const progress = report.value?.progress ?? 0;
  if (task.value === 'race')
    return `Round ${Math.min(ROUNDS, Math.floor(progress * ROUNDS) + 1)} of ${ROUNDS}`;
  if (progress === 0) return 'It takes about ten seconds.';
  if (progress < 1 / ROUNDS) return 'Stopped early, before every figure was measured.';
  return progress < 1 ? 'Stopped early, so these figures are rough.' : 'Finished.';
}

function startOrStop({ detail: clicks }: MouseEvent): void {
  // The second half of a double click would undo the first.
  if (clicks > 1) return;
  if (task.value === 'race') standBy();
  else race();
}

export function View() {
  useEffect(() => {
    standBy();
    // A race left running would slow the other views, and they would spoil its figures.
    return stop;
  }, []);

  return (
    <div class="view">
      <div class="intro">
        <h1>
          How fast is it <em>on your machine?</em>
        </h1>
        <p>qTESLA with and without SIMD, against ML-DSA and your browser’s own signatures.</p>
        <div class="row start">
          <button type="button" class="primary" onClick={startOrStop}>
            {task.value === 'race' ? 'Stop' : 'Start the race'}
          </button>
          <span class="quiet" role="status">
            {status()}
          </span>
        </div>
        <Problem text={problem.value} />
      </div>
      <section aria-label="Results" class="card race">
        {report.value ? (
          <Results lanes={report.value.lanes} />
        ) : (
          <p class="quiet loading">{problem.value ? 'No entrant could start.' : 'Lining up…'}</p>
        )}
      </section>
      <div class="notes">
        <div>
          <h2>What is timed</h2>
          <p>
            One call after another on a 32-byte message, in a worker. Each figure is the median of{' '}
            {ROUNDS} rounds. qTESLA and ML-DSA get the key’s bytes on every call, not a prepared
            key, though qTESLA remembers what is public about its last few keys. The browser’s
            schemes use keys that it already holds.
          </p>
        </div>
        <div>
          <h2>Not like for like</h2>
          <p>
            This races programs, not schemes: WebAssembly, plain JavaScript and the browser’s native
            code. Their security levels differ too.
          </p>
        </div>
        <div>
          <h2>Size matters too</h2>
          <p>
            qTESLA’s keys are by far the largest here. ML-DSA is the standard. ECDSA and Ed25519 are
            tiny, but a large quantum computer would break them.
          </p>
        </div>
      </div>
    </div>
  );
}

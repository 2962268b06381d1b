// What each step shows of the recorded signature.
import type { Attempt } from '../../../src/research/qtesla/scheme.js';
import { hex } from '../lib/format.js';
import { AttemptList, AttemptPicker } from './attempts.js';
import { Chart } from './chart.js';
import type { Scene } from './checks.js';
import * as figures from './figures.js';
import { ofLowBits, ofResponse } from './findings.js';

const charts = (list: figures.Figure[]) =>
  list.map((figure, index) => <Chart key={index} {...figure} />);

/** The attempt's picker may be off the screen, so each chart names the attempt. */
function chartsOfAttempt(draw: (scene: Scene) => figures.Figure[], scene: Scene) {
  const { attempts } = scene.trace;
  const title = `Attempt ${attempts.indexOf(scene.attempt) + 1} of ${attempts.length}`;
  return draw(scene).map((figure, index) => <Chart key={index} title={title} {...figure} />);
}

const Finding = ({ text }: { text: string }) => (
  <p class="finding" aria-live="polite">
    {text}
  </p>
);

const SignedMessage = ({ text }: { text: string }) => (
  <>
    <dt>The signed message</dt>
    <dd class="signed">{text}</dd>
  </>
);

export const Secret = (scene: Scene) => <>{charts(figures.secret(scene))}</>;

export const Mask = (scene: Scene) => (
  <>
    <AttemptPicker attempts={scene.trace.attempts} />
    {chartsOfAttempt(figures.mask, scene)}
  </>
);

export const Challenge = (scene: Scene) => (
  <>
    <AttemptPicker attempts={scene.trace.attempts} />
    {chartsOfAttempt(figures.challenge, scene)}
    <dl class="hashes">
      <SignedMessage text={scene.trace.message} />
      <dt>The hash c′ that placed the signs</dt>
      <dd>{hex(scene.attempt.hash)}</dd>
    </dl>
  </>
);

export const Response = (scene: Scene) => (
  <>
    <AttemptPicker attempts={scene.trace.attempts} />
    <Finding text={ofResponse(scene)} />
    {chartsOfAttempt(figures.response, scene)}
  </>
);

export const LowBits = (scene: Scene) => (
  <>
    <AttemptPicker attempts={scene.trace.attempts} />
    <Finding text={ofLowBits(scene)} />
    {chartsOfAttempt(figures.lowBits, scene)}
  </>
);

export const Attempts = (scene: Scene) => (
  <>
    <AttemptList attempts={scene.trace.attempts} />
    {chartsOfAttempt(figures.outcome, scene)}
  </>
);

export const Verifier = (scene: Scene) => (
  <>
    {charts(figures.verifier(scene))}
    <dl class="hashes">
      <SignedMessage text={scene.trace.message} />
      <dt>c′ in the signature</dt>
      <dd>{hex((scene.trace.attempts.at(-1) as Attempt).hash)}</dd>
      <dt>The verifier’s own hash</dt>
      <dd>{hex(scene.trace.verifier.hash)}</dd>
    </dl>
  </>
);

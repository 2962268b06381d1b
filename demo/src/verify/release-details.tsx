// What a verified manifest says, and what became of each file.
import { Mark } from '../components/mark.js';
import { count } from '../lib/format.js';
import type { Verdict } from './judge.js';

const UNCHECKED_SHOWN = 20;

const OUTCOMES = {
  differs: ['no', 'does not match'],
  unlisted: ['no', 'is not listed'],
  matches: ['yes', 'matches'],
  unchecked: ['wait', 'is not checked'],
} as const;

export function ReleaseDetails({ release, files }: NonNullable<Verdict['manifest']>) {
  const given = new Set(files.map(({ path }) => path));
  const unchecked = release.paths.filter((path) => !given.has(path));
  const rows = [
    ...files.filter(({ outcome }) => outcome !== 'matches'),
    ...files.filter(({ outcome }) => outcome === 'matches'),
    ...unchecked.slice(0, UNCHECKED_SHOWN).map((path) => ({ path, outcome: 'unchecked' as const })),
  ];
  return (
    <div class="release">
      <dl>
        {release.comment !== undefined && (
          <>
            <dt>Comment</dt>
            <dd>
              <bdi>{release.comment}</bdi>
            </dd>
          </>
        )}
        <dt>Dated</dt>
        <dd>{release.signed.toISOString().replace(/T(.{8}).*/, ' $1 UTC')}</dd>
        <dt>Signed by</dt>
        <dd>
          <code>{release.signers.join(' ')}</code>
        </dd>
      </dl>
      <ul>
        {rows.map(({ path, outcome }, index) => (
          <li key={index}>
            <Mark kind={OUTCOMES[outcome][0]} />
            <span>
              <bdi>{path}</bdi> {OUTCOMES[outcome][1]}
            </span>
          </li>
        ))}
        {unchecked.length > UNCHECKED_SHOWN && (
          <li>{count(unchecked.length - UNCHECKED_SHOWN)} more not checked</li>
        )}
      </ul>
    </div>
  );
}

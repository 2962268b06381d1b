// Proves with Frama-C that no operation of the arena has undefined behaviour. See README.md here.
//
//   npm test -- proof                  one lane and four
//   npm test -- proof --full           two and eight as well, and the planted faults
//   npm test -- proof 'set 1, lanes 4' those whose names match, with no check of what they reach

import { parseArgs } from 'node:util';
import { findProgram, finish, inParallel } from '../../../scripts/lib/project.mjs';
import { SETS } from '../../../scripts/lib/toolchain.mjs';
import { PLANTED } from '../faults/proof.js';
import { analysesFor } from './analyses.js';
import { analyse } from './frama.js';
import * as unclosed from './unclosed.js';

const describe = ({ file, line, property }) => `${file}:${line}: ${property}`;
const LISTED = unclosed.PROPERTIES.map(describe);
const unlisted = ({ open }) => [...new Set(open.map(describe))].filter((p) => !LISTED.includes(p));

/** The functions of one build that none of its analyses covers. */
function uncovered(results, set, lanes) {
  const own = results.filter((r) => (r.set ?? set) === set && (r.lanes ?? lanes) === lanes);
  const covered = new Set(own.flatMap((result) => result.covered));
  return [...new Set(own.flatMap(({ defined }) => defined))].filter((name) => !covered.has(name));
}

function gapsIn(results, laneCounts) {
  const missed = SETS.flatMap((set) =>
    laneCounts.flatMap((lanes) => uncovered(results, set, lanes).map((name) => [name, set, lanes])),
  );
  const found = [...missed.map(([name]) => name), ...results.flatMap((r) => r.open.map(describe))];
  return [
    ...missed
      .filter(([name]) => !unclosed.FUNCTIONS[name])
      .map(([name, set, lanes]) => `${name} is never reached, in set ${set}, lanes ${lanes}`),
    ...[...Object.keys(unclosed.FUNCTIONS), ...LISTED]
      .filter((entry) => !found.includes(entry))
      .map((entry) => `unclosed.js no longer needs ${entry}`),
  ];
}

async function prove(analysis) {
  const start = Date.now();
  const result = { ...analysis, ...(await analyse(analysis)) };
  const problems = unlisted(result);
  if (result.covered.length === 0) problems.push('the analysis stopped early');
  const seconds = Math.round((Date.now() - start) / 1000);
  const counts = `${new Set(result.covered).size} functions, ${seconds} s`;
  console.log(`${problems.length > 0 ? 'FAILED' : 'proved'}  ${analysis.name}: ${counts}`);
  for (const problem of problems) console.log(`          ${problem}`);
  return { ...result, failed: problems.length > 0 };
}

/** A fault must leave a property open where it says, or else keep its function from being reached. */
async function catches(fault, analyses) {
  const analysis = analyses.find(({ name }) => name === fault.analysis);
  const result = await analyse(analysis, [fault.edit]);
  const lost = result.defined.filter((name) => !result.covered.includes(name));
  const signs = [...unlisted(result), ...lost.map((name) => `${name} is never reached`)];
  const sign = signs.find((text) => fault.report.test(text));
  console.log(sign ? `caught  ${fault.name}: ${sign.slice(0, 100)}` : `MISSED  ${fault.name}`);
  return sign !== undefined;
}

await finish(async () => {
  const { values, positionals } = parseArgs({
    options: { full: { type: 'boolean' } },
    allowPositionals: true,
  });
  const missing = ['frama-c', 'why3', 'cvc4', 'clang'].filter((name) => !findProgram(name));
  if (missing.length > 0) throw new Error(`The proof needs ${missing.join(', ')} on the PATH`);

  const laneCounts = values.full ? [8, 4, 2, 1] : [4, 1];
  const analyses = analysesFor(laneCounts);
  const isChosen = ({ name }) => new RegExp(positionals.join('|')).test(name);
  const faults = values.full ? PLANTED.filter(isChosen) : [];
  if (![...analyses, ...faults].some(isChosen)) throw new Error('That chooses no analysis');

  const results = await inParallel(analyses.filter(isChosen), prove);
  const gaps = positionals.length === 0 ? gapsIn(results, laneCounts) : [];
  for (const gap of gaps) console.log(`FAILED  ${gap}`);
  const caught = await inParallel(faults, (fault) => catches(fault, analyses));

  for (const entry of unclosed.PROPERTIES) console.log(`open    ${describe(entry)}`);
  if (results.some(({ failed }) => failed) || gaps.length > 0 || caught.includes(false)) {
    throw new Error('The proof failed');
  }
});

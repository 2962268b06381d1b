// npm run test:fuzz -- [--seconds N] [target...]   fuzzes each target for that long
//                      --replay FILE target        runs one input, such as a finding
//                      --coverage [target...]      shows what the inputs kept so far never reach
//                      --plant [target...]         plants faults, and fails unless each is found
// Inputs that reach new code, and findings, are kept in .cache/fuzz/.
import { mkdirSync, mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { parseArgs } from 'node:util';
import { installIfNeeded } from '../../../scripts/lib/install.mjs';
import { finish, inParallel, inProject, ROOT } from '../../../scripts/lib/project.mjs';
import { nameHere } from '../../support/source-builds.js';
import { CORE_FAULTS } from '../faults/fuzz.js';
import { withFaults, withFaultyPackage } from '../faults/plant.js';
import { buildCoreFuzzer, comparedBackends, TOOLS } from './build.mjs';
import { coverageOfCore, coverageOfScript } from './coverage.mjs';
import { CORE_TARGETS, coreFuzzer, scriptFuzzer } from './fuzzers.mjs';
import { SCRIPT_TARGETS } from './script-targets.mjs';

const TARGETS = [...Object.keys(SCRIPT_TARGETS), ...CORE_TARGETS];
const isScript = (target) => Object.hasOwn(SCRIPT_TARGETS, target);
const KEPT = inProject('.cache/fuzz');

/** Only ends the search for a planted fault that is never found. */
const PLANT_RUNS = 20_000;

const scratch = mkdtempSync(join(tmpdir(), 'qtesla-fuzz-'));
const newFolder = () => mkdtempSync(join(scratch, 'work-'));

/** Gives each target's fuzzer, and builds the core's program only if one needs it. */
function fuzzers() {
  let program;
  return async (target) => {
    if (isScript(target)) return scriptFuzzer(target, ROOT, newFolder());
    program ??= buildCoreFuzzer(ROOT, join(scratch, 'core'));
    return coreFuzzer(await program, target);
  };
}

async function search(targets, seconds) {
  const fuzzerOf = fuzzers();
  await inParallel(targets, async (target) => {
    const corpus = join(KEPT, target);
    mkdirSync(corpus, { recursive: true });
    const fuzz = await fuzzerOf(target);
    const log = await fuzz([`-max_total_time=${seconds}`, `-artifact_prefix=${corpus}-`, corpus]);
    const [, runs, features, kept] = /#(\d+)\s+DONE.* ft: (\d+) corp: (\d+)/.exec(log);
    console.log(`${target}: ${runs} inputs, no finding; ${kept} kept, for ${features} features`);
  });
}

async function showCoverage(targets) {
  const corpora = targets.filter((name) => !isScript(name)).map((name) => [name, join(KEPT, name)]);
  if (corpora.length > 0) console.log(await coverageOfCore(corpora, newFolder()));
  for (const target of targets.filter(isScript)) {
    console.log(await coverageOfScript(SCRIPT_TARGETS[target], join(KEPT, target), newFolder()));
  }
}

async function expectFound({ target, name, report }, fuzz) {
  const folder = newFolder();
  const limits = ['-seed=1', '-timeout=10', `-runs=${PLANT_RUNS}`];
  const log = await fuzz([...limits, `-artifact_prefix=${folder}/`, folder]).then(
    () => 'There was no finding.',
    (error) => error.message,
  );
  if (!report.test(log)) throw new Error(`${target} missed that ${name}.\n${log}`);
  const [, runs] = /number_of_executed_units: (\d+)/.exec(log);
  console.log(`${target}: found, at input ${runs}, that ${name}`);
}

async function plant(targets) {
  const inCore = CORE_FAULTS.filter(({ target }) => targets.includes(target));
  if (inCore.length > 0) {
    const edits = inCore.map(({ edit }) => edit);
    const program = await withFaults(
      ['csrc', 'test/assurance/fuzz', 'test/assurance/memory'],
      edits,
      (root) => buildCoreFuzzer(root, join(scratch, 'core')),
    );
    await inParallel(inCore, (fault) => expectFound(fault, coreFuzzer(program, fault.target)));
  }
  const inScripts = targets
    .filter(isScript)
    .flatMap((target) => SCRIPT_TARGETS[target].faults.map((fault) => ({ ...fault, target })));
  await inParallel(inScripts, (fault) =>
    withFaultyPackage([fault.edit], async (root) =>
      expectFound(fault, await scriptFuzzer(fault.target, root, newFolder())),
    ),
  );
}

async function main() {
  const { values, positionals } = parseArgs({
    allowPositionals: true,
    options: {
      seconds: { type: 'string', default: '5' },
      replay: { type: 'string' },
      coverage: { type: 'boolean' },
      plant: { type: 'boolean' },
    },
  });
  const unknown = positionals.find((name) => !TARGETS.includes(name));
  if (unknown) throw new Error(`There is no target "${unknown}". Use: ${TARGETS.join(', ')}.`);
  if (!/^[1-9]\d*$/.test(values.seconds))
    throw new Error('--seconds takes a whole number above 0.');
  const targets = positionals.length > 0 ? positionals : TARGETS;
  if (targets.some(isScript)) await installIfNeeded(TOOLS);

  if (values.replay) {
    if (positionals.length !== 1) throw new Error('--replay takes a file, and then one target.');
    const fuzz = await fuzzers()(targets[0]);
    return console.log(await fuzz([resolve(values.replay)]));
  }
  if (values.coverage) return showCoverage(targets);
  if (values.plant) return plant(targets);
  console.log(`The core's targets compare: ${comparedBackends().map(nameHere).join(', ')}`);
  return search(targets, values.seconds);
}

await finish(main);
rmSync(scratch, { recursive: true, force: true });

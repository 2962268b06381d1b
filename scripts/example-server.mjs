// Sets examples/server up against this checkout, then starts, tests or load-tests it.
//   node scripts/example-server.mjs [verifier | test | load]
import { existsSync, symlinkSync } from 'node:fs';
import { pathToFileURL } from 'node:url';
import { installIfNeeded } from './lib/install.mjs';
import { finish, inProject, ROOT, run } from './lib/project.mjs';

const FOLDER = 'examples/server';

/** @param {string[]} args */
const node = (...args) => run(process.execPath, args, { stdio: 'inherit' });

await finish(async () => {
  const [command = 'main', ...args] = process.argv.slice(2);
  if (!['main', 'verifier', 'test', 'load'].includes(command))
    throw new Error('Usage: npm run example:server [-- verifier | test | load]');
  await node('scripts/setup.mjs');
  await installIfNeeded(FOLDER);
  const link = inProject(FOLDER, 'node_modules/qtesla');
  if (!existsSync(link)) symlinkSync(ROOT, link, 'junction');

  if (command === 'test') {
    await node('node_modules/typescript/bin/tsc', '-p', FOLDER);
    await node('node_modules/vitest/vitest.mjs', 'run', '--project=example', ...args);
  } else {
    // In this process, so that the service gets its signals.
    await import(pathToFileURL(inProject(FOLDER, `${command}.mjs`)).href);
  }
});

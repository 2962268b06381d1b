// Builds the API reference from the TSDoc comments. --check only looks for missing comments and bad links.
import { installIfNeeded } from './lib/install.mjs';
import { finish, run } from './lib/project.mjs';

const FOLDER = 'tools/typedoc';

await finish(async () => {
  await installIfNeeded('.');
  await installIfNeeded(FOLDER);
  const args = [`${FOLDER}/node_modules/typedoc/bin/typedoc`, '--options', `${FOLDER}/config.mjs`];
  if (process.argv.includes('--check')) args.push('--emit', 'none');
  await run(process.execPath, args, { stdio: 'inherit' });
});

// Runs once, before the suite: fetches the libraries, and compiles each peer with the Java of the docs.
import { mkdirSync, rmSync } from 'node:fs';
import { installIfNeeded } from '../../../scripts/lib/install.mjs';
import { run } from '../../../scripts/lib/project.mjs';
import { classPath, FOLDER, NO_JAVA } from './java.js';

const HERE = 'test/hosts/interop';

const compile = (version, ...sources) =>
  run('javac', ['-cp', classPath(version), '-d', FOLDER, ...sources]);

export default async function prepare() {
  if (NO_JAVA) return;
  rmSync(FOLDER, { recursive: true, force: true });
  mkdirSync(FOLDER, { recursive: true });
  const copy = ['-f', `${HERE}/pom.xml`, 'dependency:copy', `-DoutputDirectory=${FOLDER}`];
  await Promise.all([
    run('mvn', ['-B', '-q', ...copy], { shell: process.platform === 'win32' }),
    installIfNeeded(`${HERE}/tools`),
  ]);
  await compile('1.81.1', 'docs/Qtesla.java', `${HERE}/Conversation.java`, `${HERE}/Peer.java`);
  await compile('1.65', 'docs/QteslaJca.java', `${HERE}/JcaPeer.java`, 'docs/KeyToPem.java');
}

import { execFile } from 'node:child_process';
import { promisify } from 'node:util';

/** z3's answer to assertions in SMT-LIB: 'sat' or 'unsat'. */
export async function solve(assertions) {
  const running = promisify(execFile)('z3', ['-in', '-T:120']);
  running.child.stdin.on('error', () => {}); // the promise says why z3 did not start
  running.child.stdin.end(`${assertions}\n(check-sat)`);
  return (await running).stdout.trim();
}

// The file that gets a verdict or a signature is the one that the argument opens.
import { expect, test } from 'vitest';
import { withoutLinux, workspace } from '../support/cli.js';
import { describeUnless } from '../support/skip.js';

/** $BAD is not UTF-8, and Node reads it as $TWIN. */
const NAMES = `BAD=$(printf 'x\\377'); TWIN=$(printf 'x\\357\\277\\275');`;
const refusal = (pattern) => ({ status: 2, stderr: expect.stringMatching(pattern) });

describeUnless(withoutLinux, 'a name that is an option', () => {
  const SIGNED = 'mkdir d; cp a d; cd d; qtesla sign --key ../k.key a;';

  test.each([
    ['touch ./--pub=.k; cp ../k.pub .k', 'verify --pub ../k.pub *'],
    ['mkdir ./--pub=k; touch ./--pub=k/a', 'verify --pub ../k.pub a */*'],
    ['ln -s nowhere ./-h', 'verify --pub ../k.pub *'],
    ['touch ./--', 'verify --pub ../k.pub *'],
    ['touch ./--help=$BAD', 'verify --pub ../k.pub *'],
    ['touch ./--armor', 'sign --key ../k.key *'],
    ['touch ./-', 'sign --key ../k.key *'],
    ['touch ./--version', '*'],
  ])('is refused: %s', async (plant, line) => {
    const result = await workspace().shell(`${NAMES} ${SIGNED} ${plant}; qtesla ${line}`);
    expect(result).toMatchObject({ ...refusal(/\.\/\*/), stdout: '' });
  });

  test('is a file after ./ or --', async () => {
    const { status, stdout } = await workspace({ 'd/-h': '', 'd/--': '' }).shell(
      'cd d; qtesla sign --quiet --key ../k.key ./* && qtesla verify --pub ../k.pub -- *',
    );
    expect([status, stdout]).toEqual([0, '--: OK\n-h: OK\n']);
  });
});

describeUnless(withoutLinux, 'a name that is not UTF-8', () => {
  test.each([
    'sign --key k.key $BAD',
    'sign --key $BAD a',
    'sign --key k.key a --out=$BAD',
    'sign --key k.key --manifest M $BAD',
    'verify --pub k.pub a --sig $BAD',
    'verify --pub k.pub --manifest $BAD',
    'keygen --out $BAD',
    'info $BAD',
    'passwd --key $BAD --remove',
    'convert --in k.pub --format der --force --out $BAD',
  ])('never stands for another: %s', async (line) => {
    const { shell, added } = workspace();
    const result = await shell(`${NAMES} cp k.key $TWIN; qtesla ${line}`);
    expect([result, added()]).toMatchObject([refusal(/not UTF-8/), ['x\ufffd']]);
  });

  test('a real U+FFFD works until a twin appears, also through a launcher that garbles', async () => {
    const { run, shell } = workspace({ 'x\ufffd/a': 'real' });
    await run('sign --key k.key a x\ufffd/a');
    await run('sign --key k.key --manifest M x\ufffd');
    const verifyBoth = () =>
      Promise.all(['a', '--manifest M'].map((more) => run(`verify --pub k.pub x\ufffd/a ${more}`)));
    expect(await verifyBoth()).toMatchObject([{ status: 0 }, { status: 0 }]);
    await shell(`${NAMES} mkdir $BAD; touch $BAD/a`);
    expect(await verifyBoth()).toMatchObject([
      { ...refusal(/not UTF-8/), stdout: 'a: OK\n' },
      { status: 1, stdout: expect.stringMatching(/not listed \(its name is not UTF-8/) },
    ]);
  });

  test.each([
    ['cp a $TWIN; $S $TWIN; touch $BAD.sig; $V $TWIN $BAD.sig', /not UTF-8/],
    ['touch $BAD; ln -s $BAD link; $S a --out link', /link to a name that is not UTF-8/],
    ['mkdir $BAD $TWIN; cp a $TWIN; $S --manifest M $TWIN; cd $BAD; $V --manifest ../M a', /UTF-8/],
  ])('nor in a signature, a link or the working directory: %s', async (script, message) => {
    const commands = 'S="qtesla sign --key k.key"; V="qtesla verify --pub $PWD/k.pub";';
    expect(await workspace().shell(`${NAMES} ${commands} ${script}`)).toMatchObject(
      refusal(message),
    );
  });

  test('may be that of the working directory', async () => {
    const { status } = await workspace().shell(`set -e; ${NAMES} mkdir $BAD; cp a $BAD; cd $BAD
      touch s; qtesla sign --key ../k.key a --out s
      qtesla sign --key ../k.key --manifest M .; qtesla verify --pub ../k.pub --manifest M a s`);
    expect(status).toBe(0);
  });
});

describeUnless(withoutLinux, '.. after a link', () => {
  const FILES = { 'd/a': 'real', 'd/sub/a': 'inner', 'd/sub/deep/c': '', 'e/a': '', 'e/sub/c': '' };
  const LINKED = `qtesla sign --quiet --key k.key --manifest d/M d
    ln -s ../e/sub d/out; ln -s sub/deep d/in;`;

  test.each([
    ['verify --pub k.pub --manifest d/M d/out/../a', /outside d/],
    ['verify --pub k.pub --manifest d/M "$PWD/d/out/../a"', /outside d/],
    ['sign --key k.key --manifest d/M d/out/../a', /outside d/],
    ['verify --pub k.pub --manifest d/M d/nope/../a', /no such file/],
    ['verify --pub k.pub --manifest d/M d/a/../a', /not a directory/],
    ['verify --pub k.pub --manifest d/M d/a/', /not a directory/],
    [
      'sign --key k.key d/a; touch e/a.sig; qtesla verify --pub k.pub d/a d/out/../a.sig',
      /sig\.sig/,
    ],
  ])('is not taken out: %s', async (line, message) => {
    expect(await workspace(FILES).shell(`${LINKED} qtesla ${line}`)).toMatchObject(
      refusal(message),
    );
  });

  test('leads where the system says', async () => {
    const { status, stdout } = await workspace(FILES).shell(
      `${LINKED} qtesla verify --pub k.pub --manifest d/M d/in/../a`,
    );
    expect([status, stdout.match(/.*: OK/g)]).toEqual([0, ['sub/a: OK']]);
  });
});

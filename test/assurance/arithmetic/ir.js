// Turns a function without branches from LLVM's IR into terms of a theory in smt.js. A value is a
// list of terms, one for each element of a vector. An instruction that the theory lacks is an error.

const TYPE = '(<\\d+ x i\\d+>|i\\d+)';
const VALUE = '(<[^>]*>|[-%\\w]+)';
const TYPED = `${TYPE} ${VALUE}`;

const bitsOf = (type) => Number(type.match(/i(\d+)/)[1]);
const lengthOf = (type) => Number(type.match(/<(\d+)/)?.[1] ?? 1);

/** No query declares this, so z3 refuses a result that depends on an undefined element. */
const UNDEFINED = 'undefined';

/** The result of the IR's function `name`, given the value of each argument. */
export function translate(ir, name, args, theory) {
  const values = new Map(args.map((value, i) => [`%${i}`, value]));

  function read(type, text) {
    if (text.startsWith('%')) return values.get(text);
    const elements = text.startsWith('<')
      ? [...text.matchAll(/i\d+ ([-\w]+)/g)].map((match) => match[1])
      : Array(lengthOf(type)).fill(text === 'zeroinitializer' ? '0' : text);
    return elements.map((element) =>
      /^(undef|poison)$/.test(element) ? UNDEFINED : theory.constant(element, bitsOf(type)),
    );
  }

  const readAll = (list) => [...list.matchAll(TYPED)].map(([, type, text]) => read(type, text));

  function each(operation, type, ...operands) {
    if (!theory[operation] || bitsOf(type) === 8) {
      throw new Error(`The model has no ${operation} of ${type}`);
    }
    return operands[0].flatMap((_, i) => {
      const terms = operands.map((operand) => operand[i]);
      if (operation === 'and' && terms.includes(UNDEFINED)) return UNDEFINED;
      return theory[operation](bitsOf(type), ...terms);
    });
  }

  /** A vector of bytes is held as 32-bit words, and can only be cast or shuffled by whole words. */
  function bitcast(from, text, to) {
    const value = read(from, text);
    const casts = {
      '32 64': () =>
        each('join', to, ...[0, 1].map((odd) => value.filter((_, i) => i % 2 === odd))),
      '64 32': () => each('split', from, value),
      '64 8': () => each('split', from, value),
      '32 8': () => value,
      '8 32': () => value,
    };
    return casts[`${bitsOf(from)} ${bitsOf(to)}`]();
  }

  const shuffle = (a, b, indices) => indices.map((index) => [...a, ...b][index] ?? UNDEFINED);

  function shuffleBytes(list) {
    const [a, b, ...bytes] = readAll(list);
    const words = bytes.filter((_, i) => i % 4 === 0).map((byte) => Math.floor(byte / 4));
    if (bytes.some((byte, i) => Number(byte) !== 4 * words[i >> 2] + (i % 4))) {
      throw new Error('The model has no shuffle of single bytes');
    }
    return shuffle(a, b, words);
  }

  const forms = Object.entries({
    [`bitcast ${TYPED} to ${TYPE}`]: bitcast,
    [`(zext|sext|trunc) ${TYPED} to ${TYPE}`]: (operation, from, a, to) =>
      each(operation, to, read(from, a), Array(lengthOf(from)).fill(bitsOf(from))),
    'shufflevector (<\\d+ x i(?:32|64)>.*)': (list) => shuffle(...readAll(list)),
    'call <16 x i8> @llvm.wasm.shuffle\\((.*)\\).*': shuffleBytes,
    [`call ${TYPE} @llvm(?:.aarch64.neon)?.(\\w+).\\w+\\((.*)\\).*`]: (type, operation, list) =>
      each(operation, type, ...readAll(list)),
    // Empty assembly gives back the operand that is tied to its output, by the constraint 0.
    [`call ${TYPE} asm "", "=\\w,([^"]*)"\\((.*)\\).*`]: (_, constraints, list) =>
      readAll(list)[constraints.split(',').indexOf('0')],
    [`select ${TYPED}, ${TYPED}, ${TYPED}`]: (flags, condition, type, a, _, b) =>
      each('select', type, read(flags, condition), read(type, a), read(type, b)),
    [`(?:icmp )?(\\w+)(?: nuw| nsw)* ${TYPED}, ${VALUE}`]: (operation, type, a, b) =>
      each(operation, type, read(type, a), read(type, b)),
  }).map(([form, evaluate]) => [new RegExp(`^(%\\d+) = ${form}$`), evaluate]);

  const body = ir.match(`\ndefine .*@${name}\\(.*\n([^]*?)\n}`)[1];
  for (const line of body.split('\n').map((text) => text.trim())) {
    if (line.startsWith('ret ')) return readAll(line)[0];
    const [form, evaluate] = forms.find(([pattern]) => pattern.test(line)) ?? [];
    if (!form) throw new Error(`The model has no place for: ${line}`);
    const [, result, ...parts] = line.match(form);
    values.set(result, evaluate(...parts));
  }
}

/** Defines `model` as the IR's function `name`, of single words named `parameters`. */
export function defineModel(ir, name, parameters, theory) {
  const args = parameters.map((parameter) => [parameter]);
  const list = parameters.map((parameter) => `(${parameter} ${theory.sort})`).join(' ');
  return `(define-fun model (${list}) ${theory.sort} ${translate(ir, name, args, theory)[0]})`;
}

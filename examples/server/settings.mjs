// Reads the environment's variables, which README.md lists.
const { env } = process;

/**
 * A variable without the white space round it. An empty one is a slip, and for the host would mean
 * every interface.
 * @param {string} name
 */
export function setting(name) {
  const text = env[name]?.trim();
  if (text === '') throw new Error(`${name} is empty. Give it a value, or unset it.`);
  return text;
}

/** @param {string} name @param {number} fallback @param {number} least */
export function wholeNumber(name, fallback, least) {
  const text = setting(name);
  if (text === undefined) return fallback;
  if (/^\d+$/.test(text) && Number(text) >= least) return Number(text);
  throw new Error(`${name} must be a whole number from ${least} up; got ${JSON.stringify(text)}.`);
}

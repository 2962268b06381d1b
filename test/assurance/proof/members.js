// Frama-C holds a pointer to the variable that it came from, not to the member. So each member of
// these types becomes a variable of its own, and running from one into the next raises an alarm.
// Keys, signatures and hash inputs stay whole, because the code reads them as bytes.

/** By type: how many objects of it an operation uses at once. Several must be one array. */
const SEPARATED = {
  arena: 1,
  qtesla_workspace: 1,
  recent_keys: 1,
  key_pair_work: 1,
  public_key_work: 1,
  sign_work: 1,
  verify_work: 1,
  gen_a_scratch: 8,
};

const endOf = ({ range: { end } }) => end.offset + end.tokLen;

/** Each field, with a name and an expression of its type. A union's structs are entered. */
function membersOf(record, prefix, object) {
  return record.inner.flatMap((node, i) => {
    if (node.kind !== 'FieldDecl') return [];
    const member = { id: node.id, name: `${prefix}__${node.name}`, like: `${object}.${node.name}` };
    const before = record.inner[i - 1];
    const isArm = record.tagUsed === 'union' && before?.kind === 'RecordDecl';
    return [member, ...(isArm ? membersOf(before, member.name, member.like) : [])];
  });
}

const variablesOf = ({ name, type }) =>
  Array.from({ length: SEPARATED[type] }, (_, i) => `${name}_${i}`);

function declaration(member) {
  const variables = variablesOf(member);
  const addresses = variables.map((variable) => `&${variable}`);
  return `__typeof__(${member.like}) ${variables}, *const ${member.name}[] = {${addresses}};`;
}

/** What stands for `object->member`. Where there is one object, the pointer is taken to be to it. */
const use = ({ name, type }, object) =>
  SEPARATED[type] === 1 ? `${name}_0` : `(*${name}[place_of(${object}, sizeof(${type}))])`;

/**
 * Edits to `code`, whose syntax tree clang gave, as [start, end, text]. They also define
 * `fill_members`, which gives every member any bytes.
 */
export function separateMembers(code, tree) {
  const members = new Map();
  const edits = new Map(); // by start, as the tree can list an initialiser twice
  const replace = (start, end, text) => edits.set(start, [start, end, text]);

  tree.inner.forEach((record, i) => {
    const type = record.name ?? tree.inner[i + 1]?.name;
    if (!record.completeDefinition || !SEPARATED[type]) return;
    const found = membersOf(record, type, `(*(${type} *)0)`).map((member) => ({ ...member, type }));
    for (const member of found) members.set(member.id, member);
    const at = code.indexOf(';', endOf(record)) + 1;
    replace(at, at, found.map(declaration).join(''));
  });

  (function visit(node) {
    const member = members.get(node.referencedMemberDecl);
    if (!member) return node.inner?.forEach(visit);
    const start = node.range.begin.offset;
    replace(start, endOf(node), use(member, code.slice(start, endOf(node.inner[0]))));
  })(tree);

  const variables = [...members.values()].flatMap(variablesOf);
  const fills = variables.map((name) => `any_bytes(&${name}, sizeof ${name});`);
  replace(code.length, code.length, `void fill_members(void) { ${fills.join(' ')} }\n`);
  return [...edits.values()];
}

// A member's rules as lines of text, for its doc comment.

const UNWRITTEN = "?";
const TIMINGS = { onStart: "on start", onTurnStart: "on turnStart", onTurnEnd: "on turnEnd" };

const text = (expression) => expression ?? UNWRITTEN;
const nameOf = (member) => member?.name ?? UNWRITTEN;
const invocation = (name, ...values) => `${name}(${values.filter((value) => value !== null).join(", ")})`;
const block = (clauses) => clauseLines(clauses).map((line) => `  ${line}`);
const variableOf = ({ holder, variable }) => (holder === null ? nameOf(variable) : `${holder}.${nameOf(variable)}`);
const optional = (keyword, value) => (value === null ? [] : [`${keyword} ${value}`]);

const CLAUSES = {
  Choose: ({ name, among }) => `choose ${[name, ...optional("in", among)].join(" ")}`,
  Let: ({ name, value }) => `let ${name} = ${text(value)}`,
  Require: ({ test }) => `require ${text(test)}`,
  Ensure: ({ test }) => `ensure ${text(test)}`,
  Always: ({ test }) => `always ${text(test)}`,
  Put: ({ element, cell, owner }) => invocation("put", text(element), text(cell), owner),
  Move: ({ source, target }) => invocation("move", text(source), text(target)),
  Remove: ({ cell }) => invocation("remove", text(cell)),
  Assign: (clause) => `${variableOf(clause)} := ${text(clause.value)}`,
  TakeOut: (clause) => `${variableOf(clause)} -= ${text(clause.value)}`,
  GiveTurn: ({ player }) => `me := ${text(player)}`,
  If: ({ test, clauses, otherwise }) => [
    `if ${text(test)} {`,
    ...block(clauses),
    ...(otherwise.length > 0 ? ["} else {", ...block(otherwise)] : []),
    "}",
  ],
  For: ({ name, among, clauses }) => [`for ${name} in ${text(among)} {`, ...block(clauses), "}"],
  Raise: ({ event, arguments: values }) =>
    `raise ${values.length > 0 ? invocation(nameOf(event), ...values) : nameOf(event)}`,
  Say: (clause) => `say ${text(clause.text)}`,
  Goto: ({ level }) => `goto ${nameOf(level)}`,
  Again: ({ action, choices }) => {
    const fixed = choices.map(({ name, value }) => `${name} = ${text(value)}`);
    return `again ${fixed.length > 0 ? invocation(nameOf(action), ...fixed) : nameOf(action)}`;
  },
  Prefer: ({ action }) => `prefer ${nameOf(action)}`,
  PreferMin: ({ value }) => `prefer min ${text(value)}`,
  PreferMax: ({ value }) => `prefer max ${text(value)}`,
  Merge: () => "merge",
  Win: ({ player }) => invocation("win", text(player)),
  Draw: () => "draw",
  Most: ({ name, score }) => `most(${name} | ${text(score)})`,
};

function clauseLines(clauses) {
  return clauses.flatMap((clause) => [
    ...optional("--", clause.documentation),
    ...[CLAUSES[clause.eClass().name](clause)].flat(),
  ]);
}

function definitionLine({ per, kind, name, parameters, value }) {
  const names = parameters.map((parameter) => parameter.name);
  const head = `${kind} ${names.length > 0 ? invocation(name, ...names) : name}`;
  return `${per === "game" ? "" : `every ${per}: `}${head} = ${text(value)}`;
}

function triggerLines({ timing = "untimed", triggers }) {
  if (timing === "untimed") return [];
  return [TIMINGS[timing] ?? `${timing} ${triggers.map(nameOf).join(", ") || "any"}`];
}

/** What the model says of a game or a member in expressions. Each has only some of these features. */
export function ruleLines(member, definitions) {
  return [
    ...["extends", "shape", "filter", "reach", "fill", "setup"].flatMap((key) => optional(key, member[key] ?? null)),
    ...definitions.map(definitionLine),
    ...triggerLines(member),
    ...optional("when", member.condition ?? null),
    ...clauseLines(member.clauses ?? []),
    ...optional("same as", member.sameAs?.name ?? null),
    ...optional("then", member.result ? clauseLines([member.result]).at(-1) : null),
  ];
}

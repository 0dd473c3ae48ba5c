// Binds Complete OCL documents to metamodels.
import { type Diagnostic, didYouMean, quote, type SourceText } from "../../diagnostics/index.js";
import { type EPackage, isA, resourceOf } from "../../ecore/index.js";
import { coerce } from "../check/conformance.js";
import { Context, type Environment } from "../check/context.js";
import { Definitions } from "../check/definitions.js";
import { tableOfType, typeOfElement } from "../check/model-types.js";
import { Namespace } from "../check/namespace.js";
import { resolveType } from "../check/written-types.js";
import { pivotDialect } from "../compile/dialect.js";
import { invoke } from "../compile/recursion.js";
import type { Clause, ConstraintClause, DefinitionClause } from "../syntax/clauses.js";
import { parseDocument } from "../syntax/document-parser.js";
import { ANY, type Type, typeName, UNKNOWN } from "../values/types.js";
import { expectResultOf, giveBody, withoutResult } from "./bodies.js";
import { type Constraint, constraintOf, expectVerdict } from "./invariant.js";
import { type Expectation, Program } from "./program.js";
import { parameterVariables, resolveSubject, type Subject } from "./subjects.js";

export interface DocumentFile {
  readonly uri: string;
  readonly source: SourceText;
}

/** What documents may ask of a workspace. */
interface DocumentSurroundings {
  /** The metamodels in sight without an import, the likeliest first. */
  readonly packages: readonly EPackage[];
  /** By URI, file or name; empty if there is none. */
  importPackages(reference: string, base: string): readonly EPackage[];
  importDocument(reference: string, base: string): DocumentFile | undefined;
}

const PLACES: Readonly<Record<ConstraintClause["kind"] | "def", string>> = {
  inv: "context Class",
  def: "context Class",
  derive: "context Class::feature : Type",
  init: "context Class::feature : Type",
  body: "context Class::operation(…) : Type",
  pre: "context Class::operation(…) : Type",
  post: "context Class::operation(…) : Type",
};

/** Documents that are read together, and so see each other's definitions. */
export class Documents {
  readonly constraints: Constraint[] = [];
  readonly diagnostics: Diagnostic[] = [];
  /** For further expressions, such as queries. */
  readonly environment: Environment;
  readonly #surroundings: DocumentSurroundings;
  readonly #read = new Set<string>();
  readonly #imported: EPackage[] = [];
  /** Bodies are checked when all is declared, so that order does not matter. */
  readonly #checks: (() => unknown)[] = [];

  constructor(files: readonly DocumentFile[], surroundings: DocumentSurroundings) {
    this.#surroundings = surroundings;
    const namespace = new Namespace(surroundings.packages);
    this.environment = { namespace, definitions: new Definitions(), dialect: pivotDialect() };
    for (const file of files) this.#declare(file);
    for (const check of this.#checks.splice(0)) check();
  }

  #declare({ uri, source }: DocumentFile): void {
    if (this.#read.has(uri)) return;
    this.#read.add(uri);
    const { clauses, diagnostics } = parseDocument(source);
    for (const diagnostic of diagnostics) this.diagnostics.push(diagnostic);
    // What a broken clause declares is missing, and each use of it would be reported too.
    if (diagnostics.length > 0) return;
    const namespace = this.#namespaceFor(clauses, uri, new Context(this.environment, source, this.diagnostics, null));
    let outer: Context | undefined = new Context({ ...this.environment, namespace }, source, this.diagnostics, null);
    const top = outer;
    let subject: Subject | "none" | undefined = "none";
    for (const [index, clause] of clauses.entries()) {
      if (clause.kind === "import") continue;
      if (clause.kind === "package") {
        outer = clause.path.length === 0 ? top : this.#enterPackage(clause.path, clause.start, top);
        subject = outer && "none";
      } else if (clause.kind === "context") {
        subject = outer && resolveSubject(clause, outer);
        const next = clauses[index + 1]?.kind ?? "context";
        if (!Object.hasOwn(PLACES, next)) {
          top.warn(
            "empty-context",
            "This context has no constraint.",
            clause.start,
            "Add one, as 'inv name: condition', or remove the line.",
          );
        }
      } else if (subject === "none" && outer?.near && clause.kind === "inv") {
        this.#constraint(clause, { type: ANY, context: outer.with({ name: "self", type: ANY }) }, true);
      } else if (subject) this.#clause(clause, subject === "none" ? undefined : subject, top);
    }
  }

  #namespaceFor(clauses: readonly Clause[], uri: string, context: Context): Namespace {
    const surroundings = this.#surroundings;
    const aliases = new Map<string, readonly EPackage[]>();
    const imported: EPackage[] = [];
    for (const clause of clauses) {
      if (clause.kind !== "import") continue;
      const { alias } = clause;
      // Eclipse opens a document by a `platform:` URI, against which such a path resolves.
      const reference = clause.reference.replace(/^\/(?:resource|plugin)\//, "platform:$&");
      const document = /\.ocl$/i.test(reference) ? surroundings.importDocument(reference, uri) : undefined;
      const packages = document ? [] : surroundings.importPackages(reference, uri);
      if (document) this.#declare(document);
      else if (packages.length === 0) {
        context.warn(
          "missing-import",
          `${quote(reference)} cannot be found.`,
          clause.start,
          "Name the metamodel with -m, or its folder with --map.",
        );
      } else if (alias) aliases.set(alias, packages);
      imported.push(...packages);
    }
    this.#imported.push(...imported);
    const inSight = new Namespace([...imported, ...surroundings.packages, ...this.#imported], aliases);
    const named = clauses.flatMap((clause) =>
      clause.kind === "package" || (clause.kind === "context" && clause.path.length > 1) ? clause.path.slice(0, 1) : [],
    );
    const missing = [...new Set(named)].filter(
      (name) => inSight.packagesAt([name]).length === 0 && !inSight.classifierAt([name]),
    );
    const searched = missing.flatMap((name) => surroundings.importPackages(name, uri));
    return searched.length === 0 ? inSight : new Namespace([...inSight.packages, ...searched], aliases);
  }

  #enterPackage(path: readonly string[], offset: number, context: Context): Context | undefined {
    const { namespace } = context.environment;
    const [found] = namespace.packagesAt(path);
    if (found || path.join() === "ocl") return context.nearTo(found ?? null);
    const hint =
      didYouMean(path.at(-1) as string, namespace.packageNames) ?? "Import its metamodel, or name that with -m.";
    context.error("unknown-package", `There is no package ${quote(path.join("::"))}.`, offset, hint);
    return undefined;
  }

  #clause(clause: DefinitionClause | ConstraintClause, subject: Subject | undefined, top: Context): void {
    const { kind } = clause;
    const member = subject?.member;
    const place = !member ? PLACES.inv : isA(member, "EOperation") ? PLACES.body : PLACES.derive;
    if (!subject || PLACES[kind] !== place)
      top.error("misplaced-clause", `'${kind}' must follow '${PLACES[kind]}'.`, clause.start);
    else if (clause.kind === "def") this.#definition(clause, subject);
    else if (!member) this.#constraint(clause, subject);
    else if (kind === "pre" || kind === "post") {
      const { context } = subject;
      const inner = kind === "pre" ? context : context.inPostcondition(typeOfElement(member));
      this.#checks.push(() => new Program(inner, clause.body, expectVerdict));
    } else this.#body(clause, subject);
  }

  /** Checked with the rest, or earlier if something needs its type. Undefined while it is being checked. */
  #deferred(context: Context, body: ConstraintClause["body"], expect?: Expectation): () => Program | undefined {
    let program: Program | undefined;
    let isStarted = false;
    const obtain = (): Program | undefined => {
      if (isStarted) return program;
      isStarted = true;
      program = new Program(context, body, expect);
      return program;
    };
    this.#checks.push(obtain);
    return obtain;
  }

  #define(
    name: string,
    { type, context }: Subject,
    obtain: () => Program | undefined,
    shape: { parameters?: Type[]; result?: Type; isStatic?: boolean },
  ): void {
    const { parameters, result, isStatic = false } = shape;
    const selfCount = context.variables.length - (parameters?.length ?? 0);
    this.environment.definitions.add({
      context: type,
      name,
      parameters,
      isStatic,
      result: () => result ?? obtain()?.type ?? UNKNOWN,
      run(self, args, extent) {
        return invoke(obtain() as Program, {
          variables: selfCount > 1 ? [self, self, ...args] : [self, ...args],
          extent,
        });
      },
    });
  }

  #definition(clause: DefinitionClause, subject: Subject): void {
    const { name, isStatic } = clause;
    const variables = parameterVariables(clause.parameters ?? [], subject.context);
    const parameters = clause.parameters && variables.map(({ type }) => type);
    const spelt = (types?: readonly Type[]): string | undefined => types?.map(typeName).join();
    const isRepeated = this.environment.definitions
      .find(subject.type, name)
      .some(
        (other) => typeName(other.context) === typeName(subject.type) && spelt(other.parameters) === spelt(parameters),
      );
    if (isRepeated)
      subject.context.warn(
        "duplicate-name",
        `${quote(name)} is defined twice for ${typeName(subject.type)}.`,
        clause.start,
      );
    const hidden = parameters ? undefined : tableOfType(subject.type)?.slotNamed(name);
    if (hidden && !hidden.derived) {
      const message = `This definition hides the feature ${quote(name)} of ${typeName(subject.type)}.`;
      subject.context.warn("duplicate-name", message, clause.start, "Give it another name.");
    }
    const result = clause.type && resolveType(clause.type, subject.context);
    const context = subject.context.with(...variables);
    const expect: Expectation | undefined =
      result && ((typed) => coerce(typed, result, `The value of ${quote(name)}`, context));
    this.#define(name, { ...subject, context }, this.#deferred(context, clause.body, expect), {
      parameters,
      result,
      isStatic,
    });
  }

  #body({ body, kind }: ConstraintClause, subject: Subject): void {
    const { eClass, member, context } = subject;
    if (!eClass || !member) return;
    const obtain = this.#deferred(context, withoutResult(body, member, context), expectResultOf(member));
    if (!resourceOf(eClass)?.isShared) giveBody(eClass, member, obtain as () => Program);
    else if (kind !== "init") {
      // All workspaces share this class, so only these documents get to see the body.
      const parameters = isA(member, "EOperation")
        ? member.eParameters.map((parameter) => typeOfElement(parameter))
        : undefined;
      this.#define(member.name ?? "", subject, obtain, { parameters, result: typeOfElement(member) });
    }
  }

  #constraint({ name, message, body, start }: ConstraintClause, { type, context }: Subject, isOfModel = false): void {
    this.#checks.push(() => {
      const head = { context: isOfModel ? null : type, name, at: context.source.positionAt(start) };
      const constraint = constraintOf(
        head,
        new Program(context, body, expectVerdict),
        message && new Program(context, message),
      );
      if (constraint) this.constraints.push(constraint);
    });
  }
}

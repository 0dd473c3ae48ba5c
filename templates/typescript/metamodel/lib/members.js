// The properties and methods of a class's interface.
import { claim, INHERITED, identifier, KEYWORDS, propertyKey } from "./syntax.js";

/** The methods of mdd's EObject. A feature hides one of the same name, and an operation does not. */
const METHODS = new Set(
  `eAllContents eClass eContainer eContainmentFeature eContents eGet eIsProxy eIsSet eOnChange ePosition eResource eSet
  eUnset toString`.split(/\s+/),
);

/** The fields in which mdd keeps an object's state. Features of these names have no property. */
const KERNEL_FIELD = /^\$(table|values|container|containment|resource|id|proxy|pending|origin|offset|mark)$/;

export class Members {
  /** No type can say that a name is a method in one class and a property in its subclass. */
  #hiddenOperations = new Set();

  /** `trustsBounds` leaves `null` out of the type of a required feature. */
  constructor(ecore, trustsBounds) {
    this.ecore = ecore;
    this.trustsBounds = trustsBounds;
    const classes = ecore.packages().flatMap(({ eClassifiers }) => eClassifiers.filter((t) => ecore.is(t, "EClass")));
    for (const eClass of classes) {
      const taken = new Set([...METHODS, ...INHERITED, ...this.#builtInNames(eClass)]);
      for (const { name } of eClass.eAllStructuralFeatures) taken.add(name);
      for (const operation of eClass.eAllOperations) {
        if (!operation.name || taken.has(operation.name)) this.#hiddenOperations.add(operation);
      }
    }
  }

  /** What a class has from the classes of Ecore that it extends. */
  #builtInNames(eClass) {
    const builtIn = eClass.eAllSuperTypes.filter(this.ecore.isBuiltIn);
    const names = builtIn.flatMap((type) => [...type.eStructuralFeatures, ...type.eOperations].map(({ name }) => name));
    return builtIn.some(({ name }) => name === "EClass") ? [...names, "create"] : names;
  }

  of(eClass, scope) {
    return [...this.#properties(eClass, scope), ...this.#methods(eClass, scope)];
  }

  #properties(eClass, scope) {
    const all = eClass.eAllStructuralFeatures.filter(({ name }) => name && !KERNEL_FIELD.test(name));
    const builtIn = this.#builtInNames(eClass);
    return [...new Set(all.map(({ name }) => name))].flatMap((name) => {
      const namesakes = all.filter((feature) => feature.name === name);
      const feature = namesakes.at(-1);
      const isPlain = namesakes.length === 1 && !METHODS.has(name) && !builtIn.includes(name);
      // Where supertypes may disagree on a name, TypeScript asks the heir to settle it.
      if (feature.eContainingClass !== eClass && (isPlain || eClass.eSuperTypes.length < 2)) return [];
      if (namesakes.length === 1 && !builtIn.includes(name)) return this.#property(feature, scope);
      const note = `Holds \`${this.#typeOf(feature, scope)}\`, but has no type, since it hides an inherited member.`;
      return { comment: this.#comment(feature, note), declaration: `${propertyKey(name)}: any;` };
    });
  }

  #property(feature, scope) {
    const isFixed = this.ecore.isComputed(feature) || !feature.changeable;
    const type = this.#typeOf(feature, scope, isFixed);
    const key = propertyKey(feature.name);
    const comment = this.#comment(feature);
    if (!METHODS.has(feature.name)) return { comment, declaration: `${isFixed ? "readonly " : ""}${key}: ${type};` };
    const getter = { comment, declaration: `get ${key}(): ${scope.hiding()}<${type}>;` };
    return isFixed ? getter : [getter, { declaration: `set ${key}(value: ${type});` }];
  }

  /** A name that a class declares, or has from two sides, lists all its overloads, as TypeScript asks. */
  #methods(eClass, scope) {
    const visible = (type) => type.eAllOperations.filter((operation) => !this.#hiddenOperations.has(operation));
    const all = visible(eClass);
    const inherited = eClass.eSuperTypes.map(visible);
    return [...new Set(all.map(({ name }) => name))].flatMap((name) => {
      const overloads = all.filter((operation) => operation.name === name);
      const sides = inherited.map((side) => side.filter((operation) => operation.name === name).length);
      const isAsInherited = sides.some(Boolean) && sides.every((count) => count === 0 || count === overloads.length);
      if (isAsInherited) return [];
      const own = overloads.filter((operation) => operation.eContainingClass === eClass);
      const methods = new Map();
      for (const operation of [...own, ...overloads.toReversed()]) {
        const { signature, declaration } = this.#method(operation, scope);
        if (!methods.has(signature)) methods.set(signature, { comment: this.#comment(operation), declaration });
      }
      return [...methods.values()];
    });
  }

  #method(operation, scope) {
    const taken = new Set(KEYWORDS);
    const types = operation.eParameters.map((parameter) => this.#typeOf(parameter, scope, true));
    const parameters = operation.eParameters.map(({ name }, at) => `${claim(taken, identifier(name))}: ${types[at]}`);
    const result = operation.eType ? this.#typeOf(operation, scope) : "void";
    return {
      signature: [...types, result].join(),
      declaration: `${propertyKey(operation.name)}(${parameters.join(", ")}): ${result};`,
    };
  }

  #typeOf(element, scope, isReadOnly = false) {
    const { is, valueKind } = this.ecore;
    const { eType } = element;
    const isObject = is(element, "EReference") || is(eType, "EClass");
    const item = isObject ? scope.objectType(eType) : scope.valueType(eType);
    const isMany = valueKind(eType) === "entry" || (element.many && !(is(element, "EReference") && element.container));
    if (isMany) return `${isReadOnly ? "readonly " : ""}${item}[]`;
    // A feature is null until it is set, even if it is required.
    const isGiven = element.required && (this.trustsBounds || !is(element, "EStructuralFeature"));
    return item === "unknown" || isGiven || (!isObject && eType.defaultValue !== null) ? item : `${item} | null`;
  }

  #comment(member, ...notes) {
    const { documentation, ocl } = this.ecore;
    const body = ocl(member).find(({ role }) => role === "derive" || role === "body")?.text;
    const code = body && (/[\n`]/.test(body) || body.length > 95 ? `\n\`\`\`ocl\n${body}\n\`\`\`` : ` \`${body}\``);
    const preset = member.defaultValueLiteral ? `@default ${JSON.stringify(member.defaultValueLiteral)}` : "";
    const isText = this.ecore.is(member, "EAttribute") && typeof member.defaultValue === "string";
    const shown = isText ? preset && `@default ${JSON.stringify(member.defaultValue)}` : preset.replaceAll('"', "");
    return [documentation(member), code && `In OCL:${code}`, ...notes, shown].filter(Boolean).join("\n");
  }
}

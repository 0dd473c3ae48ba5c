// The names of fields, accessors and operations. Each must be free in every class that inherits it.
import { capitalised, freeName, identifier, uncapitalised } from "./names.js";
import { erased } from "./values.js";

const INHERITED = [
  ...`clone() eAllContents() eContainer() eContainingFeature() eContents() eDescribe(java.util.Map)
    equals(java.lang.Object) finalize() getClass() hashCode() notify() notifyAll() toString()
    wait() wait(long) wait(long,int)`.split(/\s+/),
  ...["eChild", "eChildren", "eLink", "eLinks"].map((name) => `${name}(java.lang.String,java.lang.String)`),
];

export class MemberNames {
  /** By feature: `{ field, getter, setter, key }`, where `key` tells its reference from the object's others. */
  features = new Map();
  /** By operation: `{ name, signature, result }`. Those that override each other share one. */
  operations = new Map();
  #taken = new Map();
  #heirs = new Map();

  constructor(catalogue, values) {
    this.catalogue = catalogue;
    this.values = values;
    const obscuring = this.#namesInExpressions();
    for (const eClass of catalogue.classes) {
      // An interface with instances has a static `create()`.
      const own = catalogue.types.get(eClass).implementation ? ["create()"] : [];
      this.#taken.set(eClass, new Set([...INHERITED, ...obscuring, ...own]));
      for (const type of catalogue.lineageOf(eClass)) this.#heirs.set(type, [...(this.#heirs.get(type) ?? []), eClass]);
    }
    const ordered = [...new Set(catalogue.classes.flatMap((eClass) => catalogue.lineageOf(eClass)))];
    for (const eClass of ordered) for (const one of catalogue.featuresOf(eClass)) this.#nameFeature(eClass, one);
    for (const eClass of ordered) for (const one of catalogue.operationsOf(eClass)) this.#nameOperation(eClass, one);
  }

  /** A field would hide the start of `Size.SMALL`, or of `shop.Size.SMALL` where two types are named `Size`. */
  #namesInExpressions() {
    const { types, enums } = this.catalogue;
    const all = [...types.values()];
    const isAmbiguous = (type) => all.some((other) => other !== type && other.name === type.name);
    const enumTypes = enums.map((eEnum) => types.get(eEnum));
    const packages = enumTypes.filter(isAmbiguous).map(({ javaPackage }) => javaPackage.split(".")[0]);
    const hidesBox = all.some(({ name }) => name === "Double" || name === "Float");
    return [...enumTypes.map(({ name }) => name), ...packages, ...(hidesBox ? ["java"] : [])];
  }

  /** `usesOf` gives all that a name would take up. */
  #claim(eClass, wanted, usesOf = (name) => [name]) {
    const scopes = this.#heirs.get(eClass).map((heir) => this.#taken.get(heir));
    const name = freeName(wanted, (one) => usesOf(one).some((use) => scopes.some((scope) => scope.has(use))));
    for (const scope of scopes) for (const use of usesOf(name)) scope.add(use);
    return name;
  }

  #nameFeature(eClass, feature) {
    const type = this.values.typeOf(feature);
    const own = identifier(feature.name);
    // `isOpen` is read with isOpen() and written with setOpen().
    const wanted = capitalised(type === "boolean" ? own.replace(/^is(?=\p{Lu})/u, "") : own);
    const verb = type === "boolean" ? "is" : "get";
    const stem = this.#claim(eClass, wanted, (name) => [`${verb}${name}()`, `set${name}(${erased(type)})`]);
    this.features.set(feature, {
      field: this.#claim(eClass, uncapitalised(own)),
      getter: verb + stem,
      setter: `set${stem}`,
      key: this.#claim(eClass, `#${feature.name}`).slice(1),
    });
  }

  #nameOperation(eClass, operation) {
    const { catalogue, values } = this;
    const parameters = operation.eParameters.map((parameter) => values.typeOf(parameter));
    const result = values.typeOf(operation);
    const isOverridden = (other) =>
      other.name === operation.name &&
      this.operations.get(other).parameters.join() === parameters.join() &&
      (this.operations.get(other).result === result || this.#narrows(operation, other));
    const inherited = catalogue.inheritedOperations(eClass);
    const overridden = this.operations.get(inherited.find(isOverridden));
    const siblings = catalogue.operationsOf(eClass).map((other) => this.operations.get(other));
    if (overridden && !siblings.includes(overridden)) {
      this.operations.set(operation, overridden);
      return;
    }
    const signatureOf = (name) => `${name}(${parameters.map(erased)})`;
    const name = this.#claim(eClass, identifier(operation.name), (one) => [signatureOf(one)]);
    this.operations.set(operation, { name, parameters, result });
  }

  #narrows({ eType, many }, other) {
    return (
      many === other.many && this.catalogue.ecore.is(eType, "EClass") && eType.eAllSuperTypes.includes(other.eType)
    );
  }
}

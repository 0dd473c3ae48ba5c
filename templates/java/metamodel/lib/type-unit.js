// One Java file for a class: a class, an interface, or the class that implements such an interface.
import { claim, Imports, uncapitalised } from "./names.js";
import { javadocText, stringLiteral } from "./text.js";
import { boxed, erased } from "./values.js";

export class TypeUnit {
  fields = [];
  methods = [];
  #imports;
  #regions = new Set();

  /** `type` is the class's own entry in the catalogue, or that of its implementation. */
  constructor({ catalogue, values, names }, eClass, type) {
    Object.assign(this, { catalogue, values, names, eClass, ecore: catalogue.ecore });
    this.javaPackage = type.javaPackage;
    this.name = type.name;
    this.#imports = new Imports(type.javaPackage, catalogue.neighbours.get(type.javaPackage));
    if (!catalogue.isInterface(eClass)) this.#buildClass();
    else if (type === catalogue.types.get(eClass)) this.#buildInterface(type);
    else this.#buildImplementation();
    this.imports = this.#imports.list;
    this.hasRegions = this.methods.some(({ region }) => region);
  }

  #spell = (type) => this.#imports.spell(type);

  #listOf(classes) {
    return classes.map((eClass) => this.#spell(this.catalogue.types.get(eClass).qualified)).join(", ");
  }

  #support(name) {
    return this.#spell(`${this.catalogue.support}.${name}`);
  }

  #buildClass() {
    const { catalogue, eClass } = this;
    const superClass = catalogue.superClassOf(eClass);
    const interfaces = catalogue.superTypesOf(eClass).filter((type) => type !== superClass);
    const base = superClass ? this.#listOf([superClass]) : this.#support("AbstractModelObject");
    const implemented = interfaces.length > 0 ? ` implements ${this.#listOf(interfaces)}` : "";
    this.comment = this.#comment(eClass);
    this.head = `public ${eClass.abstract ? "abstract " : ""}class ${this.name} extends ${base}${implemented}`;
    const inherited = superClass ? catalogue.lineageOf(superClass) : [];
    this.#addFeatures(catalogue.lineageOf(eClass).filter((type) => !inherited.includes(type)));
    this.#addBodies("public");
  }

  #buildInterface({ implementation }) {
    const { catalogue, eClass } = this;
    const bases = this.#listOf(catalogue.superTypesOf(eClass)) || this.#support("ModelObject");
    this.comment = this.#comment(eClass);
    this.head = `public interface ${this.name} extends ${bases}`;
    if (implementation)
      this.methods.push({ head: `static ${this.name} create()`, body: `return new ${implementation.name}();` });
    for (const feature of this.#storedFeatures(eClass)) {
      this.methods.push(...this.#accessors(feature).map(({ head, comment }) => ({ head, comment })));
    }
    this.#addBodies("default");
  }

  #buildImplementation() {
    const own = this.#listOf([this.eClass]);
    this.comment = [`What {@link ${own}#create()} makes.`];
    this.head = `final class ${this.name} extends ${this.#support("AbstractModelObject")} implements ${own}`;
    this.#addFeatures(this.catalogue.lineageOf(this.eClass));
  }

  #storedFeatures(eClass) {
    return this.catalogue.featuresOf(eClass).filter((feature) => !this.ecore.isComputed(feature));
  }

  #addFeatures(owners) {
    for (const owner of owners) {
      const annotation = this.catalogue.isInterface(owner) && this.#override();
      for (const feature of this.#storedFeatures(owner)) {
        this.fields.push(this.#field(feature));
        for (const { head, body, comment } of this.#accessors(feature))
          this.methods.push({ head: `public ${head}`, body, ...(annotation ? { annotation } : { comment }) });
      }
    }
    this.#addDescription(owners.flatMap((owner) => this.#storedFeatures(owner)));
  }

  /** References are left out of `toString()`, since they may lead in a circle. */
  #addDescription(features) {
    const lines = features
      .filter((feature) => this.ecore.is(feature, "EAttribute"))
      .map((attribute) => this.names.features.get(attribute))
      .map(({ key, field }) => `values.put(${stringLiteral(key)}, ${field === "values" ? "this.values" : field});`);
    if (lines.length === 0) return;
    this.methods.push({
      annotation: this.#override(),
      head: `protected void eDescribe(${this.#spell("java.util.Map<java.lang.String, java.lang.Object>")} values)`,
      body: ["super.eDescribe(values);", ...lines].join("\n"),
    });
  }

  #override() {
    return `@${this.#spell("java.lang.Override")}`;
  }

  /** The other end, where both are stored and agree on each other. */
  #oppositeOf(reference) {
    const opposite = reference.eOpposite;
    const isSound = opposite?.eOpposite === reference && this.names.features.has(opposite);
    return isSound && !this.ecore.isComputed(opposite) ? opposite : undefined;
  }

  /** Whether its values are in a `Reference`, which keeps them unique and in step with other objects. */
  #isManaged(feature) {
    if (!this.ecore.is(feature, "EReference")) return false;
    return feature.containment || this.#oppositeOf(feature) !== undefined || (feature.many && feature.unique);
  }

  #field(feature) {
    const { values, names } = this;
    const { field, key } = names.features.get(feature);
    const isMany = values.isMany(feature);
    if (this.#isManaged(feature)) {
      const opposite = this.#oppositeOf(feature);
      const maker = feature.containment ? (isMany ? "eChildren" : "eChild") : isMany ? "eLinks" : "eLink";
      const back = opposite ? stringLiteral(names.features.get(opposite).key) : "null";
      const type = `${this.#support("Reference")}<${this.#spell(boxed(values.itemType(feature)))}>`;
      return `private final ${type} ${field} = ${maker}(${stringLiteral(key)}, ${back});`;
    }
    const type = this.#spell(values.typeOf(feature));
    if (isMany) return `private final ${type} ${field} = new ${this.#spell("java.util.ArrayList")}<>();`;
    const initial = values.initialValue(feature, this.#spell);
    return `private ${type} ${field}${initial === undefined ? "" : ` = ${initial}`};`;
  }

  #accessors(feature) {
    const { field, getter, setter } = this.names.features.get(feature);
    const type = this.#spell(this.values.typeOf(feature));
    const isMany = this.values.isMany(feature);
    const isWrapped = this.#isManaged(feature) && !isMany;
    const read = {
      comment: this.#comment(feature),
      head: `${type} ${getter}()`,
      body: `return ${field}${isWrapped ? ".get()" : ""};`,
    };
    // The code has no loader, so a feature that may not change needs its setter too, unless its other end can set it.
    if (isMany || (!feature.changeable && isWrapped && this.#oppositeOf(feature)?.changeable)) return [read];
    const body = isWrapped ? `this.${field}.set(${field});` : `this.${field} = ${field};`;
    return [read, { head: `void ${setter}(${type} ${field})`, body }];
  }

  /** Derived features and operations, whose bodies the user writes. */
  #addBodies(modifier) {
    const { catalogue, eClass, names } = this;
    const add = (member, { name, parameters = [], result }, isOverride) => {
      const taken = new Set();
      const declared = parameters.map(
        (type, at) => `${this.#spell(type)} ${claim(taken, uncapitalised(member.eParameters[at].name))}`,
      );
      // Simple names, so that the region outlives a change of package.
      const types = parameters.map((type) => erased(type).replace(/.*\./, ""));
      const exception = this.#spell("java.lang.UnsupportedOperationException");
      this.methods.push({
        comment: this.#comment(member),
        annotation: isOverride && this.#override(),
        head: `${modifier} ${this.#spell(result)} ${name}(${declared.join(", ")})`,
        region: claim(this.#regions, `${name}(${types.join(",")})`),
        body: `throw new ${exception}(${stringLiteral(`${this.name}.${name}`)});`,
      });
    };
    for (const feature of catalogue.featuresOf(eClass).filter(this.ecore.isComputed))
      add(feature, { name: names.features.get(feature).getter, result: this.values.typeOf(feature) }, false);
    const inherited = catalogue.inheritedOperations(eClass);
    for (const operation of [...catalogue.operationsOf(eClass), ...this.#contested(inherited)]) {
      const method = names.operations.get(operation);
      const isOverride = inherited.some((other) => names.operations.get(other) === method);
      add(operation, method, isOverride);
    }
  }

  /** The operations that come from two supertypes with different bodies. Java asks the class to settle them. */
  #contested(inherited) {
    const { catalogue, eClass, names } = this;
    const own = catalogue.operationsOf(eClass).map((operation) => names.operations.get(operation));
    const methods = new Map(inherited.map((operation) => [names.operations.get(operation), operation]));
    return [...methods].flatMap(([method, operation]) => {
      const owners = inherited.filter((one) => names.operations.get(one) === method).map((one) => one.eContainingClass);
      const isSettled = catalogue.superTypesOf(eClass).some((side) => {
        const lineage = catalogue.lineageOf(side);
        return owners.every((owner) => lineage.includes(owner));
      });
      return isSettled || own.includes(method) ? [] : [operation];
    });
  }

  #comment(element) {
    const body = this.ecore.ocl(element).find(({ role }) => role === "derive" || role === "body")?.text;
    const code = body && javadocText(body);
    const inOcl =
      code && (code.includes("\n") ? ["In OCL:", `<pre>\n${code}\n</pre>`] : [`In OCL: <code>${code}</code>`]);
    return [javadocText(this.ecore.documentation(element)), ...(inOcl ?? [])];
  }
}

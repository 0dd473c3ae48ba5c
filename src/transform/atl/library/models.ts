// Types and reflection.
import { quote } from "../../../diagnostics/index.js";
import { type EClass, EObject, isA, isConcrete, tableOf } from "../../../ecore/index.js";
import {
  ANY,
  briefly,
  Collection,
  Invalid,
  OclMap,
  type Operations,
  Tuple,
  type Type,
  typeFromValue,
  typeName,
  type Value,
} from "../../../ocl/index.js";
import { type Model, type Setter, TargetModel } from "../../engine/index.js";
import type { Context } from "../context.js";
import { ATTRIBUTE, type Member, typeNameOf, typeOf } from "../members.js";
import { featureReader, isEnumLiteral, THIS_MODULE } from "../values.js";

function isOfOtherType(value: Value, type: Type, isExact: boolean): boolean {
  switch (type.kind) {
    case "collection":
      return value instanceof Collection && (value.kind === type.name || (!isExact && type.name === "Collection"));
    case "map":
      return value instanceof OclMap;
    case "tuple":
      return value instanceof Tuple;
    case "model":
      return isA(type.classifier, "EEnum") && isEnumLiteral(value);
    default:
      return type === ANY ? !isExact : !(value instanceof EObject) && typeNameOf(value) === typeName(type);
  }
}

function typeTest(isExact: boolean): (value: Value, type: Value) => Value {
  return (value, type) => {
    if (isA(type, "EClass")) {
      return value instanceof EObject && (isExact ? value.$table.eClass === type : value.$table.conformsTo(type));
    }
    const other = typeFromValue(type);
    return other ? isOfOtherType(value, other, isExact) : new Invalid(`${briefly(type)} is no type`);
  };
}

function reflection(context: Context): Operations {
  const { world, members, editor } = context;
  const setters = new Map<string, Setter>();
  const set = (owner: EObject, feature: string, value: Value, replaces: boolean): Value => {
    const key = `${replaces} ${feature}`;
    const locate = () => ({ file: context.program.main.source.file });
    if (!setters.has(key)) setters.set(key, editor.setter({ feature, replaces, locate }));
    if (!owner.$table.slotNamed(feature)) return lacking(owner, feature);
    setters.get(key)?.(owner, value);
    return owner;
  };
  const attributeOf = (self: Value, name: string): Member | undefined => members.find(typeOf(self), name, ATTRIBUTE);
  const lacking = (self: Value, name: string): Invalid => new Invalid(`${briefly(self)} has no feature ${quote(name)}`);
  return {
    "OclElement.refImmediateComposite()": (self: EObject) => {
      world.noteRead(self);
      return self.$container;
    },
    "OclAny.refGetValue(String)": (self: Value, name: string) => {
      const attribute = attributeOf(self, name);
      if (attribute) return attribute.invoke([self]);
      const slot = self instanceof EObject && self.$table.slotNamed(name);
      return slot ? featureReader(slot)(self) : lacking(self, name);
    },
    "OclAny.refSetValue(String, OclAny)": (self: Value, name: string, value: Value) => {
      const attribute = self === THIS_MODULE && attributeOf(self, name);
      if (!attribute) return lacking(self, name);
      attribute.assign?.(value);
      return self;
    },
    "Tuple.refGetValue(String)": (self: Tuple, name: string) => self.parts.get(name) ?? null,
    "OclElement.refSetValue(String, OclAny)": (self: EObject, name: string, value: Value) =>
      set(self, name, value, context.machine.bindingReplaces),
    "OclElement.refUnsetValue(String)": (self: EObject, name: string) => set(self, name, null, true),
    "OclAny.refInvokeOperation(String, Sequence)": (self: Value, name: string, { items }: Collection) => {
      const helper = members.find(typeOf(self), name, items.length);
      if (helper) return helper.invoke([self, ...items]);
      return context.dialect.library.dispatcher(name, items.length)(self, items[0], items[1], items[2]);
    },
  };
}

function classOperations({ world }: Context): Operations {
  const extents = new Map<Model, (type: EClass) => Collection>();
  const inModel = (use: (type: EClass, model: Model, detail: string) => Value) => {
    return (type: EObject, name: string, detail: string): Value => {
      const model = world.modelNamed(name);
      if (!isA(type, "EClass")) return new Invalid(`${briefly(type)} is no class`);
      return model ? use(type, model, detail) : new Invalid(`there is no model ${quote(name)}`);
    };
  };
  const newInstance = (type: EClass, model: Model | undefined): Value => {
    if (!isConcrete(type)) return new Invalid(`class ${quote(type.name)} is abstract`);
    return model instanceof TargetModel ? model.create(tableOf(type)) : new Invalid("there is no output for it");
  };
  return {
    "OclElement.allInstancesFrom(String)": inModel((type, model) => {
      if (!extents.has(model)) extents.set(model, world.extentIn([model]));
      return extents.get(model)?.(type) ?? null;
    }),
    "OclElement.getInstanceById(String, String)": inModel(
      (type, model, id) => model.instancesOf(type).find((object) => object.$id === id) ?? null,
    ),
    "OclElement.newInstanceIn(String)": inModel(newInstance),
    "OclElement.newInstance()": (type: EObject) =>
      isA(type, "EClass") ? newInstance(type, world.outputFor(type)) : new Invalid(`${briefly(type)} is no class`),
    "OclElement.isInModel(String)": (self: EObject, name: string) => world.modelOf(self)?.name === name,
  };
}

export function modelOperations(context: Context): Operations {
  return {
    "OclAny.oclIsKindOf(OclAny)": typeTest(false),
    "OclAny.oclIsTypeOf(OclAny)": typeTest(true),
    ...reflection(context),
    ...classOperations(context),
  };
}

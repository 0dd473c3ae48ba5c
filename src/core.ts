// `mdd/core`: all that runs without Node. Whatever is exported here must keep working in every later release.
export { type Diagnostic, formatDiagnostic, MddError, type Position, type Severity } from "./diagnostics/index.js";
export { type DiagramOptions, diagram } from "./diagram/diagram.js";
export { type Difference, type DifferenceSide, diff } from "./diff/diff.js";
export { formatDiff } from "./diff/format.js";
export { History } from "./ecore/history.js";
export {
  type Change,
  copy,
  type DynamicObject,
  deleteObjects,
  type EAnnotation,
  type EAttribute,
  type EClass,
  type EClassifier,
  Ecore,
  type EDataType,
  type EEnum,
  type EEnumLiteral,
  type EGenericType,
  type EModelElement,
  type ENamedElement,
  EObject,
  type EOperation,
  type EPackage,
  type EParameter,
  type EReference,
  type EStringToStringMapEntry,
  type EStructuralFeature,
  type ETypedElement,
  type ETypeParameter,
  equals,
  type FeatureMapEntry,
  type Initializer,
  implement,
  type Resource,
  type SaveOptions,
  type Usage,
  usages,
} from "./ecore/index.js";
export { type GeneratedFile, type GenerateOptions, generate } from "./generate/index.js";
export type { Trace } from "./transform/engine/trace.js";
export { type TransformOptions, type TransformResult, transform } from "./transform/transform.js";
export {
  defineRules,
  type LazyRule,
  type RuleKit,
  type Rules,
  type RulesOptions,
} from "./transform/typescript/rules.js";
export {
  type FileReport,
  type Invariant,
  invariant,
  type ValidateFilesOptions,
  type ValidateOptions,
  validate,
  validateFiles,
  validateJson,
} from "./validate/index.js";
export { defineMetamodel, type EmbeddedMetamodel } from "./workspace/embedded-metamodel.js";
export {
  type ConvertOptions,
  convert,
  type Domain,
  type FolderEntry,
  type Host,
  type LoadOptions,
  MemoryHost,
  type OutputFile,
  type QueryOptions,
  query,
  type StereotypedClass,
  Workspace,
  type WorkspaceOptions,
} from "./workspace/index.js";

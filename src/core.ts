// `mdd/core`: all that runs without Node. Whatever is exported here must keep working in every later release.
export { type Diagnostic, formatDiagnostic, MddError, type Position } from "./diagnostics/index.js";
export * from "./diagram/public.js";
export * from "./diff/public.js";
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
  EObject,
  type EOperation,
  type EPackage,
  type EParameter,
  type EReference,
  type EStructuralFeature,
  type ETypeParameter,
  equals,
  type FeatureMapEntry,
  implement,
  type Resource,
  type SaveOptions,
  type Usage,
  usages,
} from "./ecore/index.js";
export * from "./ecore/public.js";
export { type GeneratedFile, type GenerateOptions, generate } from "./generate/index.js";
export * from "./generate/public.js";
export { type Trace, type TransformOptions, type TransformResult, transform } from "./transform/index.js";
export * from "./transform/public.js";
export * from "./workspace/public.js";
export {
  type FileReport,
  type Invariant,
  invariant,
  type ValidateOptions,
  validate,
  validateFiles,
  validateJson,
} from "./validate/index.js";
export {
  convert,
  type Domain,
  type Host,
  type LoadOptions,
  MemoryHost,
  type QueryOptions,
  query,
  Workspace,
  type WorkspaceOptions,
} from "./workspace/index.js";

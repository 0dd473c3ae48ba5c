import type { Diagnostic } from "../../diagnostics/index.js";
import type { EObject, Resource } from "../../ecore/index.js";
import type { TargetModel } from "./models.js";
import type { Profile } from "./profile.js";

/** By the names that the transformation gives them. */
export type Inputs = ReadonlyMap<string, Resource<EObject>>;

/** Those who watch a run. */
export interface Observers {
  /** Hears what the transformation prints. */
  readonly log: (line: string) => void;
  readonly profile?: Profile;
}

/** What one run of one transformation leaves. */
export interface Outcome {
  /** The roots of each output. */
  readonly roots: ReadonlyMap<string, readonly EObject[]>;
  /** The outputs, and the copies that were made of inputs. */
  readonly models: readonly TargetModel[];
  /** Of a query. */
  readonly answer?: { readonly value: unknown; readonly text: string };
  readonly files: ReadonlyMap<string, string>;
  readonly warnings: readonly Diagnostic[];
}

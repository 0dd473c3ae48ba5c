import { type AnyClass, allSuperTypes, directSuperTypes, type EStructuralFeature, isA } from "../../ecore/index.js";
import { looseName } from "./names.js";

/** What a class itself declares, as far as the checks of its heirs ask. */
interface Declared {
  readonly eClass: AnyClass;
  readonly superTypes: readonly AnyClass[];
  readonly javaClass: string | null;
  readonly hasGenericSuperTypes: boolean;
  readonly features: readonly DeclaredFeature[];
}

interface DeclaredFeature {
  readonly feature: EStructuralFeature;
  /** All that have been read and have its loose name. Unless there are several, it clashes with none. */
  readonly namesakes: readonly EStructuralFeature[];
  readonly isId: boolean;
  readonly isRequiredContainer: boolean;
}

/** Each class is checked against all above it, so each is read only once. The metamodel must not change meanwhile. */
export class Hierarchy {
  readonly #classes = new Map<AnyClass, Declared>();
  readonly #namesakes = new Map<string | undefined, EStructuralFeature[]>();
  #last: readonly Declared[] = [];

  /** The supertypes in EMF's order, then the class itself. One on a cycle is there twice. */
  lineage(eClass: AnyClass): readonly Declared[] {
    // The checks of a class and of its features ask one after another.
    if (this.#last.at(-1)?.eClass !== eClass) {
      const above = allSuperTypes(eClass, (type) => this.#declared(type).superTypes);
      this.#last = [...above, eClass].map((type) => this.#declared(type));
    }
    return this.#last;
  }

  /** Those among all of a class's features that pass `test`. */
  features(eClass: AnyClass, test: (feature: DeclaredFeature) => boolean): EStructuralFeature[] {
    const found = new Set<EStructuralFeature>();
    for (const { features } of this.lineage(eClass)) for (const one of features) if (test(one)) found.add(one.feature);
    return [...found];
  }

  #declared(eClass: AnyClass): Declared {
    let declared = this.#classes.get(eClass);
    if (!declared) {
      declared = {
        eClass,
        superTypes: directSuperTypes(eClass),
        javaClass: eClass.instanceClassName,
        hasGenericSuperTypes: eClass.eGenericSuperTypes.length > 0,
        features: eClass.eStructuralFeatures.map((feature) => this.#declaredFeature(feature)),
      };
      this.#classes.set(eClass, declared);
    }
    return declared;
  }

  #declaredFeature(feature: EStructuralFeature): DeclaredFeature {
    const name = looseName(feature);
    const namesakes = this.#namesakes.get(name) ?? [];
    this.#namesakes.set(name, namesakes);
    namesakes.push(feature);
    return {
      feature,
      namesakes,
      isId: isA(feature, "EAttribute") && feature.iD,
      isRequiredContainer: isA(feature, "EReference") && feature.required && feature.container,
    };
  }
}

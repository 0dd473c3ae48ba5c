// The profile as Ecore has it: a class for each stereotype, whose features are the tagged values. It is derived from
// the metamodel of games, so that whatever a game can hold and UML cannot say has a tag of the same name.
import subsetText from "../../../metamodel/UMLSubset.emf?raw";
import {
  type AnyClass,
  allFeatures,
  classesOf,
  copy,
  type EClass,
  type EClassifier,
  Ecore,
  type EPackage,
  type EStructuralFeature,
  isA,
  lineage,
} from "../../ecore/index.js";
import { sharedMetamodel } from "../../workspace/index.js";
import { BoardGame } from "../generated/board-game.js";
import { STEREOTYPES } from "../stereotypes.js";

export const PROFILE_NAMESPACE = "urn:mdd:boardgame-profile:1";

/** Eclipse UML2 makes up a namespace each time that a profile is defined again. */
export const isProfileNamespace = (namespace: string): boolean =>
  namespace === PROFILE_NAMESPACE || namespace.startsWith("http:///schemas/BoardGameProfile/");
export const SUBSET_NAMESPACE = "urn:mdd:uml-subset:1";

/** The UML classes that stereotypes extend, where that is not Class. */
const METACLASSES: Readonly<Record<string, string>> = { BGEngine: "Component", BGState: "State" };
/** UML has names and comments of its own. */
const SAID_BY_UML = ["name", "gameName", "documentation"];
/** What the place of a class in UML does not tell. */
const FLAGS: Readonly<Record<string, string>> = { BGBoard: "isSecondary", BGGoal: "isSubGoal" };

function fillProfile(profile: EPackage): void {
  const stereotypes = new Map<AnyClass, string>(STEREOTYPES.map(([name, stereotype]) => [BoardGame[name], stereotype]));
  const isStereotyped = (type: AnyClass): boolean => lineage(type).some((above) => stereotypes.has(above));
  const aboveStereotypes = new Set([...stereotypes.keys()].flatMap(lineage));
  const isUmlElement = (type: EClassifier | null): boolean =>
    isA(type, "EClass") && (isStereotyped(type) || aboveStereotypes.has(type));

  const twins = new Map<EClassifier | null, EClassifier>();
  for (const type of BoardGame.ePackage.eClassifiers) {
    const name = stereotypes.get(type as AnyClass);
    if (!isA(type, "EClass")) twins.set(type, copy(type));
    else if (name) twins.set(type, Ecore.EClass.create({ name }));
    else if (!isUmlElement(type)) twins.set(type, Ecore.EClass.create({ name: type.name, abstract: type.abstract }));
  }
  const tagFor = (feature: EStructuralFeature): EStructuralFeature => {
    const { name, upperBound, unique, defaultValueLiteral, eType } = feature;
    const common = {
      name,
      upperBound,
      unique,
      eType: twins.get(eType) ?? (isA(eType, "EClass") ? Ecore.EObject : eType),
    };
    return isA(feature, "EReference")
      ? Ecore.EReference.create({ ...common, containment: feature.containment })
      : Ecore.EAttribute.create({ ...common, defaultValueLiteral });
  };
  for (const type of classesOf([BoardGame.ePackage]).filter((some) => twins.has(some))) {
    const twin = twins.get(type) as EClass;
    const parent = lineage(type).findLast((above) => above !== type && twins.has(above));
    const name = stereotypes.get(type);
    const inherited = parent ? allFeatures(parent) : [];
    const tags = allFeatures(type).filter(
      (feature) =>
        !inherited.includes(feature) &&
        !(name && (SAID_BY_UML.includes(feature.name ?? "") || isUmlElement(feature.eType))),
    );
    if (parent) twin.eSuperTypes.push(twins.get(parent) as EClass);
    // Any object may be the base, so that the profile also serves with the whole of UML.
    else if (name)
      twin.eStructuralFeatures.push(
        Ecore.EReference.create({ name: `base_${METACLASSES[name] ?? "Class"}`, eType: Ecore.EObject, lowerBound: 1 }),
      );
    twin.eStructuralFeatures.push(...tags.map(tagFor));
    if (name && FLAGS[name])
      twin.eStructuralFeatures.push(Ecore.EAttribute.create({ name: FLAGS[name], eType: Ecore.EBoolean }));
  }
  profile.eClassifiers.push(...twins.values());
}

export const umlSubset = sharedMetamodel("UMLSubset.emf", subsetText, (subset) =>
  fillProfile(subset.eSubpackages[0] as EPackage),
);

export const profilePackage = (): EPackage => umlSubset().eSubpackages[0] as EPackage;

/** The feature by which a stereotype's application names its UML element. */
export const isBase = ({ name }: { readonly name: string | null }): boolean => name?.startsWith("base_") ?? false;

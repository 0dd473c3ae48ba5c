// Generated from metamodel/GameDSL.emf by scripts/generate-types.js. Do not edit.
import text from "../../../metamodel/GameDSL.emf?raw";
import type { EClass, EObject, EPackage } from "../../ecore/index.js";
import { sharedMetamodel } from "../../workspace/index.js";
import { classesByName } from "../classes-by-name.js";

export declare namespace GameDSL {
  /** Any named part of a game. */
  interface Element extends EObject {
    name: string | null;
    documentation: string | null;
    properties: Property[];
  }

  /** A whole game. */
  interface Game extends Element {
    title: string | null;
    Author: string | null;
    description: string | null;
    entities: Entity[];
    players: Player[];
    states: State[];
    actions: Action[];
    events: Event[];
    rules: Rule[];
    objectives: Objective[];
    levels: Level[];
  }

  /** A kind of object in the game's world. */
  interface Entity extends Element {
    symbols: string[];
  }

  /** An entity that players control. */
  interface ActiveEntity extends Entity {
    reach: string | null;
  }

  /** An entity that no player controls. */
  interface StaticEntity extends Entity {}

  /** An entity that others stand in, such as a board. */
  interface ContainerObject extends StaticEntity {
    shape: string | null;
    filter: string | null;
    stacks: boolean;
  }

  /** A phase of the game. */
  interface Level extends Element {
    actions: Action[];
    rules: Rule[];
    objectives: Objective[];
  }

  /** Something that a player, or chance, does. */
  interface Action extends Element {
    chance: boolean;
    body: Instruction[];
  }

  /** A part of the game's condition. Its variables are its properties. */
  interface State extends Element {}

  /** Something that happens. Its parameters are its properties. */
  interface Event extends Element {}

  /** A seat at the game. */
  interface Player extends Element {
    count: string | null;
    controls: ActiveEntity[];
    actions: Action[];
    objectives: Objective[];
  }

  /** An event, a condition and what follows from them; or a set of rules. */
  interface Rule extends Element {
    timing: string | null;
    triggers: Element[];
    condition: string | null;
    body: Instruction[];
    parts: Rule[];
  }

  /** A rule that ends the game. Its parts are objectives, met in order. */
  interface Objective extends Rule {
    adjudicated: boolean;
  }

  /** A named value. Its own properties are its parameters or fields. */
  interface Property extends Element {
    kind: string | null;
    type: string | null;
    domain: string | null;
    value: string | null;
  }

  /** One statement: a keyword, the name that it binds, its expressions and the element that it names. */
  interface Instruction extends EObject {
    kind: string | null;
    name: string | null;
    documentation: string | null;
    arguments: string[];
    target: Element | null;
    body: Instruction[];
    otherwise: Instruction[];
  }
}

interface Classes {
  readonly ePackage: EPackage;
  readonly Element: EClass<GameDSL.Element>;
  readonly Game: EClass<GameDSL.Game>;
  readonly Entity: EClass<GameDSL.Entity>;
  readonly ActiveEntity: EClass<GameDSL.ActiveEntity>;
  readonly StaticEntity: EClass<GameDSL.StaticEntity>;
  readonly ContainerObject: EClass<GameDSL.ContainerObject>;
  readonly Level: EClass<GameDSL.Level>;
  readonly Action: EClass<GameDSL.Action>;
  readonly State: EClass<GameDSL.State>;
  readonly Event: EClass<GameDSL.Event>;
  readonly Player: EClass<GameDSL.Player>;
  readonly Rule: EClass<GameDSL.Rule>;
  readonly Objective: EClass<GameDSL.Objective>;
  readonly Property: EClass<GameDSL.Property>;
  readonly Instruction: EClass<GameDSL.Instruction>;
}

/** The classes of the GameDSL metamodel, which is read when the first of them is used. */
export const GameDSL: Classes = classesByName(sharedMetamodel("GameDSL.emf", text), [
  "Element",
  "Game",
  "Entity",
  "ActiveEntity",
  "StaticEntity",
  "ContainerObject",
  "Level",
  "Action",
  "State",
  "Event",
  "Player",
  "Rule",
  "Objective",
  "Property",
  "Instruction",
]);

import { quote } from "../../../diagnostics/index.js";
import type { Expression } from "../../../ocl/index.js";
import type { NotationItem } from "../../text/fragment-syntax.js";
import { notationOf } from "../../text/fragments.js";
import { constantOf } from "../expressions/built-ins.js";
import { evaluateAs, evaluateTo } from "../expressions/evaluate.js";
import { constantScope, type Scope, startOf } from "../expressions/scope.js";
import type { Lowering } from "../lowering.js";
import { Misuse, placed } from "../misuse.js";
import { holderKind } from "../outline.js";
import { fillOf } from "../puzzle/fill.js";
import { asCollection } from "../values/derived.js";
import type { SimpleType } from "../values/types.js";
import { numberOf, type Value } from "../values/value.js";
import { variableNamed } from "../variables.js";
import { type Field, literal, optional, separated } from "./fields.js";
import { countField, type Dress, fillField, levelField, moverField, symbolField, variableField } from "./slots.js";
import { extraFields, standardFields } from "./standard.js";

/** Where an item stands. */
interface Setting {
  readonly scope: Scope;
  /** What the nearest `each` has come to. */
  readonly current?: Value;
  readonly isCompact: boolean;
}

function currentOf({ current }: Setting, type: "Cell" | "Player", name: string): number {
  if (current?.type === type) return numberOf(current);
  throw new Misuse(
    `${quote(name)} is of one ${type.toLowerCase()}.`,
    `Write 'each(${type === "Cell" ? "cells" : "players"}, ${name})'.`,
  );
}

function constantNumber(node: Expression, scope: Scope, type: SimpleType): number {
  return numberOf(constantOf(evaluateAs(node, scope, type)));
}

function fieldOf(item: NotationItem & { kind: "field" }, setting: Setting): Field {
  const { scope, isCompact } = setting;
  const { game } = scope;
  const { value: node, spellings, blank, hasRuns } = item;
  const spelledAs =
    spellings &&
    ((type: SimpleType) => spellings.map(({ value, text }) => [text, constantNumber(value, scope, type)] as const));
  const dress: Dress = { blank, hasRuns, isCompact, spelledAs };
  const name =
    node.kind === "name" ? node.path.join("::") : node.kind === "property" || node.kind === "call" ? node.name : "";
  const holder = (type: "Cell" | "Player"): number =>
    node.kind === "property" ? constantNumber(node.source, scope, type) : currentOf(setting, type, name);
  const [declared] = game.outline.variables.get(name) ?? [];
  if (declared && node.kind !== "call") {
    const per = holderKind(declared);
    return variableField(
      game,
      variableNamed(game, name),
      per === "game" ? 0 : holder(per === "cell" ? "Cell" : "Player"),
      dress,
    );
  }
  if (name === fillOf(game)?.element.name) return fillField(game, holder("Cell"), dress);
  if (name === "symbol") return symbolField(game, holder("Cell"), dress);
  if (name === "me") return moverField(game, dress);
  if (name === "level") return levelField(game);
  if (name === "count" && node.kind === "call" && node.arguments[0]) {
    const [player, kind] = node.arguments;
    return countField(
      game,
      holder("Cell"),
      kind ? constantNumber(kind, scope, "Kind") : 1,
      constantNumber(player, scope, "Player"),
    );
  }
  throw new Misuse(
    "This is no field of a position.",
    "A field is a variable, 'symbol', 'count(player)', 'me' or 'level'.",
  );
}

function fieldsOf(item: NotationItem, setting: Setting): Field[] {
  const { scope } = setting;
  return placed(
    () => startOf(scope, item),
    () => {
      if (item.kind === "text") return literal(item.text);
      if (item.kind === "optional") return optional(item.items.flatMap((inner) => fieldsOf(inner, setting)));
      if (item.kind === "field") return [fieldOf(item, setting)];
      const among = item.among
        ? evaluateTo(item.among, scope, (value) => constantOf(asCollection(scope.out, value)))
        : setting.current;
      if (among?.is !== "collection")
        throw new Misuse("This 'each' needs to say what it goes through.", "Write, say, 'each(cells, symbol)'.");
      const inner = (current: Value): Field[] =>
        fieldsOf(item.item, { scope, current, isCompact: item.separator === "" });
      return separated((among.items ?? []).map(inner), item.separator);
    },
  );
}

function ownFields(game: Lowering): Field[] | undefined {
  const fragment = notationOf(game.outline.root);
  const scope = { ...constantScope(game), fragment };
  return fragment?.tree.flatMap((item) => fieldsOf(item, { scope, isCompact: false }));
}

export function positionFields(game: Lowering): Field[] {
  const own = ownFields(game) ?? [];
  const fields = own.length > 0 ? own : standardFields(game);
  return [...fields, ...extraFields(game, fields)];
}

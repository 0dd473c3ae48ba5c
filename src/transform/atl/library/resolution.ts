// The operations of thisModule that lead from sources to targets.
import { quote } from "../../../diagnostics/index.js";
import { Collection, Invalid, keyOf, type Operations, type Value } from "../../../ocl/index.js";
import type { Link } from "../../engine/index.js";
import type { Context } from "../context.js";
import { MODULE } from "../members.js";
import { THIS_MODULE } from "../values.js";

function targetOf(link: Link | undefined, name: string | undefined): Value {
  return link?.target(name === undefined ? 0 : link.rule.targetNames.indexOf(name)) ?? null;
}

export function resolutionOperations({ links, uniqueLinks, members }: Context): Operations {
  const byRule = (_: Value, source: Value, rule: string, name?: string): Value => {
    const matched = links.find(source);
    return targetOf(matched?.rule.name === rule ? matched : uniqueLinks.get(rule)?.get(keyOf(source)), name);
  };
  const applying = (self: Value, source: Value, rule: string, name?: string): Value => {
    const sources = source instanceof Collection ? source.items : [source];
    const member = uniqueLinks.has(rule) && members.find(MODULE, rule, sources.length);
    if (!member) return new Invalid(`there is no unique lazy rule ${quote(rule)} for these sources`);
    member.invoke([THIS_MODULE, ...sources]);
    return byRule(self, source, rule, name);
  };
  return {
    "OclAny.resolveTemp(OclAny, String)": (_: Value, source: Value, name: string) => targetOf(links.find(source), name),
    // The others are EMFTVM's.
    "OclAny.resolveTemp(OclAny, String, String)": byRule,
    "OclAny.resolve()": (self: Value) => links.resolve(self),
    "OclAny.resolve(String)": (self: Value, rule: string) => byRule(self, self, rule),
    "OclAny.resolveApply(OclAny, String)": applying,
    "OclAny.resolveApply(OclAny, String, String)": applying,
  };
}

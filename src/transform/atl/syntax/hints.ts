import { type Diagnostic, didYouMean } from "../../../diagnostics/index.js";
import { RULE_MODIFIERS } from "./ast.js";

export const HELPER_FORM = "A helper is written 'helper context Metamodel!Class def : name : Type = value;'.";

/** Usual slips, by the message and by the line from the token that does not fit. */
const SLIPS: readonly [message: RegExp, from: RegExp, hint: string][] = [
  [/^Expected (?:',' or )?'\)'/, /^"?\w+"?\s*<-/, "Put a comma between two bindings."],
  [/^Expected (?:',' or )?'\)'/, /^;/, "Bindings are separated by commas."],
  [/^Expected '}'/, /^"?\w+"?\s*:/, "Put a comma between two elements of a pattern, and 'to' before the first target."],
  [/^Expected '}'/, /^(?:$|(?:helper|rule|lazy|unique|abstract)\b)/, "A '{' before this is still open."],
  [/^Expected (?:',' or )?'\)'/, /^(?:$|}|(?:to|do|using)\b)/, "A '(' before this is still open."],
  [/^Expected '}'/, /^{/, "Bindings and guards stand in parentheses."],
  [/^(?:Expected '}'|';' cannot)/, /^;/, "No ';' follows a pattern or a rule."],
  [/^/, /^!=/, "Write '<>' for \"differs\"."],
  [/^Expected an expression/, /^!/, "Write 'not' for negation."],
  [/^(?:'def' cannot|Expected 'def')/, /^(?:def\b|:(?!:))/, HELPER_FORM],
  [/^Expected '<-'/, /^[=:<.]/, "A binding is written 'name <- value'."],
  [/^Expected '(?:def|})'/, /^(?:\.|::)\w/, "A class is written 'Metamodel!Class'."],
  [/^Expected/, /^::\w/, "An enum literal is written '#name', and a class 'Metamodel!Class'."],
  [/^Expected 'endif'/, /^/, "Each 'if' ends in an 'endif' of its own, also after 'else if'."],
  [/^Expected a name/, /^[)}]/, "No comma follows the last of a list."],
  [/^Expected ';'/, /^(?:$|}|(?:helper|rule|lazy|create|uses)\b)/, "Headers, helpers and statements end in ';'."],
];

const STARTERS = ["module", "helper", "rule", "uses", "from", "using", ...RULE_MODIFIERS];

export function withHint(problem: Diagnostic): Diagnostic {
  const excerpt = problem.at?.excerpt;
  if (problem.hint || problem.code !== "syntax" || !excerpt) return problem;
  const rest = excerpt.text.slice(excerpt.caret);
  const slip = SLIPS.find(([message, from]) => message.test(problem.message) && from.test(rest));
  const word = /^\w{3,}/.exec(rest)?.[0];
  return { ...problem, hint: slip?.[2] ?? (word && didYouMean(word, STARTERS)) };
}

export { defineRules, type LazyRule, type RuleKit, type Rules } from "./typescript/rules.js";

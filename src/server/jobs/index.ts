// What a worker can be asked. Each job is loaded on first use, so a referee never loads the compiler.
import type { Diagnostic } from "../../diagnostics/index.js";

const referee = () => import("./referee.js");
const compiler = () => import("./compiler.js");
const editor = () => import("./editor.js");

export const JOBS = {
  advance: async () => (await referee()).advance,
  takeBack: async () => (await referee()).takeBack,
  think: async () => (await referee()).think,
  readRules: async () => (await compiler()).readRules,
  compile: async () => (await compiler()).compile,
  illustrate: async () => (await compiler()).illustrate,
  openDraft: async () => (await editor()).openDraft,
  checkDraft: async () => (await editor()).checkDraft,
  verifyDraft: async () => (await editor()).verifyDraft,
  draftRules: async () => (await editor()).draftRules,
  analyzeDraft: async () => (await editor()).analyzeDraft,
};

export type JobName = keyof typeof JOBS;
type JobOf<Name extends JobName> = Awaited<ReturnType<(typeof JOBS)[Name]>>;
export type JobInput<Name extends JobName> = Parameters<JobOf<Name>>[0];
export type JobOutput<Name extends JobName> = Awaited<ReturnType<JobOf<Name>>>;

export type JobReply =
  { readonly output: unknown } | { readonly diagnostics: readonly Diagnostic[] } | { readonly fault: unknown };

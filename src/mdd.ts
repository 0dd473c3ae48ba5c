#!/usr/bin/env node
// Runs src/cli/main.ts, as scripts/bundle-command.js has built it.
import { createRequire } from "node:module";
import type * as Command from "./cli/main.js";

// Importing a built-in module would also load all that it offers lazily.
const require = createRequire(import.meta.url);
const { existsSync, readFileSync }: typeof import("node:fs") = require("node:fs");
const { Script }: typeof import("node:vm") = require("node:vm");
const { fileURLToPath }: typeof import("node:url") = require("node:url");

/** Few calls need these, and each takes some milliseconds to load. */
const SELDOM_USED = /^node:(child_process|crypto|os|readline|v8|worker_threads)$/;

function requireLazily(name: string): unknown {
  if (!SELDOM_USED.test(name)) return require(name);
  return new Proxy({}, { get: (_, key) => require(name)[key], ownKeys: () => Reflect.ownKeys(require(name)) });
}

const code = new URL("command.js", import.meta.url);
const [called = ""] = process.argv.slice(2);
// scripts/code-cache.js decides which commands have a cache of their own.
const cache = [...(/^[a-z]+$/.test(called) ? [called] : []), "any"]
  .map((name) => new URL(`${name}.cache`, import.meta.url))
  .find((file) => existsSync(file));
// V8 ignores the cache if another version of Node made it.
const cachedData = cache && readFileSync(cache);
const script = new Script(readFileSync(code, "latin1"), { filename: fileURLToPath(code), cachedData });
const command = { exports: {} as typeof Command };
script.runInThisContext()(command, requireLazily, (name: string) => import(name), code.href);

await command.exports.main(process.argv.slice(2));

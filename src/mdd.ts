#!/usr/bin/env node
// Built as CommonJS: Node's loader of ES modules would take a tenth of a short call.
import type * as Command from "./cli/main.js";
import { Parts } from "./cli/parts.js";

void (new Parts(__filename, require).load("main") as typeof Command).main(process.argv.slice(2));

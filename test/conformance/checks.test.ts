import { expect, test } from "vitest";
import { runCheck } from "../support/checks.js";

// The checks allow a few misses, and these tests none. `models` has a file of its own.
test.each(["paper", "input", "xsd", "ocl"])("the acceptance check %s", (name) => {
  expect(runCheck(name)).toMatchObject({ status: 0, failures: [] });
});

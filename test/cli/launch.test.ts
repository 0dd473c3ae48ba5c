import { expect, test } from "vitest";
import { folderWith } from "../support/cli.js";
import { BERLIN, LIST, ZOO } from "../transform/support.js";

const map = (key: string, entries: object) =>
  `<mapAttribute key="${key}">${Object.entries(entries)
    .map(([name, value]) => `\n<mapEntry key="${name}" value="${value}"/>`)
    .join("")}</mapAttribute>`;

const CLASSIC = `<launchConfiguration type="org.eclipse.m2m.atl.adt.launching.atlTransformation">
<stringAttribute key="ATL File Name" value="/Lab/my rules.atl"/>
${map("Input", { IN: "A" })}${map("Output", { OUT: "B" })}${map("Libs", { Texts: "/Lab/lib/words.asm" })}
${map("Path", { A: "/Models/zoo.emf", B: "uri:urn:list", IN: "/Models/berlin.xmi", OUT: "/Lab/out.xmi" })}
<listAttribute key="Superimpose"><listEntry value="/Lab/more.asm"/></listAttribute>
</launchConfiguration>`;

const EMFTVM = `<launchConfiguration type="org.eclipse.m2m.atl.emftvm.launcher.EMFTVMTransformation">
<stringAttribute key="ATL File Name" value="//Lab/count.atl"/>
${map("Input Models", { IN: "platform:/resource/Models/berlin.xmi" })}${map("Metamodels", { A: "urn:zoo", ECORE: "" })}
</launchConfiguration>`;

function launch(text: string, ...flags: string[]) {
  const folder = folderWith({
    "lab-1/.project": "<projectDescription><name>Lab</name></projectDescription>",
    "lab-1/run.launch": text,
    "lab-1/my rules.atl": `module t; create OUT : B from IN : A; uses Texts;
      rule Zoo { from z : A!Zoo to i : B!Item (text <- z.name.loud()) }`,
    "lab-1/lib/words.atl": "library Texts; helper context String def : loud() : String = self.toUpper();",
    "lab-1/more.atl":
      "module m; create OUT : B from IN : A; rule K { from k : A!Keeper to i : B!Item (text <- k.name) }",
    "lab-1/count.atl": "-- @atlcompiler emftvm\nquery q = A!Animal.allInstances()->size();",
    "lab-1/out.xmi": "mine",
    "Models/zoo.emf": ZOO,
    "Models/list.emf": LIST,
    "Models/berlin.xmi": BERLIN,
    "Models/bonn.xmi": BERLIN.replace("Berlin", "Bonn"),
  });
  return { ...folder.mdd(["transform", "--with", "lab-1/run.launch", ...flags]), out: folder.read("lab-1/out.xmi") };
}

test("a launch configuration names all but the outputs", () => {
  const { stdout, stderr, out } = launch(CLASSIC);
  expect(stdout).toMatch(/text="BERLIN"[\s\S]*text="Ann"/);
  expect([stderr, out]).toEqual(["", "mine"]);
});

test("the command line goes before it", () => {
  expect(launch(CLASSIC, "Models/bonn.xmi", "-o", "lab-1/out.xmi").out).toContain('text="BONN"');
});

test("one for EMFTVM runs too", () => {
  expect(launch(EMFTVM)).toMatchObject({ stdout: "3\n", stderr: "" });
});

test.each([
  ["berlin.xmi", "paris.xmi", 2, /run.launch:\d+:\d+: warning: '\/Models\/paris.xmi' is not found[\s\S]*--in IN=FILE/],
  ["my rules.atl", "gone.atl", 1, /run.launch:2:\d+: error: '\/Lab\/gone.atl' is not found/],
  ["my rules.atl", "code.ts", 2, /launches no ATL/],
  ["m2m.atl.adt.launching.atlTransformation", "ant.AntLaunchConfigurationType", 2, /launches no ATL/],
])("with %s changed to %s it fails", (from, to, status, message) => {
  expect(launch(CLASSIC.replace(from, to))).toMatchObject({ status, stderr: expect.stringMatching(message) });
});

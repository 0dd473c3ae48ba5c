import { spawnSync } from "node:child_process";
import { symlinkSync } from "node:fs";
import { join } from "node:path";
import { generate, Workspace } from "../../src/index.js";
import { listingsIn } from "../games/support.js";
import { folderWith, PROJECT } from "../support/cli.js";

export const listing = (language: string) => listingsIn("generators.md", language)[0];

export const SHOP = { "shop.emf": listing("emfatic") };

const OCL = '@"http://www.eclipse.org/emf/2002/Ecore/OCL"';

/** Valid, and awkward in every way that a name or a text can be. */
export const AWKWARD = {
  "odd.emf": `@namespace(uri="urn:odd", prefix="odd")
package ~package;
import "other.emf";
import "http://www.eclipse.org/emf/2002/Ecore";

@GenModel(documentation="Ends */ here, \\u000a <script> \`\${x}\` @param [a](b) | c\nmdd:end\n")
class Object {
  attr ecore.EString ~class = "a \\"b \\u0041 \n é";
  attr ecore.EString constructor;
  attr ecore.EString __proto__;
  attr ecore.EString eClass;
  attr int eContainer;
  attr boolean new;
  attr boolean isNew;
  attr ecore.EDate date = "2014-01-31";
  attr ecore.EByteArray bytes = "00FF";
  attr long big = "9007199254740993";
  attr double nan = "NaN";
  attr char quote = "39";
  attr Size other = "null";
  attr other.Size size = "large";
  val Error[*]#object errors;
  ref other.Object#back twin;
  op ecore.EString toString();
  op void wait();
  op int getSize(int int, ecore.EString default);
  op Object delete(Object this);
}
class Error extends Object { transient ref Object#errors object; op Error delete(Object this); op void delete(); }
class String { attr ecore.EString[*] length; }
class Date { attr ecore.EDate date; }
class List { ref List[*] list; }
class EObject {}
class EClass extends ecore.ENamedElement { ref ecore.EClass eClass2; }
class Reference { val ModelObject reference; }
class ModelObject {}
class Override { attr 色 色; }
class string {}
class Con {}
class Link { ref Link#link link; }
class Model {}
class Root {}
class Hiding {
  ref ecore.EClass eClass;
  attr ecore.EString toString;
  attr ecore.EString[*] eContents;
  attr Size eGet;
  attr int values;
  readonly volatile transient derived attr boolean eIsSet;
}
class Mixed extends Root, Hiding {}
class ePackage {}

class Top { attr int größe; op int run(); }
class Left extends Top { op int run(); op void side(); }
class Right extends Top { op int run(); op int side(int a); ref Bottom#right bottom; }
class Bottom extends Left, Right {
  ref Right#bottom right;
  ${OCL}(derivation="größe + 1")
  readonly volatile transient derived attr int next;
}
enum Size { ~null; value; a_b; aB; }
enum Empty {}
enum 色 { 赤; }

package java { class Class extends Error {} }
`,
  "other.emf": `@namespace(uri="urn:other", prefix="other")
package other;
import "odd.emf";
class Object { ref ~package.Object#twin back; }
class Heir extends ~package.Error {}
enum Size { small; large; }
`,
};

/** What a template makes of the first of `files`, by path. */
export async function generated(template: string, files: Record<string, string>, settings = {}) {
  const workspace = new Workspace({ folder: folderWith(files).path });
  const output = await generate(await workspace.load(Object.keys(files)[0]), { template, settings });
  return Object.fromEntries(output.map(({ path, text }) => [path, text]));
}

export const under = (folder: string, files: Record<string, string>) =>
  Object.fromEntries(Object.entries(files).map(([path, text]) => [`${folder}/${path}`, text]));

/** A folder whose modules find zod. */
export function projectWith(files: Record<string, string>) {
  const project = folderWith({ "package.json": '{ "type": "module" }', "node_modules/.keep": "", ...files });
  symlinkSync(join(PROJECT, "node_modules/zod"), join(project.path, "node_modules/zod"), "junction");
  return project;
}

/** Generates TypeScript that runs on the source of mdd, and gives a way to import its modules. */
export async function modulesOf(files: Record<string, string>) {
  const { path } = projectWith(await generated("typescript", files, { import: join(PROJECT, "src/core.ts") }));
  return (name: string) => import(join(path, name));
}

/** Under stricter flags than those of mdd's own source, whose errors are therefore left out. */
export function typeErrors(files: Record<string, string>, flags = {}) {
  const source = (file: string) => join(PROJECT, "src", file);
  const { path } = projectWith({
    ...files,
    "tsconfig.json": JSON.stringify({
      extends: join(PROJECT, "tsconfig.json"),
      compilerOptions: {
        noEmit: true,
        exactOptionalPropertyTypes: true,
        noPropertyAccessFromIndexSignature: true,
        erasableSyntaxOnly: true,
        ...flags,
        rootDir: null,
        typeRoots: [join(PROJECT, "node_modules/@types")],
        paths: { mdd: [source("index.ts")], "mdd/core": [source("core.ts")] },
      },
      include: [...Object.keys(files), source("raw-text.d.ts")],
    }),
  });
  const tsc = join(PROJECT, "node_modules/typescript/bin/tsc");
  const { stdout, stderr } = spawnSync(process.execPath, [tsc], { cwd: path, encoding: "utf8" });
  return stdout.replace(/^\.\.\/.*\n( .*\n)*/gm, "") + stderr;
}

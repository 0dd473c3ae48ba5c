import fc from "fast-check";
import { expect, test } from "vitest";
import { MddError } from "../../src/core.js";
import { HEADER, REFINING, runFile, TVM } from "./support.js";

const HELPERS = `helper def : seen : Map ( String , Integer ) = Map { ( 'a' , 1 ) } ;
helper context Zoo ! Animal def : label ( n : Integer ) : String = let s : String = self . name in
  if n > 0 and not s . oclIsUndefined ( ) then self . label ( n - 1 ) + '.' else s . substring ( 1 , 2 ) endif ;`;
const RULES = `${HELPERS}
abstract rule Base { from a : Zoo ! Animal in IN ( a . legs > 0 ) using { n : Integer = a . legs ; }
  to i : List ! Item in OUT mapsTo a ( text <- a . label ( n ) , tone <:= # loud , see <- a . friend ) }
rule Bird extends Base { from a : Zoo ! Bird to i : List ! Heading -> ( a . zoo . items ) ( note <- thisModule . Note ( a ) ) }
unique lazy rule Note { from a : Zoo ! Animal to i : List ! Item ( number <- Sequence { 1 , 2 } -> iterate ( e ; s : Integer = 0 | s + e ) ) }
rule Zoo { from z : Zoo ! Zoo to i : List ! Item , all : distinct List ! Item foreach ( k in z . keepers ) ( text <- k . name )
  do { for ( a in z . animals -> select ( b | b . legs = 2 ) ) { if ( a . flies ) i . links <- thisModule . resolveTemp ( a , 'i' ) ; else { thisModule . seen <- Tuple { x = a } ; } } } }
endpoint rule End ( ) { do { List ! Item . newInstance ( ) . refSetValue ( 'text' , Zoo ! Bird . allInstances ( ) . toString ( ) ) ; } }`;
const REFINEMENTS = `${HELPERS}
rule Drop { from k : Zoo ! Keeper to drop }
rule Bird { from b : Zoo ! Bird ( b . flies ) to a : Zoo ! Animal ( name <- b . label ( 1 ) , friend <- n ) , n : Zoo ! Bird ( zoo <- b . zoo ) }`;

const edits = fc.array(fc.tuple(fc.nat(), fc.nat(), fc.constantFrom("drop", "replace", "insert", "rename")), {
  minLength: 1,
  maxLength: 3,
});

function mutated(text: string, changes: [number, number, string][]) {
  const words = text.split(/ +/);
  const names = words.filter((word) => /^[\w']+$/.test(word));
  for (const [place, other, kind] of changes) {
    const at = place % words.length;
    if (kind === "rename" && names.includes(words[at])) words[at] = names[other % names.length];
    else if (kind !== "rename")
      words.splice(at, kind === "insert" ? 0 : 1, kind === "drop" ? "" : words[other % words.length]);
  }
  return words.join(" ");
}

test.each([
  [HEADER, RULES],
  [TVM + HEADER, RULES],
  [REFINING, REFINEMENTS],
  [TVM + REFINING, REFINEMENTS],
])("mutated text gives a result or a placed diagnostic: %s", async (header, rules) => {
  expect((await runFile(`${header}\n${rules}`)).target.roots.length).toBeGreaterThan(0);
  const property = fc.asyncProperty(edits, async (changes) => {
    try {
      (await runFile(`${header}\n${mutated(rules, changes)}`)).target.toText();
    } catch (problem) {
      if (!(problem instanceof MddError)) throw problem;
      for (const { at } of problem.diagnostics) expect(at?.file).toBeDefined();
    }
  });
  await fc.assert(property, { seed: 2006, numRuns: Number(process.env.FUZZ_RUNS ?? 100) });
});

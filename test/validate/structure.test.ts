import { expect, test } from "vitest";
import { validate } from "../../src/core.js";
import { workspaceWith } from "../support/workspace.js";

const METAMODEL = `@namespace(uri="urn:club", prefix="c") package club;
class Club { val Member[1..3] members; val Fee[*] fees; val Room[*] rooms; }
class Member {
  id attr String code;
  attr String[1] name;
  attr int[1] age;
  ref Member#partner partner;
  derived transient volatile attr String[1] computedElsewhere;
}
class Room { attr int floor; attr String door; }
mapentry Fee : String -> Integer;`;

async function problems(children: string) {
  const workspace = workspaceWith({ "club.emf": METAMODEL });
  const ePackage: any = (await workspace.loadMetamodel("club.emf")).root;
  ePackage.getEClassifier("Club").getEStructuralFeature("rooms").eKeys = ePackage.getEClassifier("Room").eAttributes;
  return validate(workspace.parse(`<Club xmlns="urn:club">\n${children}</Club>`, { name: "a.xml" })).map(
    ({ at, message }) => `${at?.line}: ${message}`,
  );
}

const ann = '<members name="Ann"/>\n';

test.each([
  [ann, []],
  ["", ["1: Club needs a value for 'members'."]],
  [ann.repeat(4), ["2: Club has 4 values for 'members', but may have at most 3."]],
  [`${ann}<members code="b"/>`, ["3: Member 'b' needs a value for 'name'."]],
  [
    '<members name="a" code="x"/>\n<members name="b" code="x"/>',
    ["3: The ID 'x' is already that of the Member on line 2."],
  ],
  [
    `${ann}<fees key="k"/>\n<fees key="k"/>`,
    ["4: In 'fees' of Club, the key 'k' is already that of the Fee on line 3."],
  ],
  [`${ann}<rooms floor="1" door="a"/><rooms floor="2" door="a"/>`, []],
  [
    `${ann}<rooms door="a"/>\n<rooms door="a"/>`,
    ["4: In 'rooms' of Club, the key floor = '0', door = 'a' is already that of the Room on line 3."],
  ],
  [
    '<members name="a" code="a" partner="b"/>\n<members name="b" code="b" partner="c"/><members name="c" code="c" partner="b"/>',
    ["2: Feature 'partner' of Member 'a' refers to Member 'b', whose 'partner' does not refer back."],
  ],
])("%s", async (children, expected) => {
  expect(await problems(children)).toEqual(expected);
});

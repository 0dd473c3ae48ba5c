// Runs the Java that metamodels give.
import { spawnSync } from "node:child_process";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { EObject, MddError } from "../../src/core.js";
import { AWKWARD, generated, listing, SHOP } from "../generators/support.js";
import { folderWith } from "../support/cli.js";
import { workspaceWith } from "../support/workspace.js";

const mainOf = (javaPackage: string, body: string) => `import ${javaPackage}.*; import java.util.*;
  public class Main { public static void main(java.lang.String[] args) { ${body} } }`;

/** What the program prints. It must compile without a warning. */
function run(files: Record<string, string>) {
  const { path } = folderWith(files);
  const options = { cwd: path, encoding: "utf8" } as const;
  const flags = ["--release", "17", "-Xlint:all", "-encoding", "UTF-8", "-d", "classes"];
  expect(spawnSync("javac", [...flags, ...Object.keys(files)], options).stderr).toBe("");
  const { stdout, stderr } = spawnSync("java", ["-ea", "-cp", "classes", "Main"], options);
  expect(stderr).toBe("");
  return stdout;
}

test("the manual's example, and the ways of a list", async () => {
  const body = `${listing("java")}
    List<Item> items = market.getItems();
    Voucher a = new Voucher(), b = new Voucher();
    a.setTitle("a"); b.setTitle("b"); emma.setTitle("c");
    items.addAll(List.of(b, a, b));
    items.sort(Comparator.comparing(Item::getTitle));
    assert items.equals(List.of(a, b, emma));
    Collections.reverse(items);
    assert items.equals(List.of(emma, b, a)) && a.getShop() == market;
    corner.getItems().addAll(items);
    assert items.isEmpty() && corner.eAllContents().equals(List.of(emma, b, a));
    corner.getItems().removeIf(item -> item instanceof Voucher);
    assert a.eContainer() == null && "items".equals(emma.eContainingFeature());
    corner.getItems().replaceAll(item -> a);
    assert emma.getShop() == null && a.getShop() == corner && emma.getGenre() == Genre.NOVEL;
    System.out.print("done");`;
  const code = await generated("java", SHOP, { package: "org.example.shop" });
  expect(run({ ...code, "Main.java": mainOf("org.example.shop", body) })).toBe("done");
});

test("awkward names and defaults", async () => {
  const body = `var heir = new other.Heir();
    var twin = new other.Object();
    twin.setBack(heir);
    assert heir.getTwin() == twin && heir.getSize() == other.Size.LARGE && heir.getOther() == Size.NULL;
    assert heir.getClass_().equals("a \\\\\\"b \\\\" + "u0041 \\n é") && heir.getQuote() == '\\'';
    assert heir.getBig() == 9007199254740993L && Double.isNaN(heir.getNan()) && heir.getBytes()[1] == -1;
    Right right = Right.create();
    Bottom bottom = new Bottom();
    bottom.setRight(right);
    assert right.getBottom() == bottom && bottom.toString().equals("Bottom[größe=0]") : bottom;
    assert heir.toString().contains("bytes=00ff") && twin.toString().equals("Object[]") : heir;
    var mixed = new Mixed();
    assert mixed.toString().equals("Mixed[eGet=NULL, values=0]") : mixed;
    System.out.print("done");`;
  expect(run({ ...(await generated("java", AWKWARD)), "Main.java": mainOf("package_", body) })).toBe("done");
});

test("random edits leave the same links as in mdd's own kernel", async () => {
  const files = {
    "graph.emf": `package graph; class Node {
      val Node[*]#parent children; ref Node#children parent; val Node#holder held; ref Node#held holder;
      val Node[*] loose; ref Node#previous next; ref Node#next previous; ref Node[*]#incoming outgoing;
      ref Node[*]#outgoing incoming; ref Node#fans idol; ref Node[*]#idol fans; ref Node#mate mate; ref Node[*]#peers peers;
    }`,
  };
  const Node = (await workspaceWith(files).loadMetamodel("graph.emf")).root.getEClassifier("Node") as any;
  const nodes = Array.from({ length: 6 }, () => Node.create());
  const features = [...Node.eStructuralFeatures];
  let seed = 7;
  const below = (limit: number) => {
    seed = (seed * 48271) % 2147483647;
    return seed % limit;
  };
  const accessor = (verb: string, { name }) => verb + name[0].toUpperCase() + name.slice(1);
  const shown = (value) =>
    (value instanceof EObject || value === null ? [value] : value).map((one) => nodes.indexOf(one));
  const [edits, expected] = [[], []];
  for (let step = 0; step < 600; step++) {
    const [from, to, feature, isRemoval] = [below(6), below(6), features[below(features.length)], below(4) === 0];
    const list = feature.many && nodes[from][feature.name];
    try {
      if (!list) nodes[from][feature.name] = isRemoval ? null : nodes[to];
      else if (list.includes(nodes[to])) list.splice(list.indexOf(nodes[to]), Number(isRemoval));
      else if (!isRemoval) list.push(nodes[to]);
    } catch (problem) {
      if (!(problem instanceof MddError)) throw problem;
      expected.push("refused");
    }
    const call = list
      ? `${accessor("get", feature)}().${isRemoval ? "remove" : "add"}(n.get(${to}))`
      : `${accessor("set", feature)}(${isRemoval ? "null" : `n.get(${to})`})`;
    edits.push(`step.accept(() -> n.get(${from}).${call});`);
    expected.push(nodes.flatMap((node) => features.map(({ name }) => `[${shown(node[name]).join(", ")}]`)).join(""));
  }
  const lists = features.map((one) => {
    const value = `node.${accessor("get", one)}()`;
    return one.many ? value : `Collections.singletonList(${value})`;
  });
  const body = `List<Node> n = java.util.stream.Stream.generate(Node::new).limit(6).toList(), all = new ArrayList<>(n);
    java.util.function.Consumer<Runnable> step = edit -> {
      try { edit.run(); } catch (IllegalArgumentException cycle) { System.out.println("refused"); }
      for (Node node : n) for (List<Node> list : List.of(${lists}))
        System.out.print(list.stream().map(all::indexOf).toList());
      System.out.println();
    };
    ${edits.join("\n")}`;
  const output = run({ ...(await generated("java", files)), "Main.java": mainOf("graph", body) });
  expect(expected).toContain("refused");
  expect(output.trimEnd().split("\n")).toEqual(expected);
});

test("a body outlives generating again", () => {
  const { path, mdd, read } = folderWith(SHOP);
  const [command, item] = [["generate", "shop.emf", "--template", "java", "-o", "out"], "out/shop/Item.java"];
  expect(mdd(command).stderr).toBe("");
  writeFileSync(join(path, item), read(item).replace(/throw new .*/, "return price * (1 - discount);"));
  writeFileSync(join(path, "shop.emf"), SHOP["shop.emf"].replace("attr double price;", "$& attr int stock;"));
  expect(mdd(command).stderr).toBe("");
  expect(read(item)).toMatch(/getStock\(\).*return price \* \(1 - discount\);/s);
});

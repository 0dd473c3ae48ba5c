// usage: node empty-list.mjs LIBRARY_URL. Takes each child out of model.xmi's root, the first one first.
const { Workspace } = await import(process.argv[2]);
const { root } = await new Workspace().load("model.xmi");
const children = [...root.children];
for (const child of children.slice(0, children.length / 2)) child.parent = null;
while (root.children.length > 0) root.children.shift();
if (children.some(({ parent }) => parent)) throw new Error("A child is left.");

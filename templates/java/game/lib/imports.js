const PACKAGES = {
  ArrayList: "java.util",
  Collections: "java.util",
  HashMap: "java.util",
  LinkedHashMap: "java.util",
  List: "java.util",
  Map: "java.util",
  NoSuchElementException: "java.util",
  Objects: "java.util",
  Optional: "java.util",
  Set: "java.util",
  Supplier: "java.util.function",
};

const IMPLICIT = [
  ...["Boolean", "Class", "Double", "Integer", "Object", "Override", "String"],
  ...["IllegalArgumentException", "IllegalStateException"],
];

/** The classes of Java's library that generated code names, and that a game's own must therefore not hide. */
export const LIBRARY_CLASSES = [...Object.keys(PACKAGES), ...IMPLICIT];

/** What the source of a class must import. */
export function importsOf(source) {
  const code = source.replace(/"[^"\\]*(?:\\.[^"\\]*)*"|\/\*[\s\S]*?\*\/|\/\/.*/g, "");
  const used = new Set(code.match(/\w+/g));
  return Object.entries(PACKAGES).flatMap(([name, home]) => (used.has(name) ? [`${home}.${name}`] : []));
}

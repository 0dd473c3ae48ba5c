const PACKAGES = {
  ArrayList: "java.util",
  Function: "java.util.function",
  HashMap: "java.util",
  LinkedHashMap: "java.util",
  List: "java.util",
  Map: "java.util",
  NoSuchElementException: "java.util",
  Objects: "java.util",
  Optional: "java.util",
  Set: "java.util",
};

const IMPLICIT = [
  ...["Boolean", "Class", "Double", "Integer", "Object", "Override", "String", "System"],
  ...["IllegalArgumentException", "IllegalStateException"],
];

/** The classes of Java's library that generated code names, and that a game's own must therefore not hide. */
export const LIBRARY_CLASSES = [...Object.keys(PACKAGES), ...IMPLICIT];

/** The lines that import what the source of a class uses. `own` gives the packages of further classes. */
export function importsOf(source, own) {
  const code = source.replace(/"[^"\\]*(?:\\.[^"\\]*)*"|\/\*[\s\S]*?\*\/|\/\/.*/g, "");
  const used = new Set(code.match(/\w+/g));
  const wanted = Object.entries({ ...own, ...PACKAGES }).filter(([name]) => used.has(name));
  return wanted.map(([name, home]) => `import ${home}.${name};\n`).join("") + (wanted.length > 0 ? "\n" : "");
}

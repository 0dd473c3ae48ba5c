export { type BuildOptions, build } from "./build.js";
export { type InitOptions, init } from "./init.js";

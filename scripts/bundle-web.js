import { join } from "node:path";
import { build } from "esbuild";

/** Bundles what runs in a browser into `outdir`/web. */
export async function bundleWeb({ root, outdir, plugins }) {
  const options = {
    absWorkingDir: root,
    bundle: true,
    minify: true,
    target: ["chrome111", "firefox115", "safari16.4"],
    plugins,
    logLevel: "warning",
  };
  const robot = await build({ ...options, entryPoints: ["src/web/robot.ts"], write: false });
  await build({
    ...options,
    entryPoints: ["site", "single-game"].flatMap((out) => [
      { in: `src/web/${out}.ts`, out },
      { in: `src/web/styles/${out}.css`, out },
    ]),
    outdir: join(outdir, "web"),
    define: { ROBOT_SCRIPT: JSON.stringify(robot.outputFiles[0].text) },
  });
}

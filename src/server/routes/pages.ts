import { webFile } from "../../node/web-files.js";
import type { App } from "../services.js";

const PAGE = `<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>Games</title>
<link rel="icon" href="data:,">
<link rel="stylesheet" href="/app/site.css">
<script defer src="/app/site.js"></script>
<body><noscript>This page needs JavaScript.</noscript></body>
</html>
`;

/** A page runs its game's engine, which comes as text; nothing else is evaluated, and nothing comes from elsewhere. */
const POLICY =
  "default-src 'self'; script-src 'self' 'unsafe-eval'; img-src data:; base-uri 'none'; frame-ancestors 'none'";

export function addPageRoutes(app: App): void {
  for (const path of ["/", "/editor", "/matches/:id"]) {
    app.get(path, (context) => context.html(PAGE, 200, { "Content-Security-Policy": POLICY }));
  }
  for (const [name, type] of [
    ["site.js", "text/javascript"],
    ["site.css", "text/css"],
  ] as const) {
    app.get(`/app/${name}`, (context) =>
      context.body(webFile(name), 200, { "Content-Type": `${type}; charset=utf-8` }),
    );
  }
}

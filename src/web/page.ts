import { type Child, fill, html } from "./dom.js";

/** Fills the page. `home` is where the title's first part leads, if there is a lobby. */
export function showPage(title: string, { home, tools }: { home?: string; tools?: Child }, ...content: Child[]): void {
  document.title = title;
  const way = home && [html("a", { href: home }, "Games"), html("span", { class: "muted" }, "/")];
  const header = html("header", { class: "top" }, way, html("h1", {}, title), html("div", { class: "tools" }, tools));
  fill(document.body, header, html("main", {}, content));
}

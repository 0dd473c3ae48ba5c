// The pages of `mdd serve`.
import { messageOf } from "../diagnostics/index.js";
import { html } from "./dom.js";
import { showEditor } from "./editor/editor-page.js";
import { showLobby } from "./lobby/lobby.js";
import { showPage } from "./page.js";
import { showMatch } from "./player/match-page.js";

const [, page, id = ""] = location.pathname.split("/");

// A link that differs only in its token does not load the page again.
addEventListener("hashchange", () => location.reload());

(page === "matches" ? showMatch(id) : page === "editor" ? showEditor() : showLobby()).catch((problem) =>
  showPage("Not available", { home: "/" }, html("p", { class: "card lone", role: "alert" }, messageOf(problem))),
);

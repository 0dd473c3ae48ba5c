import { expect, test } from "vitest";
import { folderWith } from "../support/cli.js";

test("the web template gives one page that needs nothing else, and in which a game's text stays text", () => {
  const { mdd, read } = folderWith({ "odd.game": `game "<b>" extends TicTacToe { description '</script><!--' }` });
  expect(mdd(["generate", "odd.game", "--template", "web", "--set", "size=4"]).status).toBe(0);
  const page = read("generated/web/index.html");
  expect(page).not.toMatch(/<b>|<!--|<script[^>]* src|<link rel="stylesheet"/);
  expect(page.match(/<\/script>/g)).toHaveLength(2);
  const { info } = JSON.parse(/id="game">(.*?)<\/script>/.exec(page)[1]);
  expect(info).toMatchObject({ description: "</script><!--", board: { sizes: [4, 4] } });
});

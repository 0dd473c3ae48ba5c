import { execSync } from "node:child_process";
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { type Browser, chromium, type Page } from "playwright-core";
import { afterAll, beforeAll, expect, onTestFinished, test } from "vitest";
import { runCheck } from "../support/checks.js";
import { folderWith, PROJECT } from "../support/cli.js";
import { serve } from "../support/server.js";

const PATIENT = { timeout: 60_000 };
const PHONE = { width: 360, height: 740 };

let browser: Browser;

beforeAll(async () => {
  browser = await chromium.launch({ executablePath: execSync("command -v chromium").toString().trim() });
});

afterAll(() => browser.close());

async function served(folder: string, args: string[] = []) {
  const server = await serve(folder, args);
  onTestFinished(server.kill);
  return server;
}

/** A page in a browser of its own, in which no script may fail. */
async function open(address: string, viewport = { width: 1280, height: 800 }) {
  const page = await browser.newPage({ viewport });
  const failures = [];
  page.on("pageerror", ({ message }) => failures.push(message));
  onTestFinished(async () => {
    await page.close();
    expect(failures).toEqual([]);
  });
  page.setDefaultTimeout(PATIENT.timeout);
  await page.goto(address);
  return page;
}

const seatLink = (server, match, seat = 0) =>
  `${server.address}/matches/${match.id}#seat=${seat}&token=${match.seats[seat].token}`;
const press = (page: Page, name: string) => page.getByRole("button", { name, exact: true }).click();
const shows = (page: Page, selector: string, text: string | RegExp) =>
  expect.poll(async () => (await page.locator(selector).allTextContents()).join("\n"), PATIENT).toMatch(text);
const movesOn = (page: Page) => page.locator(".moves li").allTextContents();

async function click(page: Page, cells: string, within = ".player") {
  for (const cell of cells.split(" ")) await page.locator(`${within} [data-cell="${cell}"]`).click();
}

async function move(page: Page, cells: string) {
  await shows(page, ".status", "Your move");
  const made = (await movesOn(page)).length;
  await click(page, cells);
  await expect.poll(async () => (await movesOn(page)).length, PATIENT).toBeGreaterThan(made);
}

test("the acceptance check passes", () => {
  expect(runCheck("server")).toMatchObject({ status: 0, failures: [] });
});

test("two pages play chess, through a reload and a restart, while a third looks on", async () => {
  const { path } = folderWith();
  const server = await served(path);
  const white = await open(server.address);
  await white.locator('[data-game="chess"]').click();
  await white.getByLabel("Black").selectOption("friend");
  await press(white, "Start");
  const black = await open(await white.getByLabel("Invite Black").inputValue(), PHONE);
  const onlooker = await open(await white.getByLabel("For onlookers").inputValue());
  expect(black.url()).not.toContain("token");

  await click(white, "f2");
  const offered = await white
    .locator(".offered")
    .evaluateAll((cells) => cells.map((cell) => cell.getAttribute("data-cell")));
  expect(offered).toEqual(["f4", "f3"]);
  await click(white, "f5");
  await shows(white, ".notice", /f5/);
  await move(white, "f3");
  await black.reload();
  await move(black, "e7 e5");

  await server.kill();
  await shows(white, ".trouble", "connection is lost");
  await served(path, ["--port", new URL(server.address).port]);
  await shows(white, ".trouble", /^$/);

  await shows(white, ".status", "Your move");
  await white.getByLabel("Type a move").fill("g2 g4");
  await white.keyboard.press("Enter");
  await shows(black, ".status", "Your move");
  await click(black, "d8");
  for (let step = 0; step < 4; step++) for (const key of ["ArrowUp", "ArrowLeft"]) await black.keyboard.press(key);
  await black.keyboard.press("Enter");
  for (const page of [white, black, onlooker]) await shows(page, ".status", "Black wins: checkmate");

  await press(onlooker, "Start");
  expect(await onlooker.locator('[data-cell="f2"]').getAttribute("aria-label")).toBe("f2, White Pawn");
  await press(onlooker, "Replay");
  await shows(onlooker, ".status", "Black wins");
});

test("the forms make tic-tac-toe on 4 by 4, for three in random order, won by a pattern", async () => {
  const { path, read, mdd } = folderWith();
  const server = await served(path);
  const page = await open(server.editorLink);
  await page.getByLabel("Game", { exact: true }).selectOption("tic-tac-toe");
  await shows(page, ".draft-status", "Ready");
  await page.locator('[name="size"]').selectOption("4");
  await page.locator('[name="players"]').selectOption("3");
  await page.locator('[name="randomTurns"]').check();
  await click(page, "d4 d3 c3", ".pattern");
  await shows(page, ".draft-status", "Ready");

  await press(page, "Analyze");
  await shows(page, ".analysis", /P1.*P2.*P3.*Draws/s);
  await press(page, "Close");

  await press(page, "Save…");
  await page.getByLabel("File name").fill("corners");
  await press(page, "Save");
  await shows(page, ".saving", "Saved as");
  await press(page, "Close");
  expect(read("data/games/corners.game")).toMatch(
    /size = 4.*players = 3.*randomTurns = true.*Set\{d4, d3, c3\}.*one symbol/s,
  );
  const position = ["--position", "..../..../X.../XX.. p2"];
  expect(mdd(["perft", "data/games/corners.game", "--depth", "1", ...position]).stdout).toMatch(/\b13\n$/);

  await press(page, "Try");
  await press(page, "Play every seat");
  await shows(page, ".status", /P\d to move/);
  expect(await page.locator(".player .target").count()).toBe(16);
  // Each seat has a corner of its own to build, so whoever first has three turns wins.
  const plans = { P1: ["a1", "b1", "a2"], P2: ["d1", "c1", "d2"], P3: ["a4", "b4", "b3"] };
  for (let left = 1; left > 0; ) {
    await shows(page, ".status", /to move/);
    const mover = (await page.locator(".status strong").textContent()).slice(0, 2);
    const cell = plans[mover].shift();
    left = plans[mover].length;
    await click(page, cell);
    await shows(page, ".moves", cell);
    if (left === 0) await shows(page, ".status", `${mover} wins: shape`);
  }
});

test("a rule is made in the forms, and a fault shows in its field and on its line", async () => {
  const page = await open((await served(folderWith().path)).editorLink);
  await page.getByLabel("Game", { exact: true }).selectOption("hex");
  await shows(page, ".draft-status", "Ready");
  await press(page, "+ Rule");
  const rule = page.locator('[data-name="newRule"]');
  await rule.getByLabel("Condition").fill("cell.x = ");
  await shows(page, '[data-field$="/condition"] .problem', /./);
  await rule.getByLabel("Condition").fill("cell.emty");
  await shows(page, '[data-field$="/condition"] .problem', "'empty'");
  await shows(page, ".faulty-line .wrong", "emty");
  await rule.getByLabel("Condition").fill("cell.x = 1");
  await rule.getByLabel("Add a step").selectOption("Say");
  await rule.getByLabel("text").fill("'<b>On the edge</b>'");
  await shows(page, ".draft-status", "Ready");

  const text = page.getByLabel("The game's text");
  await text.fill((await text.inputValue()).replace("size = 7", "size = 5"));
  await shows(page, ".draft-status", "Ready");
  expect(await page.locator('[name="size"]').inputValue()).toBe("5");
  await page.reload();
  await press(page, "Try");
  await move(page, "a1");
  await shows(page, ".moves li", /\n/);
  await page.locator(".moves button").first().click();
  await shows(page, ".status", "<b>On the edge</b>");
});

test("a game of numbers alone is played by clicks, and gains a player and a score in the forms", async () => {
  const nim = readFileSync(join(PROJECT, "test/games/rules/unbundled/nim.game"), "utf8");
  const page = await open((await served(folderWith({ "nim.game": nim }).path)).editorLink);
  await page.getByLabel("Game", { exact: true }).selectOption("nim");
  await shows(page, ".draft-status", "Ready");
  await press(page, "+ Player");
  await press(page, "+ Variable");
  await page.locator('[data-name="counter"]').getByLabel("per").selectOption("player");
  const text = page.getByLabel("The game's text");
  await expect.poll(() => text.inputValue(), PATIENT).toMatch(/player NewPlayer.*var counter per player/s);
  await shows(page, ".draft-status", "Ready");
  await press(page, "Try");
  await press(page, "Play every seat");
  await shows(page, ".player .lettering", /^3\n4\n5$/);
  await click(page, "3");
  await press(page, "3");
  await shows(page, ".player .lettering", /^3\n4\n2$/);
});

test("a game for one with no board gains a parameter in the forms, and is lost", async () => {
  const guess = `game Guess {
    player Guesser
    var tries = 5
    action guess { choose n in 1..9  tries -= 1  if n = 7 win(me) }
    goal OutOfTries: when tries = 0 then lose(me)
  }`;
  const { path, read } = folderWith({ "guess.game": guess });
  const server = await served(path);
  const page = await open(server.editorLink, PHONE);
  await page.getByLabel("Game", { exact: true }).selectOption("guess");
  await shows(page, ".draft-status", "Ready");
  await press(page, "+ Board");
  await expect.poll(() => page.getByLabel("The game's text").inputValue(), PATIENT).toContain("board grid(8, 8)");
  await page.getByLabel("The game's text").fill(guess);
  await shows(page, ".draft-status", "Ready");
  await press(page, "+ Parameter");
  const card = page.locator(".part[open]");
  await card.getByLabel("Name").fill("lives");
  await card.getByLabel("Within").fill("1..2");
  await shows(page, ".part[open] .problem", "1..2");
  await card.getByLabel("Within").fill("1..3");
  await card.locator("summary").click();
  await page.locator('[data-name="tries"] summary').click();
  await page.locator('[data-name="tries"]').getByLabel("Starts as").fill("lives");
  await press(page, "Save…");
  await press(page, "Save");
  await shows(page, ".saving", "Saved as");
  expect(read("data/games/my-guess.game")).toContain("parameter lives = 3 within 1..3");

  await page.goto(server.address);
  await page.locator('[data-game="my-guess"]').click();
  await page.getByLabel("Lives").selectOption("2");
  await press(page, "Start");
  await shows(page, ".cloth", "Tries2");
  await press(page, "1");
  await shows(page, ".cloth", "Tries1");
  await page.keyboard.press("2");
  await shows(page, ".status", "Lost: out of tries");
});

test("every bundled game fits a phone, and takes a move by clicks alone", async () => {
  const server = await served(folderWith().path);
  const { games } = (await server.call("GET", "/api/games")).body;
  const files = readdirSync(join(PROJECT, "models")).filter((file) => /\.(game|bgd)$/.test(file));
  expect(games).toHaveLength(files.length);
  const page = await open(server.address, PHONE);
  for (const { name } of games) {
    const { players } = (await server.call("GET", `/api/games/${name}`)).body;
    const match = await server.start(
      name,
      players.map(() => "human"),
    );
    const { mover, ply } = await match.state();
    await page.goto(seatLink(server, match, mover));
    await shows(page, ".status", "Your move");
    expect(await page.evaluate("document.documentElement.scrollWidth"), name).toBe(PHONE.width);
    const [cells, buttons] = [page.locator(".offered"), page.locator(".choices button:not(.unfit, .back)")];
    const answered = page.waitForResponse(/moves$/);
    // A move has at most four steps, of two clicks each.
    for (let clicks = 0; clicks < 8; clicks++) {
      const hasButton = (await page.locator(".picked").count()) > 0 && (await buttons.count()) > 0;
      await (hasButton ? buttons : cells).evaluateAll((all) => all.at(-1)?.dispatchEvent(new Event("click")));
    }
    expect((await (await answered).json()).ply, name).toBeGreaterThan(ply);
  }
});

test("the web template's page plays against its robot, with no server", async () => {
  const description = "</script><!-- <img src=x onerror=fail()>";
  const { path, mdd } = folderWith({ "odd.game": `game Odd extends TicTacToe { description '${description}' }` });
  expect(mdd(["generate", "odd.game", "--template", "web", "--set", "size=4"]).status).toBe(0);
  const page = await open(pathToFileURL(join(path, "generated/web/index.html")).href);
  await shows(page, ".about", description);
  await move(page, "d4");
  await shows(page, ".moves li", /^d4\n[a-d][1-4]$/);
  const moves = await movesOn(page);
  await page.reload();
  expect(await movesOn(page)).toEqual(moves);
  await press(page, "Take back");
  await shows(page, ".moves li", /^$/);
});

test("a rule that would take hours is stopped, and other matches go on meanwhile", async () => {
  const slow = `game Slow extends Gomoku {
    rule dawdle: after mark when cell = a1 and cells->exists(a | cells->exists(b | cells->exists(c | cells->exists(d |
      cells->exists(e | a.count + b.count + c.count + d.count + e.count > 5))))) { say 'never' }
  }`;
  const server = await served(folderWith({ "slow.game": slow }).path);
  const stuck = await Promise.all([1, 2, 3].map(() => server.start("slow")));
  const other = await server.start("tic-tac-toe");
  const order = [];
  const stopped = stuck.map((match) => match.move(0, 0, "a1").finally(() => order.push("slow")));
  await other.move(0, 0, "a1").then(({ status }) => order.push(status));
  for (const { body } of await Promise.all(stopped)) expect(body.error.code).toBe("time-limit");
  expect(order).toEqual([200, "slow", "slow", "slow"]);
  expect((await stuck[0].move(0, 0, "b2")).body.moves).toEqual(["b2"]);
});

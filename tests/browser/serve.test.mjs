import assert from "node:assert/strict";
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";

import { LAPTOP, PHONE, REVERSI, cellsOn, marked, openPage, requestsOf, scratch } from "./support.mjs";

async function openBoard(t, { viewport = LAPTOP, config = "" } = {}) {
  const folder = scratch(t);
  writeFileSync(join(folder, "config.toml"), config);
  const page = await openPage(t, { viewport });
  const requests = requestsOf(page);
  const server = spawn(REVERSI, ["serve", "--port", "0"], { cwd: folder, stdio: ["ignore", "pipe", "inherit"] });
  t.after(() => server.kill());
  const address = String((await once(server.stdout, "data"))[0]).match(/http:\S+/)[0];
  await page.goto(address);
  await showsMove(page, 0);
  return { page, folder, address, requests };
}

const showsMove = (page, move, of = move) => page.locator(`#place:text-is("move ${move} of ${of}")`).waitFor();
const settled = (page) => page.locator('#board[aria-busy="false"]').waitFor();
const square = (name) => (Number(name[1]) - 1) * 8 + name.charCodeAt(0) - 97;

async function click(page, number) {
  await page.click(`[data-square="${number}"]`);
  await settled(page);
}

test("a whole game is played by clicking, with a pass and an undo", async (t) => {
  const { page, folder, address, requests } = await openBoard(t);
  await page.selectOption("#player-1", "");
  assert.deepEqual(await marked(page, "legal"), ["d3", "c4", "f5", "e6"].map(square));
  await click(page, square("a1"));
  await showsMove(page, 0);
  for (const name of "d3c3b3b2f5a3a1c1".match(/../g)) await click(page, square(name));
  assert.equal(await page.textContent("#status"), "Black must pass. White to move.");
  assert.deepEqual([await marked(page, "last"), await marked(page, "flipped")], [[square("c1")], [square("b2")]]);

  await page.selectOption("#player-1", "greedy-flip");
  await settled(page);
  const before = await cellsOn(page);
  await click(page, (await marked(page, "legal"))[0]);
  assert.notEqual(await cellsOn(page), before);
  await page.click("#undo");
  await settled(page);
  assert.equal(await cellsOn(page), before);

  for (let legal; (legal = await marked(page, "legal")).length; ) await click(page, legal[0]);
  assert.match(await page.textContent("#status"), /wins|draw/);
  await page.selectOption("#format", "results");
  const [download] = await Promise.all([page.waitForEvent("download"), page.click("#save")]);
  await download.saveAs(join(folder, "results.txt"));
  assert.match(String(execFileSync(REVERSI, ["verify", "--strict"], { cwd: folder })), /1 game, all correct/);
  const black = (await cellsOn(page)).split("X").length - 1;
  assert.ok(readFileSync(join(folder, "results.txt"), "utf8").includes(`alg1 = ${black}\n`));
  assert.equal(await page.textContent("#discs-0"), String(black));
  assert.deepEqual(requests.filter((url) => !url.includes(address)), []);
});

test("the keyboard plays and shows hints, and agents can be paused and stepped", async (t) => {
  const { page } = await openBoard(t, { viewport: PHONE });
  await page.selectOption("#size", { label: "4×4" });
  await settled(page);
  await page.focus('.square[tabindex="0"]');
  await page.keyboard.press("h");
  await page.locator('[data-square="1"]:text-is("−10")').waitFor();
  await page.keyboard.press("ArrowUp");
  await page.keyboard.press("Enter");
  await showsMove(page, 2);

  await page.click("#pause");
  await page.selectOption("#player-0", "random");
  await page.click("#step");
  await showsMove(page, 3);
  assert.match(await page.textContent("#status"), /paused/);
  await page.click("#pause");
  await page.locator("#status", { hasText: /wins|draw/ }).waitFor();
  assert.ok(await page.evaluate(() => document.documentElement.scrollWidth <= window.innerWidth));
});

test("a file is reviewed with its names as text, and a new game starts with Black", async (t) => {
  const { page } = await openBoard(t);
  const board = "BO[4 -*-- -**- -*O- ---- O]";
  const text = `(;GM[Othello]PB[<b>x</b>]PW[y]${board}W[c1]B[d1]W[a1];)\n(;GM[Othello]${board}W[d4];)\n`;
  await page.setInputFiles("#file", { name: "two.ggf", mimeType: "text/plain", buffer: Buffer.from(text) });
  await showsMove(page, 3);
  assert.equal(await page.textContent("#name-0"), "Black: <b>x</b>");
  assert.match(await page.textContent("#message"), /two.ggf: game 2/);
  await page.waitForFunction(() => document.querySelector("#graph .curve")?.points.length === 4);
  await page.click("#worst");
  await page.locator("#comment", { hasText: /lost exactly \d+ discs/ }).waitFor();
  await page.click("#new");
  await showsMove(page, 0);
  assert.equal(await page.textContent("#status"), "Black to move.");
});

test("a broken agent shows a message, and another can take its place", async (t) => {
  const { page } = await openBoard(t, { config: "alg2 = 'lost'\n[agents.lost]\nplugin = 'missing'" });
  await click(page, square("f5"));
  assert.match(await page.textContent("#message"), /lost could not start/);
  await page.selectOption("#player-1", "random");
  await page.click("#pause");
  await showsMove(page, 2);
});

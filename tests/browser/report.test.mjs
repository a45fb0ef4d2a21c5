import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { pathToFileURL } from "node:url";

import { cellsOn, marked, openPage, PHONE, REVERSI, scratch } from "./support.mjs";

/** A game of 13-0, and a 4x4 game in which Black passes after move 10. */
const GAMES = "d3c3b3d2e1d6d7e3f4\na2a1c4d2d1d4d3a3b1c1b4a4\n";

test("a report's page", async (t) => {
  const folder = scratch(t);
  const reversi = (...words) => execFileSync(REVERSI, words, { cwd: folder, encoding: "utf8" });
  writeFileSync(join(folder, "games.txt"), GAMES);
  const results = reversi("convert", "games.txt", "--to", "results");
  writeFileSync(join(folder, "results.txt"), results);
  reversi("report", "--names", "<script>,</script><img src=x>");
  const address = pathToFileURL(join(folder, "report", "index.html")).href;
  const { page, requests } = await openPage(t);
  await page.goto(address);
  const status = () => page.locator("#status").textContent();

  await t.test("opens with the verdict, and names stay text", async () => {
    assert.match(await page.locator(".verdict").textContent(), /^These games cannot tell whether <script> or /);
    assert.equal(await page.locator("#white-name").textContent(), "</script><img src=x>");
    assert.equal(await page.locator("img").count(), 0);
  });

  await t.test("the keys step through a game as results.txt has it", async () => {
    await page.getByRole("button", { name: "Game 2" }).click();
    const cells = [..."-----OX--XO-----"];
    const moves = results.split("\n\n")[1].split("\n").filter((line) => line.includes(","));
    for (const [index, line] of moves.entries()) {
      await page.keyboard.press("ArrowRight");
      const [placed, ...flips] = [...line.matchAll(/r(\d)c(\d)/g)].map(([, row, column]) => 4 * row + Number(column));
      for (const square of [placed, ...flips]) cells[square] = line.includes("alg1") ? "X" : "O";
      assert.equal(await cellsOn(page), cells.join(""));
      assert.deepEqual([await marked(page, "last"), await marked(page, "flipped")], [[placed], flips.sort((a, b) => a - b)]);
      assert.equal((await status()).includes("Black must pass"), index === 9);
    }
    await page.keyboard.press("Home");
    await page.keyboard.press("ArrowLeft");
    assert.equal(await cellsOn(page), "-----OX--XO-----");
  });

  await t.test("the slider and the buttons move too", async () => {
    await page.getByRole("button", { name: "Game 1" }).click();
    await page.getByRole("slider").fill("4");
    await page.getByRole("slider").press("ArrowRight");
    await page.getByRole("button", { name: "Next" }).click();
    assert.match(await status(), /^Move 6 of 9: White plays r5c3/);
    await page.getByRole("button", { name: "End" }).click();
    assert.match(await status(), /Black wins\.$/);
    assert.equal(await page.locator("#black-discs").textContent(), "13");
  });

  await t.test("fits a phone, prints without controls, and asks for nothing", async () => {
    await page.setViewportSize(PHONE);
    assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), PHONE.width);
    await page.emulateMedia({ media: "print" });
    assert.deepEqual([await page.locator("#move").isVisible(), await page.locator("#figure-margins").isVisible()], [false, true]);
    assert.deepEqual(requests, [address]);
  });
});

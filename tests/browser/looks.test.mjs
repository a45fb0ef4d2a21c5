// What the page of `reversi serve` draws: on small screens, in other themes, and for assistive technology.

import assert from "node:assert/strict";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";

import { pgn } from "./games.mjs";
import { Tab, serve } from "./served.mjs";
import { LAPTOP, PHONE, SIDEWAYS, assertAccessible, assertDiscsKeepTheirColours, lightness, scratch } from "./support.mjs";

const LONG_NAME = "corner-weighted:ties=first,corner=100";

/** The controls and names that reach past the window or are cut short. */
function cutOff(page) {
  return page.$$eval("button, .picker, .picker span, #banner, #board, h2", (elements) => {
    const isCut = (element) => element.getBoundingClientRect().right > innerWidth || element.scrollWidth > element.clientWidth + 1;
    return elements.filter(isCut).map((element) => element.outerHTML);
  });
}

test("the board's page", async (t) => {
  const folder = scratch(t);
  writeFileSync(join(folder, "games.pgn"), `${pgn("0-1")}\n${pgn("1-0")}`);
  const { address } = await serve(t, folder, LONG_NAME, "--open", "games.pgn");
  const tab = await Tab.open(t, address, { viewport: PHONE });
  const { page } = tab;
  await tab.at(4);

  await t.test("each mode has its own colour, cuts nothing off, and passes axe-core", async () => {
    const felts = new Set();
    for (const enter of [() => tab.judged(), () => page.click("#mode-play"), () => tab.play("c4"), () => page.click("#list-shelf"), () => page.click("#mode-edit")]) {
      await enter();
      felts.add(await page.$eval(".square", (square) => getComputedStyle(square).backgroundColor));
      assert.deepEqual(await cutOff(page), []);
      await assertAccessible(page);
    }
    assert.equal(felts.size, 3);
    await page.click("#edit-cancel");
    assert.equal(await tab.text("#name-1"), LONG_NAME);
  });

  await t.test("the whole board can be seen on a laptop, and on a phone held either way", async () => {
    for (const viewport of [LAPTOP, SIDEWAYS, PHONE]) {
      await page.setViewportSize(viewport);
      const { width, height } = await page.locator("#table").boundingBox();
      assert.ok(height <= viewport.height && width > 0.75 * Math.min(viewport.width, viewport.height), JSON.stringify(viewport));
      assert.deepEqual(await cutOff(page), []);
    }
  });

  await t.test("hints of three digits are 12 px high and stay inside their squares on 16x16", async () => {
    await page.click("#evaluation summary");
    const row = (cells) => cells.padEnd(16, "-");
    const board = `${"O".repeat(240)}${row("-OOXOO-XO")}`.replace(/^(.{224}).{16}/, `$1${row("")}`);
    await tab.openFile("board.txt", `${board} X`);
    await page.click("#hints");
    await page.locator(".square", { hasText: /\d{3}/ }).first().waitFor();
    const spare = await page.$$eval(".square:not(:empty)", (squares) =>
      squares.map((square) => {
        const text = new Range();
        text.selectNodeContents(square);
        return square.getBoundingClientRect().width - text.getBoundingClientRect().width;
      }),
    );
    assert.ok(Math.min(...spare) >= 0, String(spare));
    const heights = await page.$$eval(".square:not(:empty)", (squares) => squares.map((square) => getComputedStyle(square).fontSize));
    assert.ok(heights.every((height) => parseFloat(height) >= 12), String(heights));
  });

  for (const theme of ["dark", "forced"]) {
    await t.test(`the discs and the graph can be seen in the ${theme} theme`, async (t) => {
      const tab = await Tab.open(t, address, { theme });
      await tab.at(4);
      await tab.judged();
      const graph = await lightness(tab.page, "#graph");
      assert.ok(graph.mean < 0.3 && graph.lightest > 0.6, JSON.stringify(graph));
      // The words on a filled button must not get a dark plate behind them.
      const [pressed, primary] = [await lightness(tab.page, "#mode-review"), await lightness(tab.page, "#new")];
      assert.ok(Math.abs(pressed.mean - primary.mean) < 0.08, `${pressed.mean} and ${primary.mean}`);
      await assertDiscsKeepTheirColours(tab.page, ".discs");
      if (theme === "dark") await assertAccessible(tab.page);
    });
  }
});

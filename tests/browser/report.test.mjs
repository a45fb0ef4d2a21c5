import assert from "node:assert/strict";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { pathToFileURL } from "node:url";

import {
  IS_FIREFOX, LAPTOP, PHONE, SIDEWAYS, assertAccessible, assertDiscsKeepTheirColours, cellsOn, lightness, marked, openPage,
  overlapping, requestsOf, reversi, scratch,
} from "./support.mjs";

/** A game of 13-0, and a 4x4 game in which Black passes after move 10. */
const GAMES = "d3c3b3d2e1d6d7e3f4\na2a1c4d2d1d4d3a3b1c1b4a4\n";

test("a report's page", async (t) => {
  const folder = scratch(t);
  writeFileSync(join(folder, "games.txt"), GAMES);
  const results = reversi(folder, "convert", "games.txt", "--to", "results");
  writeFileSync(join(folder, "results.txt"), results);
  reversi(folder, "report", "--names", "<script>,</script><img src=x>");
  const address = pathToFileURL(join(folder, "report", "index.html")).href;
  const page = await openPage(t);
  const requests = requestsOf(page);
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

  await t.test("Home is left to the page unless the replay has the focus", async () => {
    await page.getByRole("button", { name: "End" }).click();
    await page.locator("#games h2").click();
    await page.keyboard.press("ArrowLeft");
    await page.keyboard.press("Home");
    await page.waitForFunction(() => window.scrollY === 0);
    assert.match(await status(), /^Move 8 of 9/);
  });

  await t.test("the slider and the board agree after the browser's Back", async () => {
    await page.getByRole("slider").fill("5");
    await page.goto("about:blank");
    // The call must return before its page is gone.
    await page.evaluate(() => void setTimeout(() => history.back(), 50));
    await page.locator(".board .square").first().waitFor();
    await page.waitForLoadState();
    const discs = (await cellsOn(page)).replaceAll("-", "").length;
    assert.equal(await page.getByRole("slider").inputValue(), String(discs - 4));
  });

  await t.test("the board fits a phone that is held sideways", async () => {
    await page.setViewportSize(SIDEWAYS);
    const [board, next] = [await page.locator("#board").boundingBox(), await page.locator("#next").boundingBox()];
    assert.ok(board.height > 250 && Math.max(board.height, next.y + next.height - board.y) <= SIDEWAYS.height);
  });

  await t.test("asks the network for nothing", () => assert.deepEqual(requests, []));

  // BiDi cannot emulate a printer.
  if (!IS_FIREFOX) {
    await t.test("prints without controls", async () => {
      await page.emulateMedia({ media: "print" });
      assert.deepEqual([await page.locator("#move").isVisible(), await page.locator("#figure-disc-lead").isVisible()], [false, true]);
      await page.emulateMedia({ media: "screen" });
    });
  }

  for (const theme of ["dark", "forced"]) {
    await t.test(`charts and discs can be seen in the ${theme} theme`, async (t) => {
      const page = await openPage(t, { theme });
      await page.goto(address);
      assert.ok((await lightness(page, "header")).mean < 0.3);
      const chart = await lightness(page, "#figure-disc-lead svg");
      assert.ok(chart.mean < 0.3 && chart.lightest > 0.75, JSON.stringify(chart));
      await assertDiscsKeepTheirColours(page, ".disc");
      if (theme === "dark") await assertAccessible(page);
    });
  }

  await t.test("axe-core finds nothing serious", () => assertAccessible(page));

  await t.test("two long names that differ in the middle get headings that differ", async () => {
    const name = (middle) => `${"a-long-name-".repeat(4)}${middle}${"-with-an-end".repeat(4)}`;
    writeFileSync(join(folder, "results.txt"), Array(5).fill(results).join("\n"));
    reversi(folder, "report", "--names", `${name("one")},${name("two")}`);
    await page.goto(address);
    const headings = await page.locator("#figure-squares .for-print text", { hasText: "4x4:" }).allTextContents();
    assert.deepEqual(headings.map((heading) => heading.trim()).sort(), ["4x4: …one…", "4x4: …two…"]);
  });
});

test("a report on 22 close agents", async (t) => {
  const folder = scratch(t);
  reversi(folder, ..."tournament corner-weighted:ties=first,corner=90..111 --sizes 4 --games 8 --seed 1 --out cup".split(" "));
  reversi(folder, "report", "cup");
  const page = await openPage(t);
  await page.goto(pathToFileURL(join(folder, "report", "index.html")).href);

  for (const [viewport, layout] of [[LAPTOP, ".for-print"], [PHONE, ".for-phones"]]) {
    await t.test(`draws every agent, with words that can be read at ${viewport.width} pixels`, async () => {
      await page.setViewportSize(viewport);
      await page.evaluate(() => document.fonts.ready.then(() => true));
      for (const chart of ["score-by-size", "elo", "cross-table", "strength-against-time", "margins", "disc-lead", "squares"]) {
        const selector = `[id^="figure-${chart}"] ${layout} text`;
        assert.equal(await page.locator(selector, { hasText: /=\d+\s*$/ }).count(), 22, chart);
        assert.deepEqual(await overlapping(page, selector), [], chart);
      }
      const unreadable = await page.$$eval(`${layout} text`, (texts) =>
        texts
          .filter((text) => {
            const [own, chart] = [text, text.ownerSVGElement].map((element) => element.getBoundingClientRect());
            return text.getAttribute("font-size") * text.getScreenCTM().a < 10 && !text.hasAttribute("transform") || own.right > chart.right;
          })
          .map((text) => text.outerHTML),
      );
      assert.deepEqual(unreadable, []);
    });
  }

  await t.test("a phone shows a name and its score together", async () => {
    for (const heading of ["Agent", "Score"]) {
      const { x, width } = await page.locator(`#table-standings [data-heading="${heading}"]`).first().boundingBox();
      assert.ok(x >= 0 && x + width <= PHONE.width, heading);
    }
    assert.ok(await page.evaluate(() => document.documentElement.scrollWidth <= window.innerWidth));
  });
});

test("a report's tables", async (t) => {
  const folder = scratch(t);
  reversi(folder, ..."tournament minimax greedy-flip corner-weighted random --games 4 --seed 3 --out cup".split(" "));
  reversi(folder, "report", "cup");
  const page = await openPage(t);
  await page.goto(pathToFileURL(join(folder, "report", "index.html")).href);

  await t.test("show their last column whole at any width", async () => {
    for (const width of [700, 740, 790, 844, 900, 965]) {
      await page.setViewportSize({ width, height: 600 });
      const hidden = await page.$$eval(".table .wide", (boxes) => boxes.map((box) => box.scrollWidth - box.clientWidth));
      assert.deepEqual(hidden.filter((pixels) => pixels > 0), [], `${width} pixels`);
    }
  });

  if (!IS_FIREFOX) {
    await t.test("stay with their captions in print", async () => {
      await page.emulateMedia({ media: "print" });
      const breaks = await page.$$eval("figure.table", (figures) => figures.map((one) => getComputedStyle(one).breakInside));
      assert.deepEqual([...new Set(breaks)], ["avoid"]);
    });
  }
});

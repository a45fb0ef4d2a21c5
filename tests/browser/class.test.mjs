import assert from "node:assert/strict";
import { mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { pathToFileURL } from "node:url";

import { LAPTOP, PHONE, assertAccessible, openPage, requestsOf, reversi, scratch } from "./support.mjs";

const NAME = "Zoë #1 & 100%";

test("a class's pages", async (t) => {
  const folder = scratch(t);
  mkdirSync(join(folder, "all"));
  writeFileSync(join(folder, "all", `${NAME}.py`), "def choose(turn):\n    return turn.legal_moves[0]\n");
  writeFileSync(join(folder, "all", "bo.txt"), "size = 4\n<img src=x>\n");
  reversi(folder, ..."class all --out marks --sizes 6 --games 2 --seed 1 --move-time 5s --no-sandbox".split(" "));

  for (const [viewport, theme] of /** @type {const} */ ([[LAPTOP, "light"], [PHONE, "dark"]])) {
    await t.test(`are linked, accessible and fit ${viewport.width} pixels`, async (t) => {
      const page = await openPage(t, { viewport, theme });
      const requests = requestsOf(page);
      const assertSound = async () => {
        await assertAccessible(page);
        assert.equal(await page.locator("img").count(), 0);
        assert.ok(await page.evaluate(() => document.documentElement.scrollWidth <= innerWidth));
      };
      await page.goto(pathToFileURL(join(folder, "marks", "index.html")).href);
      await assertSound();
      await page.getByRole("link", { name: NAME }).first().click();
      assert.equal(await page.locator("h1").textContent(), NAME);
      assert.ok(await page.locator(".mistake svg").first().isVisible());
      await assertSound();
      assert.deepEqual(requests, []);
    });
  }
});

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";

import { cellsOn, marked, openPage, PHONE, ROOT } from "./support.mjs";

const asset = (name) => readFileSync(join(ROOT, "crates", "report", "assets", name), "utf8");

test("the board", async (t) => {
  const page = await openPage(t, { viewport: PHONE });
  await page.setContent(`<style>${asset("board.css")}</style><div id="board"></div>
    <script type="module">${asset("board.js")}
      window.selected = [];
      window.board = new Board(document.querySelector("#board"), { onSelect: (square) => selected.push(square) });
    </script>`);
  const draw = (view) => page.evaluate((view) => window.board.draw(view), view);

  await t.test("shows discs, marks and labels", async () => {
    await draw({ cells: "-X---XX--XO----- O", last: 1, flips: [5], legal: [0, 2, 8], labels: { 2: "<b>" } });
    assert.equal(await cellsOn(page), "-X---XX--XO-----");
    const marks = await Promise.all(["last", "flipped", "legal"].map((mark) => marked(page, mark)));
    assert.deepEqual(marks, [[1], [5], [0, 2, 8]]);
    assert.equal(await page.getByLabel("c1, empty, legal move").textContent(), "<b>");
  });

  await t.test("answers clicks and keys, and the cursor stops at the edge", async () => {
    await page.getByLabel("a3").click();
    for (const key of ["ArrowLeft", "ArrowUp", "Enter", "End", "ArrowRight", "ArrowDown", "Space"]) {
      await page.keyboard.press(key);
    }
    assert.deepEqual(await page.evaluate(() => window.selected), [8, 4, 11]);
  });

  await t.test("fits a phone with square squares at every size", async () => {
    for (let size = 4; size <= 16; size += 2) {
      await draw({ cells: "-".repeat(size * size), labels: { 0: "+100" } });
      const box = await page.locator(".square").last().boundingBox();
      assert.equal(await page.locator(".square").count(), size * size);
      assert.ok(Math.abs(box.width - box.height) < 1 && box.x + box.width <= PHONE.width, JSON.stringify(box));
    }
  });
});

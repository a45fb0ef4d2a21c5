// What the page of `reversi serve` keeps of people's work.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";

import { SIX_GAMES, pgn } from "./games.mjs";
import { Tab, serve } from "./served.mjs";
import { cellsOn, scratch } from "./support.mjs";

const GREEDY = "greedy-flip:ties=first";
const MINIMAX = "minimax:depth=2,ties=first";

/** What a release of the page left in the browser. These files never change. */
const frozen = (name) => JSON.parse(readFileSync(new URL(`stored/${name}.json`, import.meta.url), "utf8"));

test("the shelf", async (t) => {
  const server = await serve(t, scratch(t), GREEDY, MINIMAX);
  const tab = await Tab.open(t, server.address);
  const { page } = tab;
  /** Each case starts with an empty shelf and a 4x4 board, between two people. */
  const fresh = (name, body) => t.test(name, () => tab.reset().then(() => tab.size(4)).then(() => tab.seat(1, "")).then(body));

  await fresh("a game of a file shows its variations again, even in another tab", async () => {
    await page.click("#evaluation summary");
    await tab.openFile("six.pgn", SIX_GAMES);
    await tab.choose(2);
    await page.click("#back");
    await tab.play("f4 f6");
    await tab.choose(4);
    assert.equal(await tab.moves(), "f5 d6 c3 d3");
    await tab.play("c4");
    await tab.choose(2);
    assert.equal(await tab.moves(), "f5 d6 c3 d3 (f4 f6)");
    assert.equal(await page.locator(".game", { hasText: "on your shelf" }).count(), 2);

    const other = await tab.another();
    assert.match((await other.rows())[1], /^Ann 3 .*, 1 variation, game 3 of six\.pgn$/);
    await other.openFile("renamed.pgn", SIX_GAMES);
    await other.choose(4);
    assert.equal(await other.moves(), "f5 d6 c3 d3 (c4)");
    await other.page.close();
  });

  await fresh("a game as White outlasts New game and a change of size, whose first moves are not kept", async () => {
    await tab.seat(0, GREEDY);
    await tab.press("#pause");
    await tab.play("a1");
    await tab.press("#new");
    await tab.size(6);
    await tab.at(1);
    assert.deepEqual(await tab.rows(), [`${GREEDY} 5–2 person: 4x4, 3 moves`]);
    await tab.choose(0);
    assert.deepEqual([await tab.moves(), await tab.text("#status")], ["b1 a1 a2", "White to move."]);
  });

  await fresh("a position survives a reload while it is set up and afterwards, and only Cancel drops it", async () => {
    await page.click("#mode-edit");
    await tab.play("a1 d4");
    await tab.reload();
    assert.equal(await tab.text("#board-string"), "X----OX--XO----X X");
    await tab.press("#edit-done");
    await tab.reload();
    assert.deepEqual([await cellsOn(page), await tab.text("#whereabouts")], ["X----OX--XO----X", "Playing"]);
    for (const leave of ["#edit-cancel", "#new"]) {
      await page.click("#mode-edit");
      await tab.play("d1");
      await tab.press(leave);
    }
    assert.deepEqual(await tab.rows(), ["Black 5–2 White: 4x4, a position", "Black 4–2 White: 4x4, a position"]);
  });

  await fresh("PGN holds a study both ways, and other formats say what they leave out", async () => {
    await page.click("#mode-review");
    await tab.play("b1 a1 a2");
    for (const [move, line] of [["1", "c1 d1"], ["2", "d2"], ["0", "d3"]]) {
      await page.fill("#slider", move);
      await tab.play(line);
    }
    const study = "b1 (d3) a1 (c1 d1 (d2)) a2";
    assert.equal(await tab.moves(), study);
    await tab.download("ggf");
    await tab.shows("#message", /^game\.ggf is saved, but .*3 variations; PGN can\.$/);
    await tab.download("transcript");
    await tab.shows("#message", /3 variations[^]*names/);
    const saved = await tab.download("pgn");
    assert.equal(await tab.text("#message"), "");
    await tab.reset();
    await tab.openFile("study.pgn", saved);
    assert.equal(await tab.moves(), study);
  });

  await fresh("a study is deleted only when asked, and can be put back", async () => {
    await tab.play("b1");
    await tab.press(".delete");
    await tab.shows("#found", "0 studies");
    assert.deepEqual([await tab.moves(), await page.evaluate(() => localStorage.length)], ["", 0]);
    await page.click("#undelete");
    await tab.reload();
    await tab.choose(0);
    assert.equal(await tab.moves(), "b1");
  });

  await fresh("two tabs that work on one study, and on two, overwrite nothing", async () => {
    await tab.play("b1");
    const other = await tab.another();
    await other.choose(0);
    await tab.play("a1");
    await other.play("c1");
    await tab.play("a2");
    await other.press("#new");
    await other.play("d3");
    await tab.shows("#found", "2 studies");
    await tab.reload();
    assert.equal(await tab.moves(), "b1 a1 (c1) a2");

    // This is what a tab writes that has not yet seen the other's moves.
    await other.page.evaluate(() => {
      const [key, text] = Object.entries(localStorage).find(([, text]) => JSON.parse(text).study.steps.length === 4);
      const entry = JSON.parse(text);
      Object.assign(entry.study, { steps: entry.study.steps.slice(0, 1), main: entry.study.main.slice(0, 1) });
      localStorage.setItem(key, JSON.stringify(entry));
    });
    await other.page.waitForFunction(() => Object.values(localStorage).some((text) => JSON.parse(text).study.steps.length === 4));
    await other.page.close();
  });

  await fresh("full storage gets a message, and the study is stored once there is room", async () => {
    await tab.play("b1 a1 a2");
    await tab.press("#new");
    await page.evaluate(() => {
      for (let [size, count] = [2 ** 22, 0]; size >= 1; ) {
        try {
          localStorage.setItem(`filler ${count++}`, "x".repeat(size));
        } catch {
          size /= 2;
        }
      }
    });
    await tab.play("d3");
    assert.match(await tab.text("#storage"), /storage is full.* 1 study will be lost/);
    await tab.press("#new");
    await tab.reload();
    assert.deepEqual([(await tab.rows()).length, await page.isVisible("#storage")], [2, true]);
    await tab.press(".delete >> nth=1");
    await tab.shows("#storage", "");
    const other = await tab.another();
    assert.deepEqual(await other.rows(), ["person 4–1 White: 4x4, 1 move"]);
    await other.page.close();
  });

  await t.test("a damaged study is left alone, and stops nothing", async () => {
    const damaged = { "reversi-lab-study-1:a": "{", "reversi-lab-study-1:b": '{"study":{"id":"b"}}' };
    await tab.reset({ localStorage: damaged, sessionStorage: { "reversi-lab-session-2": "{" } });
    await tab.play("f5");
    assert.deepEqual([await tab.text("#found"), await page.evaluate(() => localStorage.length)], ["1 study", 3]);
  });

  for (const [name, moves, whereabouts] of [
    ["session-1", "b1 a1 a2 (c4 d4) c1", "Playing a variation"],
    ["session-2", "b1 a1 c4 (a2 c1) d4", "Playing"],
  ]) {
    await t.test(`the frozen ${name} opens whole`, async () => {
      await tab.reset(frozen(name));
      // What was taken over is stored in today's form, and only once.
      for (const step of [() => {}, () => tab.reload()]) {
        await step();
        assert.deepEqual([await tab.moves(), await tab.text("#name-1")], [moves, MINIMAX]);
        assert.deepEqual([await tab.text("#whereabouts"), await tab.text("#found")], [whereabouts, "2 studies"]);
      }
      await page.click("#evaluation summary");
      await tab.shows("#thoughts", /^White, move 4: depth 2, score \+340, 9 nodes/);
      await tab.press('.game:has-text("Ann")');
      assert.deepEqual([await tab.moves(), await tab.text("#record")], ["f5 d6 c3 (c5 f4) d3", "Ann against <b>Bob</b>. White won."]);
    });
  }

  await t.test("a level keeps its seat in the first version of a session", async () => {
    const old = JSON.stringify(frozen("session-1")).replaceAll(MINIMAX, "Level 2: Casual");
    await tab.reset(JSON.parse(old));
    assert.deepEqual([await tab.text("#name-1"), await page.inputValue("#player-1")], ["Level 2: Casual", "expert:level=2"]);
  });

  await t.test("a frozen study of a file's game is found from that file", async () => {
    await tab.reset(frozen("session-2"));
    await tab.openFile("resigned.pgn", pgn("0-1"));
    assert.equal(await tab.moves(), "f5 d6 c3 (c5 f4) d3");
  });
});

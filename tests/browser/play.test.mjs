// Playing on the page of `reversi serve`.

import assert from "node:assert/strict";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";

import { Tab, serve } from "./served.mjs";
import { cellsOn, requestsOf, reversi, scratch } from "./support.mjs";

const GREEDY = "greedy-flip:ties=first";
/** Longer than an agent waits before its move. */
const A_WHILE = 700;
/** An agent that reports, and then thinks until it is stopped. */
const PONDER = `import time

def choose(turn):
    move = turn.legal_moves[0]
    turn.report(score=-1.5, depth=7, line=[move])
    while not turn.should_stop():
        time.sleep(0.05)
    return move
`;

test("the board in play", async (t) => {
  const folder = scratch(t);
  writeFileSync(join(folder, "config.toml"), "[agents.lost]\nplugin = 'missing'");
  writeFileSync(join(folder, "ponder.py"), PONDER);
  const server = await serve(t, folder, GREEDY, "./ponder.py", "--move-limit", "1h");
  const tab = await Tab.open(t, server.address);
  const { page } = tab;
  const requests = requestsOf(page);
  const seat = (side, agent) => page.selectOption(`#player-${side}`, agent);
  const playToTheEnd = async () => {
    for (let legal; (legal = await tab.marked("legal")).length; ) await tab.play(legal[0]);
  };
  /** Each case starts on a 4x4 board, as Black against greedy-flip. */
  const fresh = (name, body) => t.test(name, () => tab.reset().then(() => tab.size(4)).then(body));

  await fresh("the game waits while the players swap colours, and a pass stays told until the next move", async () => {
    await seat(0, GREEDY);
    await sleep(A_WHILE);
    assert.equal(await tab.text("#place"), "move 0 of 0");
    assert.match(await tab.text("#status"), /press Start/);
    await seat(1, "");
    await tab.at(1);
    await tab.play("a1 c1 a3 d3");
    assert.equal(await tab.text("#news"), "Black must pass. White to move.");
    await tab.play("b4");
    await sleep(A_WHILE);
    assert.equal(await tab.text("#news"), "White had to pass, so Black played c4, then d2. White to move.");
    assert.deepEqual(await tab.marked("last"), ["d2", "c4"]);
    assert.equal(await tab.moves(), "b1 a1 a2 c1 d1 a3 a4 d3 pass b4 c4 pass d2");
  });

  await fresh("going back and undoing lose nothing, and a repeated move is answered", async () => {
    await tab.play("b1 a2");
    const game = await tab.moves();
    await page.fill("#slider", "2");
    assert.equal(await tab.text("#whereabouts"), "Looking back");
    await page.click("#undo");
    await tab.at(0, 4);
    assert.equal(await tab.moves(), game);
    await tab.play("b1");
    await tab.at(2, 4);
    assert.deepEqual([await tab.moves(), await tab.text("#news")], [game, " Black to move."]);

    await page.keyboard.press("ArrowLeft");
    assert.deepEqual(await tab.marked("legal"), [], "nobody moves for the agent");
    await page.click("#back");
    await tab.play("d3");
    assert.match(await tab.moves(), /^b1 \(d3 \w\d\) /);
    assert.equal(await tab.text("#whereabouts"), "Playing a variation");
    assert.match(await tab.download("transcript"), /b1/);
    assert.match(await tab.download("transcript", "#save-variation"), /d3\w\d\n$/);
    await page.click("#promote");
    assert.match(await tab.moves(), /^d3 \(b1 /);
    assert.match(await tab.download("transcript"), /d3\w\d\n$/);
  });

  await fresh("a download names those who played, and a reload keeps the game", async () => {
    await seat(1, "random");
    await playToTheEnd();
    assert.match(await tab.text("#status"), /wins|draw/);
    await seat(1, "expert");
    assert.match(await tab.download("ggf"), /PB\[person\]PW\[random\]/);
    writeFileSync(join(folder, "results.txt"), await tab.download("results"));
    assert.match(reversi(folder, "verify", "--strict"), /1 game, all correct/);

    await page.fill("#slider", "0");
    await tab.play("d3");
    const state = () => Promise.all([tab.moves(), cellsOn(page), tab.text("#whereabouts"), tab.text("#name-1")]);
    const before = await state();
    await page.reload();
    await tab.at(2);
    assert.deepEqual(await state(), before);
    await page.click("#new");
    await tab.at(0);
    await page.click("#bring-back");
    assert.deepEqual(await state(), before);
  });

  await fresh("a list that has the focus leaves the shortcuts alone", async () => {
    await tab.play("b1");
    await page.focus("#player-1");
    await page.keyboard.press("h");
    await page.keyboard.press("ArrowLeft");
    await tab.at(1, 2);
    await page.focus("#size");
    await page.keyboard.press("ArrowLeft");
    await tab.shows('[data-square="1"]', "−10");
    await page.focus("#player-0");
    await page.keyboard.press("s");
    await tab.at(1, 2);
    const chosen = await page.$$eval("#player-0, #player-1, #size", (lists) => lists.map((list) => list.selectedOptions[0].text));
    assert.deepEqual(chosen, ["4×4", "A person", GREEDY]);
  });

  await fresh("two agents play on while one looks back, and pause only when asked", async () => {
    await seat(0, "Level 1: Beginner");
    await page.click("#step");
    await tab.at(1);
    assert.match(await tab.text("#status"), /paused/);
    assert.match(await tab.text("#thoughts"), /^Black, move 1: depth \d+, score /);
    await page.click("#back");
    await page.click("#pause");
    await tab.shows("#status", /The game (goes on after|ended with) move ([3-9]|1\d)/);
    await page.click("#to-head");
    await tab.shows("#status", /wins|draw/);
  });

  await fresh("a fault is shown as it was printed, and play goes on once it is mended", async () => {
    await seat(1, "lost");
    await tab.play("b1");
    assert.match(await tab.text("#fault"), /lost could not start/);
    assert.match(await page.$eval("#fault", (fault) => getComputedStyle(fault).fontFamily), /monospace/);
    await seat(1, "random");
    await tab.at(2);
    assert.equal(await tab.text("#fault"), "");
  });

  await fresh("play and judging go on once a lost connection is mended", async () => {
    await server.stop();
    await page.click('[data-square="1"]');
    await tab.shows("#connection", /does not answer/);
    await server.restart();
    await tab.at(2);
    await tab.shows("#connection", "");
    await tab.shows("#verdict", /^(No move|Move \d)/);
  });

  await fresh("a position is set up, and played against a level", async () => {
    await page.click("#mode-edit");
    await page.click("#edit-clear");
    await tab.play("a1");
    await page.click("#edit-done");
    await tab.shows("#message", /Neither side can move/);
    await page.check("#brush-O");
    await tab.play("b1 b2");
    assert.equal(await tab.text("#board-string"), "XO---O---------- X");
    await page.click("#edit-done");
    await tab.shows("#whereabouts", "Playing");
    await seat(1, "Level 5: Full strength");
    await tab.play("c3");
    assert.match(await tab.download("ggf"), /BO\[4 \*O-- ?-O--.*B\[C3\]/i);
  });

  await fresh("an agent is seen thinking", async () => {
    await seat(1, "./ponder.py");
    await page.click('.square[aria-label^="b1,"]');
    await tab.shows("#thoughts", /^White, thinking: depth 7, score −1\.5, .*s[ac][13]$/);
    await page.click("#pause");
    await tab.shows("#thoughts", "");
  });

  await t.test("it asks no other server for anything", () => {
    assert.deepEqual(requests.filter((url) => !url.startsWith(server.address)), []);
  });
});

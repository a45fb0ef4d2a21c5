// Opening and reviewing games on the page of `reversi serve`.

import assert from "node:assert/strict";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";

import { DECIDED_AT_43, WON_ON_TIME, pgn } from "./games.mjs";
import { Tab, serve } from "./served.mjs";
import { IS_FIREFOX, LAPTOP, cellsOn, overlapping, reversi, scratch } from "./support.mjs";

test("the board in review", async (t) => {
  const server = await serve(t, scratch(t), "greedy-flip:ties=first", "minimax:depth=1,ties=first");
  const tab = await Tab.open(t, server.address);
  const { page } = tab;

  await t.test("the move that lost the game is named, marked and gone to", async () => {
    await tab.openFile("game.ggf", DECIDED_AT_43);
    await tab.judged();
    assert.match(await tab.text("#verdict"), /^Move 43 decided the game: minimax played f8/);
    await page.click("#deciding");
    await tab.at(43, 60);
    assert.match(await tab.text("#comment"), /^Black's f8 lost the game/);
    assert.match(await tab.text('.move.deciding[aria-current="true"]'), /43 f8 \?\? /);
    assert.deepEqual(await overlapping(page, "#graph text, #graph .curve"), []);
    assert.match((await page.locator("#graph text").allTextContents()).join(" "), / 0 10 20 30 40 50 60 /);
  });

  await t.test("the list keeps the current move in sight when it gets less room", async () => {
    await page.setViewportSize({ ...LAPTOP, height: 1000 });
    await page.click("#last");
    await tab.at(60);
    await page.setViewportSize(LAPTOP);
    await page.evaluate(() => new Promise((drawn) => requestAnimationFrame(() => requestAnimationFrame(drawn))));
    const [list, move] = await Promise.all(["#moves", '.move[aria-current="true"]'].map((part) => page.locator(part).boundingBox()));
    assert.ok(move.y + move.height <= list.y + list.height, JSON.stringify({ list, move }));
  });

  await t.test("a move of the side that won on time did not lose the game", async () => {
    await tab.openFile("time.ggf", WON_ON_TIME);
    await tab.judged();
    assert.match(await tab.text("#verdict"), /^Move 31 decided the count of discs: Ann .* Black won on time\.$/);
    await page.click("#deciding");
    assert.match(await tab.text("#comment"), /^Black's b1 lost about /);
  });

  await t.test("a recorded result is shown and kept, whatever is played beside it", async () => {
    await page.click("#evaluation summary");
    await tab.openFile("time.ggf", WON_ON_TIME);
    assert.match(await tab.text("#status"), /^Black won on time/);
    assert.match(await tab.moves(), /h6 pass h4$/);
    assert.match(await tab.download("ggf"), /PB\[Ann\]PW\[Bob\]RE\[\+64\.000:t\]/);

    await tab.openFile("resigned.pgn", pgn("0-1"));
    assert.match(await tab.text("#status"), /^White won/);
    assert.deepEqual([await tab.text("#name-1"), await tab.text("#opening")], ["<b>Bob</b>", "Perpendicular"]);
    await page.click("#play-on");
    await tab.play("c4");
    assert.match(await tab.moves(), /^f5 d6 c3 d3 \(c4 \w\d\)$/);
    assert.match(await tab.download("pgn"), /\[Black "Ann"\][^]*\[Result "0-1"\]/);
    assert.match(await tab.download("ggf", "#save-variation"), /PB\[Ann \/ person\].*RE\[\?\]/);
  });

  await t.test("names do not grow from download to download", async () => {
    await tab.openFile("again.ggf", await tab.download("ggf", "#save-variation"));
    await page.click("#first");
    await page.click("#forward");
    await page.click("#forward");
    await tab.play("c5");
    assert.equal(await tab.text("#name-0"), "Ann / person");
  });

  await t.test("an agent that repeats a recorded move shows its own thoughts, and the record stays", async () => {
    await tab.openFile("short.ggf", "(;GM[Othello]PB[Ann]PW[Bob]RE[+16:r]TY[4]BO[4 -----O*--*O----- *]B[B1]W[A1/7/0.00007];)");
    await page.click("#evaluation summary");
    await tab.shows("#thoughts", "White, move 2: score +7, 70\u00a0µs");
    await page.click("#first");
    await page.click("#play-on");
    await tab.seat(1, "minimax:depth=1,ties=first");
    await tab.play("b1");
    await tab.shows("#thoughts", /^White, move 2: depth 1/);
    assert.match(await tab.download("ggf"), /PB\[Ann\]PW\[Bob\].*W\[A1\/7\.00/);
    await page.click("#evaluation summary");
  });

  await t.test("a file that is empty or cut off gives the cause, and the game stays", async () => {
    const game = await tab.moves();
    for (const [text, cause] of [
      ["", /empty/],
      [pgn("22-42"), /cut short/],
      [pgn("1-0").replace(/ 1-0\n$/, ""), /cut short/],
      [pgn("22-42").slice(0, 14), /cut short/],
      [pgn("22-42").slice(0, 22), /./],
      [pgn("22-42").slice(0, -8), /./],
    ]) {
      await tab.openFile("bad.pgn", text);
      await tab.shows("#message", /^bad.pgn/);
      assert.match(await tab.text("#message"), cause);
      assert.doesNotMatch(await tab.text("#message"), /size = /);
      assert.equal(await tab.moves(), game, text);
    }
  });

  await t.test("a game or a board is pasted, and a success clears the old error", async () => {
    await page.click("#paste");
    await page.fill("#pasted", "f5 d6 a1");
    await page.click("#paste-done");
    await tab.shows("#paste-message", /a1/);
    await page.fill("#pasted", "F5 D6 C3");
    await page.click("#paste-done");
    await tab.at(3);
    assert.deepEqual([await tab.text("#message"), await page.isVisible("#pasting")], ["", false]);
    assert.deepEqual([await tab.text("#name-0"), await tab.text("#name-1")], ["Black", "White"]);
    assert.doesNotMatch(await tab.download("pgn"), /alg/);
    await page.click("#paste");
    await page.fill("#pasted", "-X--\n-XX-\n-XO-\n----\nO");
    await page.click("#paste-done");
    await tab.at(0);
    assert.deepEqual([await cellsOn(page), await tab.text("#status")], ["-X---XX--XO-----", "White to move."]);
  });
});

// The grades come from the server, so one browser is enough for this long test.
if (!IS_FIREFOX) test("for 20 games of several sizes, the losses and the deciding move are those of analyze", compareWithAnalyze);

async function compareWithAnalyze(t) {
  const folder = scratch(t);
  const played = (sizes) => {
    reversi(folder, "--sizes", sizes, "--alg1", "random", "--alg2", "greedy-flip", "--seed", "1");
    return reversi(folder, "convert", "results.txt", "--to", "ggf").trim().split("\n");
  };
  // Whole games on the larger boards take minutes to grade, so these are cut to their first moves.
  const openings = played("8,8,10,12,16").map((game) => game.replace(/RE\[.*?\]/, "").replace(/((?:[BW]\[\w\d+\]){5}).*/, "$1;)"));
  writeFileSync(join(folder, "games.ggf"), [...played("4,4,4,4,4,4,4,4,4,4,4,4,6,6,6"), ...openings].join("\n"));
  const { games } = JSON.parse(reversi(folder, "analyze", "games.ggf", "--json"));
  const stories = reversi(folder, "analyze", "games.ggf").split("\n\n").map((block) => block.split("\n")[1]);
  const tab = await Tab.open(t, (await serve(t, folder, "--open", "games.ggf")).address);
  assert.equal(games.length, 20);
  for (const [index, { moves, deciding_move: deciding }] of games.entries()) {
    await tab.choose(index);
    await tab.shows('#games [aria-current="true"]', new RegExp(`^${index + 1}\\. `));
    await tab.judged();
    const shown = await tab.page.$$eval(".move", (all) => all.map((move) => [move.lastChild.textContent, move.matches(".deciding")]));
    const loss = ({ loss, exact }) => (loss < 0.05 ? "" : `−${loss.toFixed(exact ? 0 : 1)}`);
    assert.deepEqual(shown, moves.map((move) => [loss(move), move.number === deciding]), `game ${index + 1}`);
    assert.equal(await tab.text("#verdict"), stories[index].replace("alg1", "Black").replace("alg2", "White"));
  }
}

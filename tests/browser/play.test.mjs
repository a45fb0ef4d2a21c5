// Playing on the page of `reversi serve`.

import assert from "node:assert/strict";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";

import { Tab, serve } from "./served.mjs";
import { cellsOn, requestsOf, reversi, scratch } from "./support.mjs";

const GREEDY = "greedy-flip:ties=first";
const MINIMAX = "minimax:depth=1,ties=first";
/** An agent that reports, and then thinks until it is stopped. */
const PONDER = `import time

def choose(turn):
    move = turn.legal_moves[0]
    turn.report(score=-1.5, depth=7, line=[move])
    while not turn.should_stop():
        time.sleep(0.05)
    return move
`;
/** An agent whose scores are hundredths. */
const MODEST = `def choose(turn):
    turn.report(score=0.04 if len(turn.history) % 2 else -0.04)
    return turn.legal_moves[0]
`;

test("the board in play", async (t) => {
  const folder = scratch(t);
  writeFileSync(join(folder, "config.toml"), "[agents.lost]\nplugin = 'missing'");
  writeFileSync(join(folder, "ponder.py"), PONDER);
  writeFileSync(join(folder, "modest.py"), MODEST);
  const server = await serve(t, folder, GREEDY, "./ponder.py", "./modest.py", MINIMAX, "--move-limit", "1h");
  const tab = await Tab.open(t, server.address);
  const { page } = tab;
  const requests = requestsOf(page);
  /** Each case starts on a 4x4 board, as Black against greedy-flip. */
  const fresh = (name, body) => t.test(name, () => tab.reset().then(() => tab.size(4)).then(body));

  await fresh("the game waits while the players swap colours, and a pass stays told until the next move", async () => {
    await tab.seat(0, GREEDY);
    await tab.settled();
    assert.equal(await tab.text("#place"), "move 0 of 0");
    assert.match(await tab.text("#status"), /press Start/);
    await tab.seat(1, "");
    await page.click("#pause");
    await tab.at(1);
    await tab.play("a1 c1 a3 d3");
    assert.equal(await tab.text("#news"), "Black must pass. White to move.");
    await tab.play("b4");
    await tab.settled();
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
    assert.match(await tab.moves(), /^d3 \(b1 a1 a2 \w\d\) \w\d$/);
    assert.equal(await tab.text("#whereabouts"), "Playing");
    await page.click(".variation .move");
    assert.match(await tab.download("transcript"), /d3\w\d\n$/);
    assert.match(await tab.download("transcript", "#save-variation"), /b1a1a2\w\d\n$/);
    await page.click("#promote");
    assert.match(await tab.moves(), /^b1 \(d3 /);
    assert.match(await tab.download("transcript"), /b1a1a2\w\d\n$/);
  });

  await fresh("after an undo, the download is the game that was then finished", async () => {
    await tab.seat(1, "");
    await tab.play("b1 a1");
    await page.click("#undo");
    await tab.play("c1");
    await tab.playToTheEnd();
    const finished = await tab.download("transcript");
    assert.match(finished, /b1c1/);
    assert.match(await tab.download("results"), /\S/);

    await page.fill("#slider", "0");
    await tab.play("d3");
    assert.deepEqual([await tab.download("transcript"), await tab.text("#whereabouts")], [finished, "Playing a variation"]);
    await tab.playToTheEnd();
    assert.match(await tab.download("transcript"), /^(.* )?d3/);
  });

  await fresh("a move belongs to the agent that made it last, also in the download", async () => {
    await tab.play("b1");
    assert.equal(await tab.text("#thoughts"), "");
    await page.click("#undo");
    await tab.seat(1, MINIMAX);
    await tab.play("b1");
    assert.equal(await tab.moves(), "b1 a1");
    assert.match(await tab.text("#thoughts"), /^White, move 2: depth 1/);
    assert.match(await tab.download("ggf"), /PW\[minimax:depth=1,ties=first\].*W\[A1\/-?\d/);
  });

  await fresh("a download names those who played, and a reload keeps the game", async () => {
    await tab.seat(1, "random");
    await tab.playToTheEnd();
    assert.match(await tab.text("#status"), /wins|draw/);
    await tab.seat(1, "expert");
    assert.match(await tab.download("ggf"), /PB\[person\]PW\[random\]/);
    writeFileSync(join(folder, "results.txt"), await tab.download("results"));
    assert.match(reversi(folder, "verify", "--strict"), /1 game, all correct/);

    await page.fill("#slider", "0");
    await tab.play("d3");
    const state = () => Promise.all([tab.moves(), cellsOn(page), tab.text("#whereabouts"), tab.text("#name-1")]);
    const before = await state();
    await tab.reload();
    assert.deepEqual(await state(), before);
    await tab.press("#new");
    await tab.seat(1, "");
    await tab.choose(0);
    assert.deepEqual(await state(), before);
  });

  await fresh("a list that has the focus takes a typed name, and leaves the arrows to the game", async () => {
    await tab.play("b1");
    await page.focus("#player-1");
    await page.keyboard.type("expert");
    assert.deepEqual([await tab.text("#name-1"), await tab.text("#pause")], ["expert", "Pause"]);
    await page.focus("#player-0");
    await page.keyboard.type("corner-weigh");
    assert.deepEqual([await tab.text("#name-0"), await page.getAttribute("#hints", "aria-pressed")], ["corner-weighted", "false"]);
    await page.focus("#size");
    await page.keyboard.press("ArrowLeft");
    await tab.at(1, 2);
    await page.keyboard.press("ArrowLeft");
    await page.focus("#new");
    await page.keyboard.press("h");
    await tab.shows('[data-square="1"]', "−10");
  });

  await fresh("closing Evaluation hides the opponent's score and line too", async () => {
    await tab.seat(1, MINIMAX);
    await tab.play("b1");
    assert.match(await tab.text("#thoughts"), /score/);
    await page.click("#evaluation summary");
    await tab.shows("#thoughts", "");
    await tab.play("a2");
    assert.doesNotMatch(await page.innerText("main"), /score|depth \d|−\d/);
  });

  await fresh("small scores keep their sign", async () => {
    for (const side of [0, 1]) await tab.seat(side, "./modest.py");
    await tab.press("#step");
    await tab.press("#step");
    assert.match(await tab.text("#thoughts"), /^Black, move 1: score −0\.04, .*White, move 2: score \+0\.04, /);
  });

  await fresh("an error from during a game does not stay beside its result", async () => {
    await tab.seat(0, GREEDY);
    const held = [];
    await page.route("**/api/move", (route) => (held.length === 0 ? held.push(route) : route.continue()));
    await page.click("#pause");
    await page.selectOption("#format", "results");
    await page.click("#save");
    await tab.shows("#message", /unfinished/);
    await held[0].continue();
    await tab.shows("#status", /wins|draw/);
    assert.equal(await tab.text("#message"), "");
    await page.unroute("**/api/move");
  });

  await fresh("two agents play on while one looks back, and pause only when asked", async () => {
    await tab.seat(0, "expert:level=1");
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
    await tab.seat(1, "lost");
    await tab.play("b1");
    assert.match(await tab.text("#fault"), /lost could not start/);
    assert.match(await page.$eval("#fault", (fault) => getComputedStyle(fault).fontFamily), /monospace/);
    await page.focus("#retry");
    await page.keyboard.press("Enter");
    await tab.settled();
    assert.equal(await page.evaluate(() => document.activeElement.id), "panel");
    await tab.seat(1, "random");
    await page.click("#pause");
    await tab.at(2);
    assert.equal(await tab.text("#fault"), "");
  });

  await fresh("play and judging go on once a lost connection is mended", async () => {
    await page.route("**/api/**", (route) => route.abort());
    await page.click('[data-square="1"]');
    await tab.shows("#connection", /does not answer/);
    await page.unroute("**/api/**");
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
    await tab.seat(1, "expert:level=5");
    await tab.play("c3");
    assert.match(await tab.download("ggf"), /BO\[4 \*O-- ?-O--.*B\[C3\]/i);
  });

  await fresh("after Set up a pass is told, and no level moves before Start", async () => {
    await page.click("#mode-edit");
    await page.click("#edit-clear");
    await tab.play("a1");
    await page.check("#brush-O");
    await tab.play("b1 b2");
    await page.check("#to-move-O");
    await tab.press("#edit-done");
    assert.equal(await tab.text("#news"), "White must pass. Black to move.");
    await tab.openFile("position.pgn", await tab.download("pgn"));
    assert.deepEqual([await tab.text("#message"), await tab.text("#news")], ["", "White must pass. Black to move."]);
    await page.click("#play-on");
    await tab.seat(1, "");
    await page.focus("#player-0");
    for (const level of [1, 2, 3]) {
      await page.keyboard.press("ArrowDown");
      await tab.shows("#name-0", new RegExp(`^Level ${level}`));
      await tab.settled();
      assert.deepEqual([await tab.moves(), await tab.text("#pause")], ["pass", "Start"]);
    }
    await tab.press("#pause");
    assert.match(await tab.text("#passes"), /^White had to pass, so Black played /);
    assert.match(await tab.download("ggf"), /PB\[expert:level=3\].*W\[PA\]B\[/);
  });

  await fresh("Play from here starts play, though nothing was changed", async () => {
    await tab.play("b1 a2");
    for (const leave of ["#pause", "#mode-review"]) {
      await page.click(leave);
      await page.fill("#slider", "1");
      await page.click("#mode-edit");
      await tab.press("#edit-done");
      await tab.at(2, 4);
      assert.deepEqual([await tab.text("#whereabouts"), await tab.text("#status")], ["Playing", "Black to move."]);
    }
  });

  await fresh("an agent is seen thinking", async () => {
    await tab.seat(1, "./ponder.py");
    await page.click('.square[aria-label^="b1,"]');
    await tab.shows("#thoughts", /^White, thinking: depth 7, score −1\.5, .*s[ac][13]$/);
    await page.click("#pause");
    await tab.shows("#thoughts", "");
  });

  await t.test("it asks no other server for anything", () => {
    assert.deepEqual(requests.filter((url) => !url.startsWith(server.address)), []);
  });
});

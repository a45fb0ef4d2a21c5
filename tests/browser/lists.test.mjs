// The lists of games on the page of `reversi serve`.

import assert from "node:assert/strict";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";

import { SIX_GAMES } from "./games.mjs";
import { Tab, serve } from "./served.mjs";
import { cellsOn, reversi, scratch } from "./support.mjs";

const CURRENT = '#games [aria-current="true"]';

test("the games of a tournament", async (t) => {
  const folder = scratch(t);
  const agents = "random minimax:depth=1 minimax:depth=10";
  reversi(folder, ...`tournament ${agents} --sizes 4 --games 40 --seed 1 --reports all --out cup`.split(" "));
  const server = await serve(t, folder, "--open", "cup");
  const tab = await Tab.open(t, server.address);
  const { page } = tab;
  const search = async (words) => {
    await page.fill("#search", words);
    return tab.rows();
  };
  let all;

  await t.test("are listed, and the page starts in the first", async () => {
    await tab.shows(CURRENT, /^1\. /);
    assert.deepEqual([await tab.text("#whereabouts"), (await tab.rows()).length], ["Reviewing", 100]);
    await page.click("#more");
    all = await tab.rows();
    assert.equal(all.length, 120);
  });

  await t.test("a search finds what was asked", async () => {
    await page.locator("#search").pressSequentially("minimax rand 4x4");
    assert.equal(await tab.text("#found"), "80 of 120 games");
    for (const [words, wanted] of [
      ["117", /^117\. /],
      ["minimax:depth=1", /depth=1[ :]/],
      ["random won", /\. random .*Black won|random: .*White won/],
      ["Random lost", /\. random .*White won|random: .*Black won/],
      ["depth=1 won", /depth=1 .*Black won|depth=1: .*White won/],
      ["random white won", /random.*White won/],
      ["4x4 won", / won/],
    ]) {
      const expected = all.filter((row) => wanted.test(row));
      assert.ok(expected.length > 0, words);
      assert.deepEqual(await search(words), expected.slice(0, 100), words);
    }
    assert.deepEqual(await search("(constructor) won"), []);
  });

  await t.test("show what an agent thought, and keep it in a download", async () => {
    await search("minimax");
    await tab.choose(0);
    await tab.shows("#thoughts", /^(Black|White), move \d+: depth \d, score .* nodes/);
    assert.match(await tab.download("ggf"), /[BW]\[\w\d\/-?\d/);
  });

  await t.test("change all at once, or not at all, when the connection is cut", async () => {
    const state = () => Promise.all([cellsOn(page), tab.text("#players"), tab.text("#record"), tab.moves()]);
    const before = await state();
    await search("117");
    await page.route("**/api/**", (route) => route.abort());
    await page.click(".game");
    await tab.shows("#connection", /does not answer/);
    assert.deepEqual([await state(), await page.getAttribute(".game", "aria-current")], [before, "false"]);
    await page.unroute("**/api/**");
    await tab.shows(CURRENT, /^117\. /);
    const discs = (await tab.text("#games span")).match(/(\d+)–(\d+)/).slice(1);
    assert.deepEqual([await tab.text("#discs-0"), await tab.text("#discs-1")], discs);
  });

  await t.test("the list and its highlight follow the board, and survive a reload", async () => {
    const shown = () => Promise.all([tab.text('#list-tabs [aria-pressed="true"]'), tab.text(`${CURRENT} span`)]);
    await search("");
    await tab.reload();
    assert.match((await shown()).join(), /^cup,117\. /);
    assert.ok(await page.$eval(CURRENT, (row) => row.offsetTop - row.closest(".box").scrollTop < innerHeight));

    await tab.openFile("six.pgn", SIX_GAMES);
    await tab.choose(3);
    await tab.reload();
    assert.match((await shown()).join(), /^six\.pgn,4\. Ann 4/);
    await tab.press("#new");
    await tab.play("f5");
    assert.match((await shown()).join(), /^My shelf,person /);
  });

  await t.test("a bare games.jsonl keeps its games' numbers, and says which is missing", async () => {
    const lines = readFileSync(join(folder, "cup/games.jsonl"), "utf8").trim().split("\n");
    const some = [5, 1, 2, 4].map((number) => lines.find((line) => JSON.parse(line).game === number));
    const game = await tab.moves();
    await tab.openFile("games.jsonl", `${some.join("\n")}\n`);
    const numberAndDiscs = (row) => row.match(/^\d+|\d+–\d+/g);
    assert.deepEqual((await tab.rows()).map(numberAndDiscs), [0, 1, 3, 4].map((place) => numberAndDiscs(all[place])));
    assert.equal(await tab.text("#message"), "games.jsonl lacks game 3");
    await page.click("#list-shelf");
    await tab.choose(0);
    assert.equal(await tab.moves(), game);
  });

  await t.test("a server that is started again gives a fresh list, and no game for a row of the old", async () => {
    writeFileSync(join(folder, "six.pgn"), SIX_GAMES);
    await page.click("#list-served");
    const game = await tab.moves();
    await server.stop();
    await server.restart("--open", "six.pgn");
    await page.click(".game >> nth=2");
    await tab.shows("#connection", /Open the address that it printed/);
    assert.equal(await tab.moves(), game);

    await tab.another(server.address);
    await page.waitForURL(server.address);
    await tab.shows(CURRENT, /^1\. Ann 1/);
    assert.deepEqual([await tab.text("#list-served"), (await tab.rows()).length], ["six.pgn", 6]);
    await page.click("#list-shelf");
    await tab.choose(0);
    assert.equal(await tab.moves(), game);
  });
});

test("a tournament's missing games are told, and the warning stays with the list", async (t) => {
  const folder = scratch(t);
  reversi(folder, ..."tournament random greedy-flip --sizes 4 --games 6 --out cup".split(" "));
  const journal = join(folder, "cup/games.jsonl");
  const lines = readFileSync(journal, "utf8").trim().split("\n");
  writeFileSync(journal, `${lines.filter((line) => ![2, 6].includes(JSON.parse(line).game)).join("\n")}\n`);
  const tab = await Tab.open(t, (await serve(t, folder, "--open", "cup")).address);
  await tab.shows("#message", /^cup lacks 2 games, from game 2$/);
  assert.deepEqual((await tab.rows()).map((row) => parseInt(row)), [1, 3, 4, 5]);
  await tab.reload();
  await tab.page.click("#warning-count");
  assert.equal(await tab.page.innerText("#list-warnings").then((text) => text.replace(/\s+/g, " ")), "1 warning cup lacks 2 games, from game 2");
  await tab.page.click("#list-shelf");
  assert.equal(await tab.page.isVisible("#list-warnings"), false);
});

test("the moves of a tournament's opening are marked and blame nobody, also after a download", async (t) => {
  const folder = scratch(t);
  writeFileSync(join(folder, "line.txt"), "c4b4a3d2a4d3d4c1a2b1a1");
  reversi(folder, ..."tournament random greedy-flip --sizes 4 --games 2 --openings line.txt --out cup".split(" "));
  const tab = await Tab.open(t, (await serve(t, folder, "--open", "cup")).address);
  for (const format of ["pgn", "ggf", null]) {
    await tab.judged();
    const blamed = (await tab.text("#verdict")).match(/^The opening turned this game at move (\d+)/);
    assert.ok(blamed, await tab.text("#verdict"));
    await tab.page.fill("#slider", blamed[1]);
    assert.match(await tab.text("#comment"), /is part of the opening that the players were given/);
    assert.deepEqual(await tab.page.locator(".move.given .loss").allTextContents(), Array(11).fill("given"));
    assert.equal(await tab.page.locator('.deciding, .move:not([data-mark=""]), #graph circle').count(), 0);
    if (format) await tab.openFile(`game.${format}`, await tab.download(format));
  }
});

// What the tests of `reversi serve` share: a server, and what a user does on its page.

import { spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync } from "node:fs";
import { basename, join } from "node:path";

import { REVERSI, ROOT, openPage } from "./support.mjs";

/** A server that ends with the test. `restart` starts it again on its port, with other words if any are given. */
export async function serve(test, folder, ...words) {
  let child;
  const start = async (port, words) => {
    child = spawn(REVERSI, ["serve", "--port", port, ...words], { cwd: folder, stdio: ["ignore", "pipe", "inherit"] });
    const [line] = await Promise.race([once(child.stdout, "data"), once(child, "exit")]);
    server.address = String(line).match(/http:\S+/)[0];
  };
  const server = {
    stop: () => child.kill("SIGKILL") && once(child, "exit"),
    restart: (...others) => start(new URL(server.address).port, others.length > 0 ? others : words),
  };
  test.after(() => child.kill());
  await start("0", words);
  return server;
}

/** With `LIVE_ASSETS=1` the page's files come from the checkout, so a change in them is tested without a build. */
function useLiveAssets(context) {
  const fileOf = ({ pathname }) => join(ROOT, "crates/web/assets", pathname.endsWith("/") ? "index.html" : basename(pathname));
  return context.route((url) => existsSync(fileOf(url)), (route) => route.fulfill({ path: fileOf(new URL(route.request().url())) }));
}

/** A tab on the page at `address`. */
export class Tab {
  static async open(test, address, settings) {
    const page = await openPage(test, settings);
    if (process.env.LIVE_ASSETS) await useLiveAssets(page.context());
    return Object.assign(new Tab(), { page }).go(address);
  }

  /** Another tab of the same browser. */
  async another(address = this.page.url()) {
    return Object.assign(new Tab(), { page: await this.page.context().newPage() }).go(address);
  }

  async go(address) {
    await this.page.goto(address);
    await this.page.waitForSelector("body[data-mode]");
    return this;
  }

  async reload() {
    await this.page.reload();
    await this.page.waitForSelector("body[data-mode]");
  }

  /** Forgets all that is stored, or has it be `stored`. That is quicker than opening another tab. */
  async reset(stored = {}) {
    await this.page.evaluate((stored) => {
      for (const name of ["sessionStorage", "localStorage"]) {
        window[name].clear();
        for (const [key, value] of Object.entries(stored[name] ?? {})) window[name].setItem(key, value);
      }
      Storage.prototype.setItem = Storage.prototype.removeItem = () => {};
    }, stored);
    await this.reload();
  }

  text(selector) {
    return this.page.textContent(selector);
  }

  /** Waits until an element's text is `wanted`, or matches it. */
  async shows(selector, wanted) {
    const matches = ([selector, text, source]) => {
      const shown = document.querySelector(selector)?.textContent;
      return source ? new RegExp(source).test(shown) : shown === text;
    };
    await this.page.waitForFunction(matches, [selector, String(wanted), wanted.source]).catch(async () => {
      throw new Error(`${selector} shows "${await this.text(selector)}" and not ${wanted}`);
    });
  }

  at(move, of = move) {
    return this.shows("#place", `move ${move} of ${of}`);
  }

  /** Waits until no move is on its way. */
  settled() {
    return this.page.waitForFunction(() => document.querySelector("#board").ariaBusy === "false");
  }

  judged() {
    return this.page.waitForFunction(() => document.querySelector("#evaluation").ariaBusy === "false");
  }

  /** Clicks each square of a transcript, and waits for any answer to it. */
  async play(moves) {
    for (const name of moves.match(/[a-p]\d+/g)) {
      await this.page.click(`.square[aria-label^="${name},"]`);
      await this.settled();
    }
  }

  /** Clicks, and waits for all that follows. */
  async press(selector) {
    await this.page.click(selector);
    await this.settled();
  }

  /** Chooses an agent for a side, or with no name a person. */
  seat(side, agent) {
    return this.page.selectOption(`#player-${side}`, agent);
  }

  async playToTheEnd() {
    for (let legal; (legal = await this.marked("legal")).length; ) await this.play(legal[0]);
  }

  /** The rows of the list that is shown, without their dates. */
  rows() {
    return this.page.$$eval(".game", (rows) => rows.map(({ children }) => `${children[0].textContent}: ${children[1].textContent.split(" · ")[0]}`));
  }

  /** Opens the row at this place in the list that is shown. */
  choose(place) {
    return this.press(`.game >> nth=${place}`);
  }

  async size(size) {
    await this.page.selectOption("#size", { label: `${size}×${size}` });
    await this.settled();
  }

  async openFile(name, text) {
    await this.page.evaluate(([name, text]) => {
      const [input, transfer] = [document.querySelector("#file"), new DataTransfer()];
      transfer.items.add(new File([text], name));
      input.files = transfer.files;
      input.dispatchEvent(new Event("change"));
    }, [name, text]);
    await this.settled();
  }

  /** The text that a download would save. BiDi does not hand over downloads, so it is taken on its way out. */
  async download(format, button = "#save") {
    await this.page.evaluate(() => {
      window.saved = new Promise((done) => (URL.createObjectURL = (blob) => (done(blob.text()), "")));
      HTMLAnchorElement.prototype.click = () => {};
    });
    await this.page.selectOption("#format", format);
    await this.page.click(button);
    return this.page.evaluate(() => window.saved);
  }

  /** The names of the squares that have a mark. */
  marked(mark) {
    return this.page.$$eval(`.board .${mark}`, (squares) => squares.map(({ ariaLabel }) => ariaLabel.split(",")[0]));
  }

  /** The list of moves, with variations in brackets. */
  moves() {
    return this.page.$eval("#moves", (list) => {
      const read = (element) =>
        element.matches("div") ? `(${[...element.children].map(read).join(" ")})` : (element.querySelector("b") ?? element).textContent;
      return read(list).slice(1, -1);
    });
  }
}

// What the tests of `reversi serve` share: a server, and what a user does on its page.

import { spawn } from "node:child_process";
import { once } from "node:events";

import { REVERSI, openPage } from "./support.mjs";

/** A server that ends with the test. `stop` and `restart` cut and mend the connection to it. */
export async function serve(test, folder, ...words) {
  let server;
  const start = async (port) => {
    server = spawn(REVERSI, ["serve", "--port", port, ...words], { cwd: folder, stdio: ["ignore", "pipe", "inherit"] });
    const [line] = await Promise.race([once(server.stdout, "data"), once(server, "exit")]);
    return String(line).match(/http:\S+/)[0];
  };
  test.after(() => server.kill());
  const address = await start("0");
  const stop = () => server.kill("SIGKILL") && once(server, "exit");
  return { address, stop, restart: () => start(new URL(address).port) };
}

/** A tab on the page at `address`. */
export class Tab {
  static async open(test, address, settings) {
    const tab = Object.assign(new Tab(), { address, page: await openPage(test, settings) });
    await tab.page.goto(address);
    await tab.page.locator(".board .square").first().waitFor();
    return tab;
  }

  /** Forgets the tab's game, which is quicker than opening another tab. */
  async reset() {
    await this.page.evaluate(() => {
      sessionStorage.clear();
      Storage.prototype.setItem = () => {};
    });
    await this.page.reload();
    await this.shows("#place", /move/);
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

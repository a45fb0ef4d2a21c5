// What the browser tests share: Chromium, the `reversi` binary and scratch folders.

import assert from "node:assert/strict";
import { existsSync, mkdtempSync, rmSync } from "node:fs";
import { createRequire } from "node:module";
import { tmpdir } from "node:os";
import { delimiter, join } from "node:path";
import { fileURLToPath } from "node:url";

/** Loads a package that npm installed in `.ci/`, where an `import` from this folder would not look. */
export const installed = createRequire(new URL("../../.ci/", import.meta.url));

/** @type {import("playwright-core")} */
const { chromium } = installed("playwright-core");

/** The top of the checkout. */
export const ROOT = fileURLToPath(new URL("../..", import.meta.url));

/** The binary under test: `REVERSI`, or else the one that `cargo build` makes. */
export const REVERSI =
  process.env.REVERSI ?? join(process.env.CARGO_TARGET_DIR ?? join(ROOT, "target"), "debug", "reversi");

export const DESKTOP = { width: 1280, height: 900 };
export const PHONE = { width: 360, height: 740 };

/** @returns {string} The browser: `CHROMIUM`, or else the first one on the path. */
function findChromium() {
  const folders = (process.env.PATH ?? "").split(delimiter);
  const names = ["chromium", "chromium-browser", "google-chrome"];
  const found = process.env.CHROMIUM ?? names.flatMap((name) => folders.map((at) => join(at, name))).find(existsSync);
  assert.ok(found, "Chromium is not on the path; install it, or set CHROMIUM");
  return found;
}

/**
 * A page that is closed when the test ends. The test fails if the page throws or logs an error.
 * @param {import("node:test").TestContext} test
 * @param {{width: number, height: number}} [viewport]
 * @returns {Promise<{page: import("playwright-core").Page, requests: string[]}>} `requests` grows by the
 *   address of everything that the page asks for.
 */
export async function openPage(test, viewport = DESKTOP) {
  const args = ["--disable-gpu", "--disable-quic", "--disable-background-networking", "--disable-sync"];
  const browser = await chromium.launch({ executablePath: findChromium(), args });
  /** @type {string[]} */
  const errors = [];
  /** @type {string[]} */
  const requests = [];
  test.after(async () => {
    await browser.close();
    assert.deepEqual(errors, [], "the console shows errors");
  });
  const page = await browser.newPage({ viewport });
  page.on("pageerror", (error) => errors.push(error.message));
  page.on("console", (message) => message.type() === "error" && errors.push(message.text()));
  page.on("request", (request) => requests.push(request.url()));
  return { page, requests };
}

/**
 * @param {import("node:test").TestContext} test
 * @returns {string} An empty folder that is removed when the test ends.
 */
export function scratch(test) {
  const folder = mkdtempSync(join(tmpdir(), "reversi-"));
  test.after(() => rmSync(folder, { recursive: true, force: true }));
  return folder;
}

/**
 * @param {import("playwright-core").Page} page
 * @returns {Promise<string>} The discs on the page's board, as the cells of a board string.
 */
export function cellsOn(page) {
  return page.$$eval(".board .square", (squares) =>
    squares.map(({ dataset }) => (dataset.disc === "black" ? "X" : dataset.disc === "white" ? "O" : "-")).join(""),
  );
}

/**
 * @param {import("playwright-core").Page} page
 * @param {"last" | "flipped" | "legal"} mark
 * @returns {Promise<number[]>} The squares of the page's board that have `mark`.
 */
export function marked(page, mark) {
  return page.$$eval(`.board .${mark}`, (squares) => squares.map(({ dataset }) => Number(dataset.square)));
}

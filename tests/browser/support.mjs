// What the browser tests share: a browser, the `reversi` binary and scratch folders.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { existsSync, mkdtempSync, rmSync } from "node:fs";
import { createRequire } from "node:module";
import { tmpdir } from "node:os";
import { delimiter, join } from "node:path";
import { after } from "node:test";
import { fileURLToPath } from "node:url";

/** Loads a package that npm installed in `.ci/`, where an `import` from this folder would not look. */
export const installed = createRequire(new URL("../../.ci/", import.meta.url));

/** @type {import("playwright-core")} */
const { chromium, firefox } = installed("playwright-core");

/** The top of the checkout. */
export const ROOT = fileURLToPath(new URL("../..", import.meta.url));

/** The binary under test: `REVERSI`, or else the one that `cargo build` makes. */
export const REVERSI =
  process.env.REVERSI ?? join(process.env.CARGO_TARGET_DIR ?? join(ROOT, "target"), "debug", "reversi");

export const LAPTOP = { width: 1280, height: 720 };
export const PHONE = { width: 390, height: 740 };
export const SIDEWAYS = { width: 740, height: 340 };

/** `TEST_BROWSER=firefox` runs the tests in an ordinary Firefox, through WebDriver BiDi. */
export const IS_FIREFOX = process.env.TEST_BROWSER === "firefox";

/** @typedef {import("playwright-core").Page} Page */
/** @typedef {import("playwright-core").Browser} Browser */

/** How each browser is told a theme. Firefox takes it only as it starts. */
const THEMES = /** @type {const} */ ({
  light: { chromium: {}, firefox: { "ui.systemUsesDarkTheme": 0 } },
  dark: { chromium: { colorScheme: "dark" }, firefox: { "ui.systemUsesDarkTheme": 1 } },
  forced: {
    chromium: { colorScheme: "dark", forcedColors: "active" },
    firefox: {
      "ui.systemUsesDarkTheme": 1,
      "browser.display.document_color_use": 2,
      "browser.display.background_color": "#000000",
      "browser.display.foreground_color": "#ffffff",
    },
  },
});

/**
 * @param {string} variable
 * @param {string[]} names
 * @returns {string} The program in that environment variable, or else the first of `names` on the path.
 */
function findProgram(variable, names) {
  const folders = (process.env.PATH ?? "").split(delimiter);
  const found = process.env[variable] ?? names.flatMap((name) => folders.map((at) => join(at, name))).find(existsSync);
  assert.ok(found, `${names[0]} is not on the path; install it, or set ${variable}`);
  return found;
}

/** @type {Map<string, Promise<Browser>>} Starting a browser takes seconds, so the tests share it. */
const browsers = new Map();
after(() => Promise.all([...browsers.values()].map(async (browser) => (await browser).close())));

/**
 * @param {keyof THEMES} theme
 * @returns {Promise<Browser>}
 */
function browserFor(theme) {
  const launch = () =>
    IS_FIREFOX
      ? firefox.launch({
          channel: "moz-firefox",
          executablePath: findProgram("FIREFOX", ["firefox-esr", "firefox"]),
          // Playwright loses a page that returns from the back-forward cache.
          firefoxUserPrefs: { ...THEMES[theme].firefox, "browser.sessionhistory.max_total_viewers": 0 },
        })
      : chromium.launch({
          executablePath: findProgram("CHROMIUM", ["chromium", "chromium-browser", "google-chrome"]),
          args: ["--disable-gpu", "--disable-quic", "--disable-background-networking", "--disable-sync"],
        });
  const key = IS_FIREFOX ? theme : "";
  const browser = browsers.get(key) ?? launch();
  browsers.set(key, browser);
  return browser;
}

/**
 * A page with a storage of its own, which is closed when the test ends. The test fails if it, or another tab of its
 * context, throws or logs an error.
 * @param {import("node:test").TestContext} test
 * @param {{viewport?: {width: number, height: number}, theme?: keyof THEMES}} [settings]
 * @returns {Promise<Page>}
 */
export async function openPage(test, { viewport = LAPTOP, theme = "light" } = {}) {
  const browser = await browserFor(theme);
  const context = await browser.newContext({ viewport, ...(IS_FIREFOX ? {} : THEMES[theme].chromium) });
  context.setDefaultTimeout(Number(process.env.TEST_TIMEOUT ?? 120_000));
  /** @type {string[]} */
  const errors = [];
  test.after(async () => {
    await context.close();
    assert.deepEqual(errors, [], "the console shows errors");
  });
  /** @param {string} text */
  const note = (text) => {
    // Tests cut connections on purpose. To take a picture in Firefox, Playwright adds a style that the page refuses.
    const isExpected = text.startsWith("Failed to load resource") || (IS_FIREFOX && text.includes("style-src-elem"));
    if (!isExpected) errors.push(text);
  };
  context.on("page", (page) => {
    page.on("pageerror", (error) => note(error.message));
    page.on("console", (message) => message.type() === "error" && note(message.text()));
  });
  return context.newPage();
}

/**
 * @param {Page} page
 * @returns {string[]} A list that grows by the address of everything that the page asks the network for.
 */
export function requestsOf(page) {
  /** @type {string[]} */
  const requests = [];
  page.on("request", (request) => request.url().startsWith("http") && requests.push(request.url()));
  return requests;
}

/**
 * @param {string} folder
 * @param {string[]} words
 * @returns {string} What the command prints.
 */
export function reversi(folder, ...words) {
  return execFileSync(REVERSI, words, { cwd: folder, encoding: "utf8", stdio: "pipe" });
}

/**
 * @param {Page} page
 * @param {string} selector
 * @returns {Promise<{lightest: number, mean: number}>} How light the first
 *   such element is on the screen, from 0 to 1.
 */
export async function lightness(page, selector) {
  const picture = await page.locator(selector).first().screenshot();
  const { width, height, data } = installed("pngjs").PNG.sync.read(picture);
  const pixels = Array.from({ length: width * height }, (_, at) => (data[4 * at] + data[4 * at + 1] + data[4 * at + 2]) / 765);
  return { lightest: pixels.reduce((a, b) => Math.max(a, b)), mean: pixels.reduce((a, b) => a + b) / pixels.length };
}

/**
 * Fails unless White's discs are drawn light and Black's dark, on the board and beside the players' names.
 * @param {Page} page
 * @param {string} beside The selector of the latter.
 */
export async function assertDiscsKeepTheirColours(page, beside) {
  for (const disc of ['[data-disc="black"]', `${beside}.black`]) {
    const [black, white] = [await lightness(page, disc), await lightness(page, disc.replace("black", "white"))];
    assert.ok(white.mean > 0.5 && black.mean < 0.3, `${disc}: ${white.mean} and ${black.mean}`);
  }
}

/**
 * Fails if axe-core finds a serious or critical obstacle on the page.
 * @param {Page} page
 */
export async function assertAccessible(page) {
  /** @type {import("axe-core").Result[]} */
  const violations = await page.evaluate(`${installed("axe-core").source}
    axe.run({ exclude: ["svg *"] }, { resultTypes: ["violations"] }).then((found) => found.violations)`);
  const serious = violations.filter(({ impact }) => impact === "serious" || impact === "critical");
  assert.deepEqual(serious.flatMap(({ id, nodes }) => nodes.map((node) => `${id}: ${node.html} ${node.failureSummary}`)), []);
}

/**
 * @param {Page} page
 * @param {string} selector
 * @returns {Promise<string[]>} The texts of those of its elements that cover one another.
 */
export function overlapping(page, selector) {
  return page.$$eval(selector, (elements) => {
    const boxes = elements.map((element) => ({ text: element.textContent, box: element.getBoundingClientRect() }));
    /** @type {(a: DOMRect, b: DOMRect) => boolean} A text's box is higher than its letters. */
    const meet = (a, b) =>
      Math.min(a.right, b.right) > Math.max(a.left, b.left) && Math.min(a.bottom, b.bottom) - Math.max(a.top, b.top) > 3;
    return boxes.flatMap((a, at) => boxes.slice(0, at).filter((b) => meet(a.box, b.box)).map((b) => `${a.text} on ${b.text}`));
  });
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
 * @param {Page} page
 * @returns {Promise<string>} The discs on the page's board, as the cells of a board string.
 */
export function cellsOn(page) {
  return page.$$eval(".board .square", (squares) =>
    squares.map(({ dataset }) => (dataset.disc === "black" ? "X" : dataset.disc === "white" ? "O" : "-")).join(""),
  );
}

/**
 * @param {Page} page
 * @param {"last" | "flipped" | "legal"} mark
 * @returns {Promise<number[]>} The squares of the page's board that have `mark`.
 */
export function marked(page, mark) {
  return page.$$eval(`.board .${mark}`, (squares) => squares.map(({ dataset }) => Number(dataset.square)));
}

// What the server's grader says about a study, fetched in the background. Nothing is judged here.

/** @import {Api, Grade, Progress, Value} from "./api.js" */
/** @import {Node, Study} from "./study.js" */

/** @typedef {{end: Node, left: number, text: string, deciding?: Node, lostTheGame?: boolean}} Verdict */

export class Opinions {
  /** @type {WeakMap<Node, Grade>} */
  grades = new WeakMap();
  /** @type {WeakMap<Node, number>} Black's expected final lead. */
  leads = new WeakMap();
  /** @type {WeakMap<Node, Value[]>} */
  hints = new WeakMap();
  /** @type {WeakMap<Study, Verdict>} On each study's main line, as far as it was judged. */
  verdicts = new WeakMap();
  /** @type {WeakMap<Node, string>} The ends of the lines that are graded, with the players that the verdict names. */
  #done = new WeakMap();
  /** @type {{end: Node, job: AbortController} | null} */
  #grading = null;
  /** @type {{node: Node, job: AbortController} | null} */
  #hinting = null;
  #api;
  #onChange;

  /**
   * @param {Api} api
   * @param {() => void} onChange
   */
  constructor(api, onChange) {
    this.#api = api;
    this.#onChange = onChange;
  }

  /** @returns {boolean} */
  get isGrading() {
    return this.#grading !== null;
  }

  /**
   * Works on the first of these lines that is not graded yet. Each answer leads to `onChange`.
   * @param {Study} study
   * @param {Node[]} ends
   */
  async grade(study, ends) {
    /** @type {(node: Node) => string} */
    const playersTo = (node) => study.recorded(node).names.join();
    // A variation that has become the main line is graded again, for its verdict and its first moves.
    const end = ends.find((node) => this.#done.get(node) !== playersTo(node) || (node.isMain && this.verdicts.get(study)?.end !== node));
    // A game in progress keeps growing, and what is under way is of use to it.
    if (end && this.#grading?.end.leadsTo(end)) return;
    this.#grading?.job.abort();
    this.#grading = end ? { end, job: new AbortController() } : null;
    if (!end || !this.#grading) return;
    const [{ signal }, players] = [this.#grading.job, playersTo(end)];
    try {
      const progress = await this.#api.review(study.recorded(end), signal);
      this.#note(study, end, progress);
      if (progress.left === 0) this.#done.set(end, players);
    } catch (error) {
      if (signal.aborted) return;
      this.verdicts.set(study, { end, left: 0, text: `The game could not be judged. ${error}` });
      this.#done.set(end, players);
    }
    this.#grading = null;
    this.#onChange();
  }

  /** @param {Node | null} node The position whose hints are wanted. */
  async hint(node) {
    if (this.#hinting?.node === node) return;
    this.#hinting?.job.abort();
    this.#hinting = node && !this.hints.has(node) ? { node, job: new AbortController() } : null;
    if (!node || !this.#hinting) return;
    // A failure leaves the board without hints, and the next visit to this position asks again.
    const values = await this.#api.values(node.frame.cells, this.#hinting.job.signal).catch(() => null);
    if (!values) return;
    this.hints.set(node, values);
    this.#onChange();
  }

  /**
   * A grade depends on the moves that follow, so a variation does not touch the grades of the line that it left.
   * @param {Study} study
   * @param {Node} end
   * @param {Progress} progress
   */
  #note(study, end, { left, leads, review }) {
    const line = end.path;
    for (const node of line.slice(line.findLastIndex((each) => each.parent?.next !== each))) {
      const [lead, grade] = [leads[node.number] ?? null, review?.grades[node.number - 1]];
      if (lead !== null) this.leads.set(node, lead);
      if (grade) this.grades.set(node, grade);
    }
    if (!end.isMain) return;
    const deciding = line[review?.deciding_move ?? -1];
    this.verdicts.set(study, { end, left, text: review?.verdict ?? "", deciding, lostTheGame: review?.lost_the_game });
  }
}

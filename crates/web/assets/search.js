// Which games of a list a search finds.

/** @import {Row} from "./api.js" */

/** @type {Readonly<Record<string, 0 | 1>>} After a name or a colour, whether a word asks for the winner or the loser. */
const FATES = { won: 0, wins: 0, lost: 1, loses: 1 };

/**
 * @param {string} word
 * @returns {RegExp} Finds the word anywhere, but a number only whole: `depth=1` is not in `depth=10`.
 */
function pattern(word) {
  // Or `8` would find every game on 8x8.
  if (/^\d+$/.test(word)) return new RegExp(`(?<!\\S)${word}(?![^\\s,])`);
  const escaped = word.replace(/[\\^$.*+?()[\]{}|]/g, "\\$&");
  return new RegExp((/^\d/.test(word) ? "(?<!\\d)" : "") + escaped + (/\d$/.test(word) ? "(?!\\.?\\d)" : ""));
}

/**
 * @param {string} search
 * @returns {(row: Row) => boolean} Whether a game has all the words. `random won` asks who won it.
 */
export function matcher(search) {
  const words = search.toLowerCase().replaceAll("–", "-").replaceAll("×", "x").split(/\s+/).filter(Boolean);
  const wanted = words.map((word) => ({ found: pattern(word), fate: Object.hasOwn(FATES, word) ? FATES[word] : undefined }));
  return ({ number, names, discs, winner, about }) => {
    const text = `${number ?? ""} ${names.join(" ")} ${discs.join("-")} ${about}`.toLowerCase();
    const players = [`${names[0]} black`.toLowerCase(), `${names[1]} white`.toLowerCase()];
    /** @type {(index: number) => boolean} */
    const isSubject = (index) => wanted[index + 1]?.fate !== undefined && players.some((player) => wanted[index]?.found.test(player));
    return wanted.every(({ found, fate }, index) => {
      if (fate === undefined || !isSubject(index - 1)) return isSubject(index) || found.test(text);
      return winner !== null && wanted[index - 1]?.found.test(players[winner ^ fate] ?? "");
    });
  };
}

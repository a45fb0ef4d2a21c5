// Games that the tests open.

/** A GGF game from the usual start. `moves` alternate from Black, and `PA` is a pass. */
export function ggf(tags, moves) {
  const plies = moves.match(/../g).map((move, index) => `${"BW"[index % 2]}[${move}]`);
  return `(;GM[Othello]${tags}TY[8]BO[8 ${"-".repeat(27)}O*------*O${"-".repeat(27)} *]${plies.join("")};)\n`;
}

/** White has more discs at the end. */
export const WON_ON_TIME = ggf(
  "PB[Ann]PW[Bob]RE[+64.000:t]",
  "c4c3c2b2e6c5a2f5g6c1d2e3b3h7c6c7e2f4b7a8d3a3g3e7e8f3a4h3g5h5b1a1c8b4a7a5f2e1d6d7h2f8f1g1g2g4f7d1h1d8f6b8g7g8b5b6h8a6h6PAh4",
);

/** A search from before move 43 takes f8 for a best move. Only the moves after it show that it loses. */
export const DECIDED_AT_43 = ggf(
  "PB[minimax]PW[expert:depth=2]RE[-6.000]",
  "e6f4c3e7f3b2f5d6a1g4c5g3h3e3f6c6h4d3c4b6b5a4a5g5a3g6d2f2e2b3c2e1h5h6d1f1b4h2g1a6e8f7f8c1b1g2d7b7c7c8h7h8a8a7h1g8d8g7b8a2",
);

/** Four moves, under any `Result`. */
export const pgn = (result) => `[Black "Ann"]\n[White "<b>Bob</b>"]\n[Result "${result}"]\n\n1. f5 d6 2. c3 d3 ${result}\n`;

/** The same four moves between six pairs of players, from `Ann 1` to `Ann 6`. */
export const SIX_GAMES = [1, 2, 3, 4, 5, 6].map((number) => pgn("0-1").replace("Ann", `Ann ${number}`)).join("\n");

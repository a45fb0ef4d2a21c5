package reversilab;

/** A disc that was placed. A pass is not a move. */
public record Move(Side side, Square square) {}

package reversiworker;

/** A mistake in an agent that no stack trace would explain. */
final class Refusal extends RuntimeException {
    /** The kinds of fault, as the host numbers them. */
    static final byte ERROR = 0;
    static final byte CRASH = 1;
    static final byte ILLEGAL_MOVE = 2;
    private static final long serialVersionUID = 1;

    final byte kind;

    Refusal(byte kind, String message) {
        super(message);
        this.kind = kind;
    }
}

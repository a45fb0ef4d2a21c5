package reversilab;

/** What agents of both games have. An agent is a class with a constructor that takes nothing. */
public interface Plugin {
    /** One line on what it does. */
    default String summary() {
        return "";
    }

    /** Called once, after the constructor, when the fields marked {@link Option} have their values. */
    default void prepare() throws Exception {}
}

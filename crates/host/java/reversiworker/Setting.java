package reversiworker;

import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.math.BigDecimal;
import java.nio.ByteBuffer;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.Locale;
import java.util.Map;
import java.util.function.Function;
import reversilab.Option;

/** A field that is marked as an option, with its kind as the host numbers them, and what it allows. */
record Setting(Field field, int kind, String allowed, Function<String, Object> parse) {
    /** The options of a class, by name. */
    static Map<String, Setting> of(Class<?> agent) {
        Map<String, Setting> all = new LinkedHashMap<>();
        for (Class<?> type = agent; type != null; type = type.getSuperclass()) {
            for (Field field : type.getDeclaredFields()) {
                if (field.isAnnotationPresent(Option.class)) {
                    field.setAccessible(true);
                    all.putIfAbsent(word(field.getName()), of(field));
                }
            }
        }
        return all;
    }

    private static Setting of(Field field) {
        Option option = field.getAnnotation(Option.class);
        String range = plain(option.low()) + ".." + plain(option.high());
        if (Modifier.isFinal(field.getModifiers())) {
            throw new Refusal(Refusal.ERROR, "the option " + field.getName() + " cannot be set; remove `final`");
        }
        if (field.getType().isEnum()) {
            Map<String, Object> choices = new LinkedHashMap<>();
            for (Object choice : field.getType().getEnumConstants()) {
                choices.put(text(choice), choice);
            }
            return new Setting(field, 3, String.join("|", choices.keySet()), choices::get);
        }
        return switch (field.getType().getSimpleName()) {
            case "int" -> new Setting(field, 0, range, Integer::valueOf);
            case "long" -> new Setting(field, 0, range, Long::valueOf);
            case "double" -> new Setting(field, 1, range, Double::valueOf);
            case "boolean" -> new Setting(field, 2, "", Boolean::valueOf);
            case "Path" -> new Setting(field, 5, "", Path::of);
            case "String" -> new Setting(field, 6, "", text -> text);
            default -> throw new Refusal(Refusal.ERROR,
                    "the option " + field.getName() + " must be an int, long, double, boolean, String, Path or enum");
        };
    }

    /** Describes it to the host, with the value that a new agent has as its default. */
    void declare(ByteBuffer fields, Object agent) {
        try {
            Object usual = field.get(agent);
            String help = field.getAnnotation(Option.class).help();
            Channel.putTexts(fields.putInt(kind), word(field.getName()), help, allowed, text(usual));
            fields.put(Channel.flag(usual != null));
        } catch (IllegalAccessException error) {
            throw new IllegalStateException(error);
        }
    }

    /** The host has checked the text. */
    void set(Object agent, String text) throws IllegalAccessException {
        field.set(agent, parse.apply(text));
    }

    private static String text(Object value) {
        return value instanceof Enum<?> choice ? word(choice.name()) : String.valueOf(value);
    }

    private static String plain(double number) {
        return BigDecimal.valueOf(number).stripTrailingZeros().toPlainString();
    }

    /** `cornerValue` and `CORNER_VALUE` are both `corner-value`. */
    private static String word(String name) {
        return name.replaceAll("(?<=[a-z])(?=[A-Z])|_", "-").toLowerCase(Locale.ROOT);
    }
}

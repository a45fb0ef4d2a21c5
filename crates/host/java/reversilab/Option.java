package reversilab;

import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/**
 * Makes a field an option of its agent: an int, long, double, boolean, String, Path or enum. The field's first value
 * is the default, and a field {@code cornerValue} is the option {@code corner-value}.
 */
@Retention(RetentionPolicy.RUNTIME)
@Target(ElementType.FIELD)
public @interface Option {
    String help() default "";

    double low() default -1e9;

    double high() default 1e9;
}

package dev.orderproducer.schema.convert;

import java.time.ZoneId;
import org.jspecify.annotations.Nullable;

/**
 * The flags that decide what a value becomes.
 *
 * @param dateFormat a pattern, or epoch-days, epoch-seconds or epoch-millis
 */
public record ConversionOptions(
    @Nullable String dateFormat, @Nullable ZoneId timeZone, boolean dropUnknown) {
  public static final ConversionOptions NONE = new ConversionOptions(null, null, false);
}

package dev.orderproducer.schema.convert;

import dev.orderproducer.problem.Advice;
import java.time.ZoneId;
import org.jspecify.annotations.Nullable;

/**
 * The flags that decide what a value becomes.
 *
 * @param dateFormat a pattern, or epoch-days, epoch-seconds or epoch-millis
 * @param nullIsSpelled whether {@code --null} says which cells are null, so that an empty one is
 *     text
 */
public record ConversionOptions(
    @Nullable String dateFormat,
    @Nullable ZoneId timeZone,
    @Nullable DecimalMark decimalMark,
    UnknownFields unknownFields,
    boolean nullIsSpelled) {
  public static final ConversionOptions NONE =
      new ConversionOptions(null, null, null, UnknownFields.REFUSED, false);

  /** What becomes of the fields that the schema lacks. */
  public enum UnknownFields {
    REFUSED,
    DROPPED,
    /** No flag drops them, since a key with a field left out would be another key. */
    REFUSED_IN_KEY;

    Advice dropping() {
      return this == REFUSED_IN_KEY
          ? Advice.NONE
          : Advice.flag("--drop-unknown", "leave it out with --drop-unknown");
    }
  }

  public boolean dropUnknown() {
    return unknownFields == UnknownFields.DROPPED;
  }

  public ConversionOptions forKeys() {
    return new ConversionOptions(
        dateFormat, timeZone, decimalMark, UnknownFields.REFUSED_IN_KEY, nullIsSpelled);
  }
}

package dev.orderproducer.schema.convert;

import dev.orderproducer.order.BadOrderException;
import dev.orderproducer.order.Order;
import dev.orderproducer.order.OrderEncoder;
import dev.orderproducer.order.Row;
import java.time.Instant;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.time.temporal.ChronoUnit;

/** {@code --timestamp-field}: gives each record the time that its row names. */
public final class TimestampField implements OrderEncoder {
  /** It takes any fraction of a second. The record's timestamp keeps the milliseconds. */
  private static final FieldType.Chrono INSTANT =
      new FieldType.Chrono(
          FieldType.Chrono.Kind.INSTANT, ChronoUnit.NANOS, FieldType.Chrono.Storage.FIELDS);

  private final String name;
  private final Dates dates;

  public TimestampField(String name, ConversionOptions options) {
    this.name = name;
    this.dates = new Dates(options);
  }

  @Override
  public Order encode(Order order, Row row) throws BadOrderException {
    try {
      return new Order(
          order.topic(),
          order.key(),
          order.value(),
          order.headers(),
          order.partition(),
          millis(row.timestampText().strip()));
    } catch (ConversionException e) {
      throw new BadOrderException(e.in(name).complaint(), BadOrderException.Fault.ORDER);
    }
  }

  private long millis(String text) throws ConversionException {
    if (text.isEmpty()) {
      throw new ConversionException("it is empty, so the order has no timestamp", "fill it in");
    }
    Instant time = ((LocalDateTime) dates.convert(text, false, INSTANT)).toInstant(ZoneOffset.UTC);
    if (time.isBefore(Instant.EPOCH)) {
      throw ConversionException.of(text, "is before 1970, which Kafka cannot keep", "mend it");
    }
    return time.toEpochMilli();
  }
}

package dev.orderproducer.order;

import static java.nio.charset.StandardCharsets.UTF_8;

import org.jspecify.annotations.Nullable;

/** A header of an order. Names may repeat, and a value may be null. */
@SuppressWarnings("ArrayRecordComponent")
public record Header(String name, byte @Nullable [] value) {

  /** The bytes in the name and the value. */
  public long size() {
    return name.getBytes(UTF_8).length + Order.length(value);
  }
}

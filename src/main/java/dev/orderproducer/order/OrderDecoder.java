package dev.orderproducer.order;

import org.jspecify.annotations.Nullable;

/** Reads a record's key or value back by its schema. */
@FunctionalInterface
public interface OrderDecoder {
  OrderDecoder NONE = (order, part) -> null;

  /**
   * What a key or a value says.
   *
   * @param text the JSON in UTF-8, or under a string schema the string itself
   * @param fingerprint empty where it is in doubt; null for bytes that nobody else could decode, so
   *     that the text must stand for them
   */
  @SuppressWarnings("ArrayRecordComponent")
  record Decoded(@Nullable Object json, byte[] text, @Nullable String fingerprint) {
    public boolean hasId() {
      return fingerprint != null;
    }
  }

  /**
   * Returns null for a key or a value that has no schema, and throws for one that does not fit its
   * schema.
   */
  @Nullable Decoded decode(Order order, WireFormat.Part part) throws BadOrderException;
}

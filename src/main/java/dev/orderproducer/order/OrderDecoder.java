package dev.orderproducer.order;

import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Reads a record's key or value back by its schema. */
@FunctionalInterface
public interface OrderDecoder {
  OrderDecoder NONE = (order, part) -> null;

  /**
   * What a key or a value says.
   *
   * @param spelling gives the text, which not every reader needs
   * @param fingerprint empty where it is in doubt; null for bytes that nobody else could decode, so
   *     that the text must stand for them
   */
  record Decoded(@Nullable Object json, Supplier<byte[]> spelling, @Nullable String fingerprint) {
    /** The JSON in UTF-8, or under a string schema the string itself. Any thread may ask. */
    public byte[] text() {
      return spelling.get();
    }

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

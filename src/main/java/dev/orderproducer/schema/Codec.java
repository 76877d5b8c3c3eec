package dev.orderproducer.schema;

import dev.orderproducer.schema.convert.ConversionException;
import dev.orderproducer.schema.convert.FieldType;
import java.io.IOException;
import java.nio.ByteBuffer;
import org.jspecify.annotations.Nullable;

/** One schema's bytes, after the wire format's prefix. */
public interface Codec {
  /**
   * The writer of one of the schema's messages.
   *
   * @param message what {@code --message} names, or null
   * @param keyFields how many fields the key has if this is for keys, and otherwise 0
   */
  Writer writer(@Nullable String message, int keyFields);

  /** Plain JSON that the writer turns into the same bytes. */
  @Nullable Object read(ByteBuffer bytes) throws IOException;

  /** Whether its values are strings, which are given and printed as the text itself. */
  default boolean isString() {
    return false;
  }

  /** Writes values that were converted to its type. */
  interface Writer {
    FieldType type();

    /** The full name of the record or message, of which some subjects' names are made. */
    String name();

    byte[] write(byte[] prefix, @Nullable Object value) throws ConversionException;
  }
}

package dev.orderproducer.schema;

import dev.orderproducer.json.Json;
import dev.orderproducer.schema.convert.ConversionException;
import dev.orderproducer.schema.convert.FieldType;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** One schema's bytes, after the wire format's prefix. */
public interface Codec {
  /** What to do where a file has several messages, and the keys' cannot be told from the others. */
  String CHOOSE_KEY_MESSAGE =
      "give --key-schema with a file of the key's message alone, or if the keys must keep this"
          + " schema's id, give their bytes as key_base64 in envelopes";

  /**
   * The writer of one of the schema's messages.
   *
   * @param message what {@code --message} names, or null
   * @param keyFields how many fields the key has if this is for keys, and otherwise 0
   */
  Writer writer(@Nullable String message, int keyFields);

  /**
   * What the schema's records consist of, as plain JSON that does not depend on the text's layout.
   */
  Object structure();

  /** Like the structure, but also with what only the files that import this one may use. */
  default Object declarations() {
    return structure();
  }

  /** Plain JSON that the writer turns into the same bytes. */
  @Nullable Object read(ByteBuffer bytes) throws IOException;

  /**
   * What {@link #read} gave for these bytes, as it is printed. Under a string schema that is the
   * text itself.
   */
  default byte[] text(@Nullable Object json, ByteBuffer bytes) {
    return Json.toBytes(json);
  }

  /** The full name of the message that these bytes choose, in a format where they choose one. */
  default Optional<String> messageIn(byte[] bytes) {
    return Optional.empty();
  }

  default boolean hasSeveralMessages() {
    return false;
  }

  /** Writes values that were converted to its type. */
  interface Writer {
    FieldType type();

    /** The full name of the record or message, of which some subjects' names are made. */
    String name();

    byte[] write(byte[] prefix, @Nullable Object value) throws ConversionException;

    /** Whether this JSON is a record's body as it stands. */
    default boolean takesAsItIs(@Nullable Object json) throws ConversionException {
      return false;
    }

    /** A value that has been written before needs no validating. */
    default byte[] writeAgain(byte[] prefix, @Nullable Object value) throws ConversionException {
      return write(prefix, value);
    }
  }
}

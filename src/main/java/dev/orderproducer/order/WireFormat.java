package dev.orderproducer.order;

import static java.util.Objects.requireNonNull;

import java.nio.ByteBuffer;
import java.util.List;
import java.util.Locale;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** Confluent's way to mark bytes with their schema: a zero byte and its id, or a header. */
public final class WireFormat {
  public static final int PREFIX_BYTES = 5;
  public static final int GUID_HEADER_BYTES = 17;
  private static final int GLUE_PREFIX_BYTES = 18;

  /** The half of a record that a schema is for. */
  public enum Part {
    KEY,
    VALUE;

    private final String header = "__" + this + "_schema_id";

    @SuppressWarnings("ImmutableEnumChecker")
    private final List<String> apicurioHeaders =
        List.of("apicurio." + this + ".globalId", "apicurio." + this + ".contentId");

    public byte @Nullable [] of(Order order) {
      return this == KEY ? order.key() : order.value();
    }

    /** The flag that names its schema. */
    public String flag() {
      return this == KEY ? "--key-schema" : "--schema";
    }

    @Override
    public String toString() {
      return name().toLowerCase(Locale.ROOT);
    }
  }

  /** How a key or a value names its schema. */
  public enum Framing {
    NONE,
    /** A zero byte and an id of four bytes, as we write it. */
    CONFLUENT_PREFIX,
    /** A header of Confluent's or Apicurio's, or Apicurio's id of eight bytes. */
    HEADER_OR_LONG_ID,
    AWS_GLUE
  }

  private WireFormat() {}

  public static byte[] prefix(int id) {
    return ByteBuffer.allocate(PREFIX_BYTES).put((byte) 0).putInt(id).array();
  }

  public static boolean hasPrefix(byte @Nullable [] bytes) {
    return bytes != null && bytes.length >= PREFIX_BYTES && bytes[0] == 0;
  }

  /** The id in the prefix, or 0 where there is none that a registry could have given. */
  public static int id(byte @Nullable [] bytes) {
    return bytes != null && hasPrefix(bytes) ? Math.max(0, ByteBuffer.wrap(bytes).getInt(1)) : 0;
  }

  /** The last header that names the part's schema: 01, its GUID, and what its format adds. */
  public static byte @Nullable [] guidHeader(Order order, Part part) {
    byte[] found = null;
    for (Header header : order.headers()) {
      if (header.name().equals(part.header)) {
        found = header.value();
      }
    }
    return found != null && found.length >= GUID_HEADER_BYTES && found[0] == 1 ? found : null;
  }

  public static UUID guid(byte[] header) {
    return new UUID(
        ByteBuffer.wrap(header).getLong(1), ByteBuffer.wrap(header).getLong(1 + Long.BYTES));
  }

  public static boolean isFramed(Order order, Part part) {
    return hasPrefix(part.of(order)) || hasSchemaHeader(order, part);
  }

  /** Both Confluent's and Apicurio's headers count. */
  private static boolean hasSchemaHeader(Order order, Part part) {
    return !order.headers().isEmpty()
        && (guidHeader(order, part) != null
            || order.headers().stream()
                .anyMatch(header -> part.apicurioHeaders.contains(header.name())));
  }

  /** The byte 3, a byte that says whether the data is compressed, and a schema version's UUID. */
  private static boolean hasGluePrefix(byte[] bytes) {
    return bytes.length >= GLUE_PREFIX_BYTES && bytes[0] == 3 && (bytes[1] == 0 || bytes[1] == 5);
  }

  /** Whether there are bytes, and surely none with a schema. */
  public static boolean isPlain(Order order, Part part) {
    byte[] bytes = part.of(order);
    return bytes != null
        && (bytes.length == 0 || bytes[0] != 0)
        && !hasGluePrefix(bytes)
        && !hasSchemaHeader(order, part);
  }

  /** A small number starts with a zero byte too, so a key of four or eight bytes counts as one. */
  public static Framing framingOf(Order order, Part part) {
    byte[] bytes = requireNonNull(part.of(order));
    if (hasSchemaHeader(order, part)) {
      return Framing.HEADER_OR_LONG_ID;
    }
    if (part == Part.KEY && (bytes.length == Integer.BYTES || bytes.length == Long.BYTES)) {
      return Framing.NONE;
    }
    if (id(bytes) > 0) {
      return Framing.CONFLUENT_PREFIX;
    }
    if (bytes.length > Long.BYTES && bytes[0] == 0 && ByteBuffer.wrap(bytes).getLong(1) > 0) {
      return Framing.HEADER_OR_LONG_ID;
    }
    return hasGluePrefix(bytes) ? Framing.AWS_GLUE : Framing.NONE;
  }
}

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

  /** Confluent's or Apicurio's. */
  private static boolean hasSchemaHeader(Order order, Part part) {
    return !order.headers().isEmpty()
        && (guidHeader(order, part) != null
            || order.headers().stream()
                .anyMatch(header -> part.apicurioHeaders.contains(header.name())));
  }

  /** Whether there are bytes, and surely none with a schema. */
  public static boolean isPlain(Order order, Part part) {
    byte[] bytes = part.of(order);
    return bytes != null && (bytes.length == 0 || bytes[0] != 0) && !hasSchemaHeader(order, part);
  }

  /**
   * Whether another writer's bytes name a schema, also by Apicurio's id of eight bytes. A small
   * number starts with a zero too.
   */
  public static boolean namesSchema(Order order, Part part) {
    byte[] bytes = requireNonNull(part.of(order));
    boolean mayBeNumber =
        part == Part.KEY && (bytes.length == Integer.BYTES || bytes.length == Long.BYTES);
    boolean hasLongId =
        bytes.length > Long.BYTES && bytes[0] == 0 && ByteBuffer.wrap(bytes).getLong(1) > 0;
    return hasSchemaHeader(order, part) || (!mayBeNumber && (id(bytes) > 0 || hasLongId));
  }
}

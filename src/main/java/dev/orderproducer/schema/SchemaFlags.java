package dev.orderproducer.schema;

import dev.orderproducer.order.WireFormat;
import dev.orderproducer.schema.convert.ConversionOptions;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What the user said about schemas, with null for a flag that was not given.
 *
 * @param registryNamed whether {@code --registry} named the registry, and not just a property
 * @param tombstones whether every value is null, and so needs no schema
 * @param keyNames the key's fields, if {@code --key-field} makes the key
 */
public record SchemaFlags(
    boolean registryNamed,
    @Nullable SchemaName value,
    @Nullable SchemaName key,
    @Nullable String message,
    boolean register,
    ConversionOptions conversion,
    List<String> keyNames,
    boolean tombstones,
    boolean dryRun) {
  @Nullable SchemaName nameFor(WireFormat.Part part) {
    // --schema none is the way to send as if there were no registry.
    return part == WireFormat.Part.VALUE || (key == null && value instanceof SchemaName.None)
        ? value
        : key;
  }

  /** The first flag that is given although it does nothing without a schema. */
  public Optional<String> flagThatNeedsASchema(boolean readsTimestamps) {
    return Stream.of(
            readsTimestamps || conversion.dateFormat() == null ? null : "--date-format",
            conversion.decimalMark() == null ? null : "--decimal-mark",
            conversion.dropUnknown() ? "--drop-unknown" : null,
            message == null ? null : "--message",
            readsTimestamps || conversion.timeZone() == null ? null : "--time-zone")
        .filter(Objects::nonNull)
        .findFirst();
  }
}

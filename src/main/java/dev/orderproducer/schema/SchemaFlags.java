package dev.orderproducer.schema;

import dev.orderproducer.order.WireFormat;
import dev.orderproducer.schema.convert.ConversionOptions;
import java.util.List;
import java.util.Optional;
import java.util.SortedMap;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * What the user said about schemas, with null for a flag that was not given.
 *
 * @param registryNamed whether {@code --registry} named the registry, and not just a property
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
    boolean dryRun) {
  @Nullable SchemaName nameFor(WireFormat.Part part) {
    // --schema none is the way to send as if there were no registry.
    return part == WireFormat.Part.VALUE || (key == null && value instanceof SchemaName.None)
        ? value
        : key;
  }

  /** The flags that decide an order's bytes, as a checkpoint keeps them. */
  public SortedMap<String, String> stored() {
    SortedMap<String, String> flags = new TreeMap<>();
    Optional.ofNullable(message).ifPresent(given -> flags.put("--message", given));
    Optional.ofNullable(conversion.timeZone())
        .ifPresent(zone -> flags.put("--time-zone", zone.getId()));
    Optional.ofNullable(conversion.dateFormat())
        .ifPresent(given -> flags.put("--date-format", given));
    if (conversion.dropUnknown()) {
      flags.put("--drop-unknown", "");
    }
    return flags;
  }
}

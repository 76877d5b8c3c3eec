package dev.orderproducer.ledger;

import static java.util.Objects.requireNonNullElse;

import dev.orderproducer.order.OrderSource;
import java.nio.file.Path;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A checkpoint's place in its ledger: which input it is for, and what was sent under it.
 *
 * @param number unique within the ledger, and higher for later files
 * @param name the input's base name, or null if it is no file
 * @param path absolute, or null where only the base name is known
 * @param firstOrders the short digest of its first order, and of any that was first before a mend.
 *     Only a feed stores them
 * @param sent how many orders were sent under this checkpoint and those that it has replaced
 * @param withoutKeys how many of those have no key in the key topic
 * @param adopted the digest of the separate load that this checkpoint took the place of, or null
 */
public record Entry(
    long number,
    @Nullable String name,
    @Nullable String path,
    List<String> firstOrders,
    long sent,
    long withoutKeys,
    @Nullable String adopted) {

  /** The number of a separate load's checkpoint that no file of the feed has matched. */
  public static final long UNNUMBERED = 0;

  public static Entry ofOneInput(@Nullable String name, long sent) {
    return new Entry(1, name, null, List.of(), sent, 0, null);
  }

  public boolean isNumbered() {
    return number != UNNUMBERED;
  }

  public Entry afterSending(long orders, boolean keysAreStored) {
    return withCounts(sent + orders, withoutKeys + (keysAreStored ? 0 : orders));
  }

  public Entry withCounts(long newSent, long newWithoutKeys) {
    return new Entry(number, name, path, firstOrders, newSent, newWithoutKeys, adopted);
  }

  public Entry withFirstOrder(String shortDigest) {
    List<String> all =
        Stream.concat(firstOrders.stream(), Stream.of(shortDigest)).distinct().toList();
    return new Entry(number, name, path, all, sent, withoutKeys, adopted);
  }

  /** An entry that knows only a base name stands at any path with that name. */
  public boolean standsAt(OrderSource input) {
    return path == null
        ? Objects.equals(name, input.fileName())
        : input.path().map(Path::toString).equals(Optional.of(path));
  }

  /** Whether both stem from one file, as an original and its longer copy do. */
  public boolean isRelatedTo(Entry other) {
    return !Collections.disjoint(firstOrders, other.firstOrders);
  }

  public String pathOrName() {
    return path != null ? path : requireNonNullElse(name, "");
  }
}

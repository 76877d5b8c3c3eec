package dev.orderproducer.plan.feed;

import java.util.List;
import java.util.Set;

/**
 * What a {@link Survey} has found in a file.
 *
 * @param path absolute
 * @param name the base name
 * @param orders those that could be read, of which a schema or a topic may still refuse some
 * @param firstOrder its short digest, or empty if there is none
 * @param firstOrdersOfOthers the digests of later orders that begin another checkpoint. The rows
 *     above them may be that checkpoint's mended rejects
 */
public record FileFacts(
    String path,
    String name,
    long orders,
    boolean everyRowIsAnOrder,
    String firstOrder,
    Set<String> firstOrdersOfOthers,
    Set<String> topics,
    List<Prefix> prefixes) {

  public FileFacts withPrefixes(List<Prefix> other) {
    return new FileFacts(
        path, name, orders, everyRowIsAnOrder, firstOrder, firstOrdersOfOthers, topics, other);
  }

  public long ordersInLongestPrefix() {
    return prefixes.stream().mapToLong(prefix -> prefix.coverage().orders()).max().orElse(0);
  }

  /**
   * Whether the file has no rows but that checkpoint's orders, so that nothing is left to check.
   */
  public boolean isExactly(Prefix prefix) {
    return everyRowIsAnOrder() && orders == prefix.coverage().orders();
  }
}

package dev.orderproducer.ledger;

import java.util.List;
import java.util.Set;

/**
 * What the {@link Matcher} has seen of an input.
 *
 * @param orders those that could be read, of which a schema or a topic may still refuse some
 * @param claimed how many of them stood where some checkpoint's orders must
 * @param firstOrder its short digest, or empty if there is none
 * @param firstOrdersOfOthers the digests of later orders that begin another checkpoint. The rows
 *     above them may be that checkpoint's mended rejects
 * @param prefixes all the checkpoints that it starts with
 */
public record Survey(
    long orders,
    long claimed,
    boolean everyRowIsAnOrder,
    String firstOrder,
    Set<String> firstOrdersOfOthers,
    Set<String> topics,
    List<Prefix> prefixes) {

  /** An input that has no checkpoint to be held against is not read. */
  public static final Survey UNREAD = new Survey(0, 0, false, "", Set.of(), Set.of(), List.of());
}

package dev.orderproducer.ledger;

import java.util.List;
import java.util.Set;

/**
 * What the {@link Matcher} has seen of an input.
 *
 * @param orders those that could be read, of which a schema or a topic may still refuse some
 * @param claimed how many of them stood in a place where some checkpoint has an order
 * @param firstOrder its short digest, or empty if there is none
 * @param firstOrdersOfOthers the digests of later orders that begin another checkpoint. The rows
 *     above them may be that checkpoint's mended rejects
 * @param prefixes all the checkpoints that it starts with
 */
public record Survey(
    long orders,
    long claimed,
    boolean everyRowIsAnOrder,
    Shape shape,
    String firstOrder,
    Set<String> firstOrdersOfOthers,
    Set<String> topics,
    List<Prefix> prefixes) {

  /** A run's only input is not read if there is no checkpoint to hold it against. */
  public static final Survey UNREAD =
      new Survey(0, 0, false, Shape.UNKNOWN, "", Set.of(), Set.of(), List.of());
}

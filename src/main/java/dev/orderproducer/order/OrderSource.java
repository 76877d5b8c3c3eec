package dev.orderproducer.order;

import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Orders that can be read more than once, so that all are checked before the first is sent, without
 * holding them in memory. A later read gives the same orders as the first, or stops at a problem
 * before the first that differs.
 */
public interface OrderSource extends AutoCloseable {
  void read(OrderSink sink);

  /** The input's name, as the user gave it. */
  default String name() {
    return "";
  }

  /** The file's name without its folders, or null if the input is no file. */
  default @Nullable String fileName() {
    return null;
  }

  /** The absolute path, if the input is one file. */
  default Optional<Path> path() {
    return Optional.empty();
  }

  /** What the last read has left for a later run. */
  default List<UnfinishedRow> unfinishedRows() {
    return List.of();
  }

  /** The input's bytes, or 0 where it is too small to matter. */
  default long size() {
    return 0;
  }

  /** How many bytes the current read has passed. Any thread may ask. */
  default long position() {
    return 0;
  }

  /** Whether a read has trimmed cells or passed over a rule of dashes, which changes the orders. */
  default boolean wasTrimmed() {
    return false;
  }

  /** The same input, read by other rules than the newest. */
  default OrderSource readBy(ReadingRules rules) {
    return this;
  }

  /** Whether its orders may depend on which of these rules it is read by. */
  default boolean readsDifferently(ReadingRules one, ReadingRules other) {
    return false;
  }

  /** Whether a feed's pattern has matched something that is no file of orders, such as a folder. */
  default boolean isStray() {
    return false;
  }

  /** Asked before the first send and before each commit. Refuses orders that were not meant. */
  default void refuseIfNotMeant() {}

  @Override
  default void close() {}
}

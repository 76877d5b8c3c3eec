package dev.orderproducer.check;

import dev.orderproducer.job.Rejects;
import dev.orderproducer.kafka.Topic;
import dev.orderproducer.ledger.Match;
import dev.orderproducer.ledger.SchemaHistory;
import dev.orderproducer.ledger.Tally;
import dev.orderproducer.lifecycle.RefusalException;
import dev.orderproducer.lifecycle.StopSignal;
import dev.orderproducer.order.BadOrderException;
import dev.orderproducer.order.EncodedOrder;
import dev.orderproducer.order.Order;
import dev.orderproducer.order.OrderEncoder;
import dev.orderproducer.order.OrderSource;
import dev.orderproducer.order.PlannedOrder;
import dev.orderproducer.order.Row;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.BiPredicate;
import java.util.function.Consumer;

/**
 * What the check has found in one input, for a load and for a feed alike.
 *
 * @param topics those of all good orders, committed or not
 * @param refusal present if the input is not sound
 */
public record CheckedInput(
    MatchedInput matched,
    Encoding encoding,
    Tally tally,
    KeyFindings keys,
    InputSummary summary,
    Set<String> topics,
    RowRoles rows,
    Rejects.Lines rejects,
    Optional<RefusalException> refusal) {

  public OrderSource source() {
    return matched.source();
  }

  public Match match() {
    return matched.match();
  }

  public void requireSound() {
    if (refusal.isPresent()) {
      throw refusal.get();
    }
  }

  /** Whether it has good orders that no checkpoint covers, even if none of them is to be sent. */
  public boolean hasNewOrders() {
    return summary.orders() > match().coveredOrders();
  }

  public Skipped skipped() {
    return Skipped.coveredIn(match()).plus(keys().skipped());
  }

  /** A schema file has its id only once it is registered. */
  public SchemaHistory schemasUsed() {
    return encoding().schemas().history(topics);
  }

  public void readAgain(StopSignal stop, LaterRead.Reader reader) {
    LaterRead.read(
        source(),
        rows,
        encoding.isSlow(),
        (role, order, row) -> {
          stop.check();
          return reader.take(role, order, row);
        });
  }

  /** Hands on the orders that the input's next checkpoint is to cover besides the last one's. */
  public void readNewOrders(Map<String, Topic> destinations, Consumer<PlannedOrder> each) {
    OrderEncoder encoder = encoding().forSending(destinations);
    LaterRead.read(
        source(),
        rows,
        encoding.isSlow(),
        (role, order, row) -> {
          if (role.isSent()) {
            each.accept(encode(order, row, encoder));
          } else if (role == RowRoles.Role.SKIPPED) {
            each.accept(new PlannedOrder.Skipped(order));
          }
          return true;
        });
  }

  /**
   * Reads the orders that are to be sent, for as long as the reader returns true. It leaves it to
   * their keys to find a partition.
   */
  public void readRecords(StopSignal stop, BiPredicate<EncodedOrder, Row> reader) {
    OrderEncoder encoder = encoding().forSending(Map.of());
    readAgain(
        stop,
        (role, order, row) -> !role.isSent() || reader.test(encode(order, row, encoder), row));
  }

  private static EncodedOrder encode(Order order, Row row, OrderEncoder encoder) {
    try {
      return new EncodedOrder(order, encoder.encode(order, row), row.place());
    } catch (BadOrderException e) {
      throw LaterRead.differs(row.place() + ": " + e.getMessage());
    }
  }
}

package dev.orderproducer.check;

import dev.orderproducer.load.Resumption;
import dev.orderproducer.order.EncodedOrder;
import dev.orderproducer.order.OrderEncoder;
import dev.orderproducer.order.OrderSource;
import dev.orderproducer.run.RefusalException;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;

/**
 * What the check decided. The second read follows it, and judges no row again.
 *
 * @param topics those of all good orders, committed or not
 * @param refusal present if the input is not sound
 * @param turns the rows at which sending starts and stops in turn, and last the number of rows
 */
public record Verdict(
    InputSummary summary,
    Set<String> topics,
    Resumption resumption,
    Optional<RefusalException> refusal,
    List<Long> turns) {

  public void requireSound() {
    if (refusal.isPresent()) {
      throw refusal.get();
    }
  }

  /** The orders that are proven to be committed by earlier runs. */
  public long skipped() {
    return resumption.isProven() ? summary.orders() - summary.toSend() : 0;
  }

  /** Hands on exactly the orders that the check found to send, or throws. */
  public void readAgain(OrderSource source, OrderEncoder encoder, Consumer<EncodedOrder> orders) {
    SecondRead read = new SecondRead(turns, encoder, orders);
    source.read(read);
    read.end();
  }
}

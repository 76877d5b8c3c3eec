package dev.orderproducer.publish;

import static org.assertj.core.api.Assertions.assertThat;

import dev.orderproducer.lifecycle.StopSignal;
import dev.orderproducer.order.EncodedOrder;
import dev.orderproducer.order.Order;
import dev.orderproducer.order.PlannedOrder;
import dev.orderproducer.problem.Place;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Consumer;
import org.junit.jupiter.api.Test;

class ReadAheadTest {
  @Test
  void largeOrdersDoNotPileUpWhenTheirRecordsAreSmall() {
    Order large = new Order("orders", null, new byte[1024 * 1024]);
    AtomicInteger read = new AtomicInteger();
    Order small = new Order("orders", null, null);
    Consumer<Consumer<PlannedOrder>> source =
        each -> {
          while (read.get() < 100) {
            each.accept(new EncodedOrder(large, small, new Place("test", read.incrementAndGet())));
          }
        };
    try (ReadAhead ahead = new ReadAhead(source, new StopSignal())) {
      assertThat(ahead.hasNext()).isTrue();
      // One that is handed over, one that waits, and one that has no room yet.
      assertThat(read.get()).isBetween(1, 3);
    }
  }
}

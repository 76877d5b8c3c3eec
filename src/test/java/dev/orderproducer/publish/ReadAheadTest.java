package dev.orderproducer.publish;

import static org.assertj.core.api.Assertions.assertThat;

import dev.orderproducer.order.EncodedOrders;
import dev.orderproducer.order.Order;
import dev.orderproducer.order.OrderEncoder;
import dev.orderproducer.order.OrderSource;
import dev.orderproducer.order.Place;
import dev.orderproducer.order.Row;
import dev.orderproducer.run.StopSignal;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.Test;

class ReadAheadTest {
  @Test
  void largeOrdersDoNotPileUpWhenTheirRecordsAreSmall() {
    Order large = new Order("orders", null, new byte[1024 * 1024]);
    AtomicInteger read = new AtomicInteger();
    OrderSource source =
        sink -> {
          while (read.get() < 100) {
            sink.order(large, Row.ofText(new Place("test", read.incrementAndGet()), () -> ""));
          }
        };
    OrderEncoder skipping = (order, row, index) -> new Order(order.topic(), null, null);

    try (ReadAhead ahead =
        new ReadAhead(new EncodedOrders(source, skipping, false), new StopSignal())) {
      assertThat(ahead.hasNext()).isTrue();
      // One that is handed over, one that waits, and one that has no room yet.
      assertThat(read.get()).isBetween(1, 3);
    }
  }
}

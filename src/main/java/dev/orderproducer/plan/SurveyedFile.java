package dev.orderproducer.plan;

import dev.orderproducer.lifecycle.RefusalException;
import dev.orderproducer.order.OrderSource;
import dev.orderproducer.plan.feed.FileFacts;

/** A file of a feed after its first read, which either gave its facts or refused it. */
sealed interface SurveyedFile {
  OrderSource source();

  record Read(OrderSource source, FileFacts facts) implements SurveyedFile {
    boolean hasUncoveredOrders() {
      return facts.orders() > facts.ordersInLongestPrefix();
    }
  }

  record Unreadable(OrderSource source, RefusalException why) implements SurveyedFile {}
}

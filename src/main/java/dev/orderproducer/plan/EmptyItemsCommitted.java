package dev.orderproducer.plan;

import dev.orderproducer.lifecycle.RefusalException;
import dev.orderproducer.lifecycle.StopSignal;
import dev.orderproducer.load.Coverage;
import dev.orderproducer.load.Resumption;
import dev.orderproducer.order.OrderSink;
import dev.orderproducer.order.OrderSource;
import dev.orderproducer.problem.Place;
import dev.orderproducer.wording.Count;
import java.util.ArrayList;
import java.util.List;

/**
 * Releases up to 0.3.0 made an item of a grouped row without item cells. A checkpoint that covers
 * such an order no longer matches its file, and the file must not be taken for another.
 */
final class EmptyItemsCommitted {
  private EmptyItemsCommitted() {}

  /** Throws if the input, read in the old way, starts with the checkpoint's orders. */
  static void refuseIfCovered(
      OrderSource withEmptyItems, Coverage committed, String wayForward, StopSignal stop) {
    Resumption resumption = Resumption.from(committed);
    List<Place> firstNew = new ArrayList<>();
    withEmptyItems.read(
        OrderSink.ofGoodOrders(
            stop,
            (order, row) -> {
              if (resumption.covers(order)) {
                resumption.addCovered(order);
              } else if (resumption.hasMatchedAllCommitted() && firstNew.isEmpty()) {
                firstNew.add(row.place());
              }
            }));
    if (resumption.hasMatchedAllCommitted()) {
      throw RefusalException.provisional(
          "An earlier release committed "
              + Count.of(committed.orders(), "order")
              + " of this input, and gave some of them an empty item for a row without item cells."
              + " Such a row now adds no item, so the orders no longer match. Do not load this"
              + " input under a new id, which would send them twice. "
              + (firstNew.isEmpty()
                  ? "It has no further orders. Only the rejects that you have mended are left to"
                      + " send. "
                  : "Its orders from "
                      + firstNew.get(0)
                      + " on are not sent, and neither are mended rejects. ")
              + wayForward);
    }
  }
}

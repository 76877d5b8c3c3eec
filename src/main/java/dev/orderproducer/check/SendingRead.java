package dev.orderproducer.check;

import dev.orderproducer.lifecycle.FailureException;
import dev.orderproducer.order.BadOrderException;
import dev.orderproducer.order.EncodedOrder;
import dev.orderproducer.order.Order;
import dev.orderproducer.order.OrderEncoder;
import dev.orderproducer.order.OrderSink;
import dev.orderproducer.order.OrderSource;
import dev.orderproducer.order.PlannedOrder;
import dev.orderproducer.order.Row;
import dev.orderproducer.problem.Complaint;
import java.util.function.Consumer;

/** Hands on exactly the orders that the check found to send or to skip, or throws. */
public final class SendingRead implements OrderSink {
  private final RowRoles roles;
  private final OrderEncoder encoder;
  private final Consumer<PlannedOrder> orders;
  private RowRoles.Role role = RowRoles.Role.IGNORE;
  private int nextStretch;
  private long nextChange;
  private long rows;

  private SendingRead(RowRoles roles, OrderEncoder encoder, Consumer<PlannedOrder> orders) {
    this.roles = roles;
    this.encoder = encoder;
    this.orders = orders;
  }

  public static void read(
      OrderSource input, RowRoles roles, OrderEncoder encoder, Consumer<PlannedOrder> orders) {
    SendingRead read = new SendingRead(roles, encoder, orders);
    input.read(read);
    if (read.rows != roles.rows()) {
      throw differs("it has fewer rows");
    }
  }

  @Override
  public void order(Order order, Row row) {
    switch (nextRole()) {
      case SEND -> orders.accept(encode(order, row));
      case DIGEST_ONLY -> orders.accept(new PlannedOrder.Skipped(order));
      case IGNORE -> {}
    }
  }

  private EncodedOrder encode(Order order, Row row) {
    try {
      return new EncodedOrder(order, encoder.encode(order, row), row.place());
    } catch (BadOrderException e) {
      throw differs(row.place() + ": " + e.getMessage());
    }
  }

  @Override
  public void badOrder(Row row, Complaint what) {
    if (nextRole() != RowRoles.Role.IGNORE) {
      throw differs(row.place() + ": " + what);
    }
  }

  private RowRoles.Role nextRole() {
    if (rows == roles.rows()) {
      throw differs("it has more rows");
    }
    if (rows++ == nextChange) {
      role = roles.roleOf(nextStretch++);
      nextChange = roles.firstRowOf(nextStretch);
    }
    return role;
  }

  private static FailureException differs(String how) {
    return new FailureException(
        "The input no longer reads as it did in the check (" + how + "); run again.");
  }
}

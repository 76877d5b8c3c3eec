package dev.orderproducer.check;

import dev.orderproducer.lifecycle.FailureException;
import dev.orderproducer.order.Order;
import dev.orderproducer.order.OrderSink;
import dev.orderproducer.order.OrderSource;
import dev.orderproducer.order.Row;
import dev.orderproducer.problem.Complaint;

/** Reads an input again, and hands on its orders as the check found them, or throws. */
public final class LaterRead implements OrderSink {
  /** Takes the orders of a read, including those that a schema or a topic has refused. */
  @FunctionalInterface
  public interface Reader {
    /** Returns whether the read is to go on. */
    boolean take(RowRoles.Role role, Order order, Row row);
  }

  private static final class EnoughRead extends RuntimeException {}

  private final RowRoles roles;
  private final Reader reader;
  private final boolean isSlow;
  private final RowRoles.Cursor cursor;
  private long rows;

  private LaterRead(RowRoles roles, boolean isSlow, Reader reader) {
    this.isSlow = isSlow;
    this.roles = roles;
    this.cursor = roles.new Cursor();
    this.reader = reader;
  }

  static void read(OrderSource input, RowRoles roles, boolean isSlow, Reader reader) {
    LaterRead read = new LaterRead(roles, isSlow, reader);
    try {
      input.read(read);
    } catch (EnoughRead expected) {
      return;
    }
    if (read.rows != roles.rows()) {
      throw differs("it has fewer rows");
    }
  }

  @Override
  public void order(Order order, Row row) {
    if (!reader.take(nextRole(), order, row)) {
      throw new EnoughRead();
    }
  }

  @Override
  public void badOrder(Row row, Complaint what) {
    if (nextRole() != RowRoles.Role.BAD) {
      throw differs(row.place() + ": " + what);
    }
  }

  @Override
  public boolean isSlow() {
    return isSlow;
  }

  private RowRoles.Role nextRole() {
    if (rows == roles.rows()) {
      throw differs("it has more rows");
    }
    rows++;
    return cursor.next();
  }

  static FailureException differs(String how) {
    return new FailureException(
        "The input no longer reads as it did in the check (" + how + "); run again.");
  }
}

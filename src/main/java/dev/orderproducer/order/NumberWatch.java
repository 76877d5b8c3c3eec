package dev.orderproducer.order;

import dev.orderproducer.problem.Place;
import dev.orderproducer.problem.Problem;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;

/** Watches how one input spells its numbers, because one row may put another's number in doubt. */
public interface NumberWatch {
  /**
   * Shows any row of a table, even one that is bad, committed or a footer.
   *
   * @param fields where each column goes, such as items.price. It is blank for a dropped column,
   *     and a row may have more cells than there are fields.
   */
  void see(List<String> fields, List<String> cells, Supplier<Place> place);

  /** Tells that the order which was encoded last is to be sent. */
  void willSend(Row row);

  /** The first number in doubt among the orders to send. Ask once the input is read. */
  Optional<Problem> problem();

  /** The first number in doubt in any row, for a run that sends no such number. */
  Optional<Problem> warning();
}

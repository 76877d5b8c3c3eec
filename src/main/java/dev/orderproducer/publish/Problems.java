package dev.orderproducer.publish;

import dev.orderproducer.order.Count;
import dev.orderproducer.order.Place;
import dev.orderproducer.order.Refusal;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;

/** Counts the problems in the input and keeps the first few. */
public final class Problems {
  private static final int KEPT = 10;

  private final Consumer<String> each;
  private final List<String> first = new ArrayList<>();
  private long count;

  /** Every problem also goes to {@code each} as it is found, so listing all takes no memory. */
  public Problems(Consumer<String> each) {
    this.each = each;
  }

  void add(Place place, String what) {
    String problem = place + ": " + what;
    each.accept(problem);
    if (count++ < KEPT) {
      first.add(problem);
    }
  }

  void refuseIfAny() {
    if (count > 0) {
      String more = count > KEPT ? "; --verbose lists all." : ".";
      throw new Refusal("Found " + Count.of(count, "problem") + " in the input" + more, first);
    }
  }
}

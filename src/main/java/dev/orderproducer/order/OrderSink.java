package dev.orderproducer.order;

/** Takes what an {@link OrderSource} finds, in input order. */
@FunctionalInterface
public interface OrderSink {

  void order(Order order, Place place);

  /**
   * Bad input. If this returns, the source goes on where it can, to find further problems. By
   * default it fails the run, since input that passed the check can go bad only by changing.
   */
  default void problem(Place place, String what) {
    throw new Failure(place + ": " + what);
  }

  /** Something that the user should know, such as a title that was skipped. */
  default void note(String note) {}
}

package dev.orderproducer.order;

/** Something wrong in the input, and what to do about it. */
public record Problem(Place place, String reason) {
  @Override
  public String toString() {
    return place + ": " + reason;
  }
}

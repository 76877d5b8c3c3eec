package dev.orderproducer.problem;

/** Something wrong in the input, and what to do about it. */
public record Problem(Place place, Complaint complaint) {
  @Override
  public String toString() {
    return place + ": " + complaint;
  }
}

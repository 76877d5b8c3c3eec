package dev.orderproducer.problem;

/** Something wrong in the input, and what to do about it. */
public record Problem(Place place, Complaint complaint) {
  public Problem within(FixedFlags fixed) {
    return new Problem(place, complaint.within(fixed));
  }

  @Override
  public String toString() {
    return place + ": " + complaint;
  }
}

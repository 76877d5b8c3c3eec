package dev.orderproducer.schema.convert;

import dev.orderproducer.problem.Complaint;
import dev.orderproducer.wording.Quoted;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Watches the numbers in an input's cells. By itself 1.500 is one and a half, but beside 19,90 its
 * point may as well group digits.
 */
public final class DecimalMarks {
  private @Nullable String withComma;
  private @Nullable String perhapsGrouped;
  private boolean hasComplained;

  void note(String number) {
    if (withComma == null && number.indexOf(',') >= 0) {
      withComma = number;
    }
    if (perhapsGrouped == null && Numbers.mayBeOneGroup(number)) {
      perhapsGrouped = number;
    }
  }

  /** Complains once, as soon as both kinds of number have been seen. */
  public Optional<Complaint> takeComplaint() {
    if (withComma == null || perhapsGrouped == null || hasComplained) {
      return Optional.empty();
    }
    hasComplained = true;
    return Optional.of(
        new Complaint(
            Quoted.of(withComma)
                + " has a decimal comma, so the point in "
                + Quoted.of(perhapsGrouped)
                + " may group digits",
            "write all numbers without grouped digits, and with the same decimal mark"));
  }
}

package dev.orderproducer.order;

import dev.orderproducer.problem.Complaint;
import java.util.List;

/**
 * No text that is meant as an order holds NUL bytes, but a log that was copied and truncated does.
 */
public final class NulBytes {
  public static final Complaint COMPLAINT =
      new Complaint(
          "the line has NUL bytes, as copying and truncating leaves in a log",
          "remove them from this line alone, since a load no longer knows a committed line that has"
              + " changed. If they are data, give the order as value_base64 in an envelope");

  /** It is a step of the encoding, so that it judges no order that is already committed. */
  public static final OrderEncoder REFUSAL =
      (order, row) -> {
        if (row.headerHasNulBytes()) {
          throw BadOrderException.ofHeader(List.of(COMPLAINT));
        }
        if (row.hasNulBytes()) {
          throw new BadOrderException(COMPLAINT, BadOrderException.Fault.ORDER);
        }
        return order;
      };

  private NulBytes() {}
}

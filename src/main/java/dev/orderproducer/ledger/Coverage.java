package dev.orderproducer.ledger;

import static java.util.Objects.requireNonNullElse;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Which of an input's first orders a checkpoint covers.
 *
 * @param sha256 the {@link LoadDigest} of those orders
 * @param gaps null where rows were set aside in places that are unknown, or too many to keep
 * @param rejected how many of the input's rows were set aside
 */
public record Coverage(long orders, String sha256, @Nullable List<Gap> gaps, long rejected) {

  public boolean mayStartWithReject() {
    return hasUnknownGaps() || startsWithGap();
  }

  public boolean hasUnknownGaps() {
    return gaps == null;
  }

  public List<Gap> knownGaps() {
    return requireNonNullElse(gaps, List.of());
  }

  private boolean startsWithGap() {
    return !knownGaps().isEmpty() && knownGaps().get(0).orders() == 0;
  }

  /** A reject below the last order leaves no gap, so its mend looks like a new row. */
  public boolean mayEndInReject() {
    return rejected > knownGaps().size();
  }
}

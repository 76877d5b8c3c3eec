package dev.orderproducer.ledger;

import dev.orderproducer.problem.Advice;
import java.util.function.Predicate;

/** Offers those choices of {@code --once-per} that a feed could run with in place of its own. */
public record OtherChoices(Ledger ledger, Terms terms, boolean topicIsCompacted) {

  /** Offers each with the condition that makes it right. */
  public Advice offer(Predicate<OncePer> wanted) {
    Advice all = Advice.NONE;
    for (OncePer other : OncePer.typed()) {
      if (other != terms.oncePer() && wanted.test(other) && isOpen(other)) {
        all = all.then(sentence(other));
      }
    }
    return all;
  }

  /** Offers the choice for rows that change. */
  public Advice offerFollowingChanges() {
    return offer(OtherChoices::followsChanges);
  }

  public static boolean followsChanges(OncePer choice) {
    return choice.identity == OncePer.Identity.KEY_AND_LAST_VALUE;
  }

  private boolean isOpen(OncePer other) {
    return other.whyUnfitFor(terms).isEmpty()
        && (!topicIsCompacted || other.isOfferedUnderCompaction())
        && (needsNewLoad(other)
            || (!ledger.under(terms).history().closedChoices().contains(other)
                && new FlagChanges(ledger, terms.with(other)).refused().isEmpty()));
  }

  private boolean needsNewLoad(OncePer other) {
    return followsChanges(other) && ledger.lacksKeys();
  }

  private Advice sentence(OncePer other) {
    String further = "";
    if (needsNewLoad(other)) {
      further = " and a new --load-id, which sends each row's current value once more,";
    } else if (topicIsCompacted && !other.comparesKeys()) {
      further = ", and no --rejects,";
    }
    return Advice.flag(
        OncePer.FLAG,
        other.toString(),
        "Give %s %s%s if %s.".formatted(OncePer.FLAG, other, further, other.condition));
  }
}

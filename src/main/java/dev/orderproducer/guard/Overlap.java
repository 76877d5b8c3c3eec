package dev.orderproducer.guard;

import dev.orderproducer.check.CheckedInput;
import dev.orderproducer.check.RowRoles;
import dev.orderproducer.ledger.Checkpoint;
import dev.orderproducer.ledger.LoadDigest;
import dev.orderproducer.ledger.OtherChoices;
import dev.orderproducer.ledger.Terms;
import dev.orderproducer.lifecycle.RefusalException;
import dev.orderproducer.problem.Advice;
import dev.orderproducer.wording.Count;
import java.util.HashSet;
import java.util.Optional;
import java.util.Set;
import org.apache.commons.lang3.mutable.MutableLong;

/**
 * Where keys are not stored, a feed knows an order only by its place in a file. So a file that
 * shares a loaded file's path or first order must continue it, or it could repeat its orders.
 */
final class Overlap implements Guard.OfInput {
  private static final String DOES_NOT_CONTINUE =
      ", but it does not start with all of that file's orders.";

  @Override
  public void judge(RunFacts run, CheckedInput input) {
    if (!input.hasNewOrders()) {
      return;
    }
    Conflicts conflicts = new Conflicts(run.checkpoints(), run.terms(), input.matched());
    String first = input.tally().firstOrder();
    Optional<Conflicts.Conflict> conflict =
        conflicts
            .find(first, mendsThatAreFirstOrders(run, input))
            .or(() -> conflicts.findDoubtfulCopy(first, run.inputs()));
    if (conflict.isPresent()) {
      throw refusal(conflict.get(), run.terms(), run.otherChoices(input.topics()));
    }
  }

  /** The mend of a last row leaves no gap, and so looks like the first of the new rows. */
  private static Set<String> mendsThatAreFirstOrders(RunFacts run, CheckedInput input) {
    boolean firstNewRowMayBeMend =
        input
            .match()
            .prefix()
            .filter(start -> start.checkpoint().coverage().mayEndInReject())
            .filter(start -> start.entry().number() + 1 < run.checkpoints().nextNumber())
            .isPresent();
    MutableLong left = new MutableLong(input.tally().mends() + (firstNewRowMayBeMend ? 1 : 0));
    Set<String> found = new HashSet<>();
    if (left.longValue() > 0 && run.terms().isFeed()) {
      input.readAgain(
          run.stop(),
          (role, order, row) -> {
            if (role == RowRoles.Role.COVERED || role == RowRoles.Role.BAD) {
              return true;
            }
            String digest = LoadDigest.shortDigestOf(order);
            if (!run.checkpoints().withFirstOrder(digest).isEmpty()) {
              found.add(digest);
            }
            return left.decrementAndGet() > 0;
          });
    }
    return found;
  }

  private static RefusalException refusal(
      Conflicts.Conflict conflict, Terms terms, OtherChoices others) {
    Checkpoint other = conflict.with();
    String loaded =
        "%s (%s%s)"
            .formatted(
                other.entry().pathOrName(),
                Count.of(other.coverage().orders(), "order"),
                other.time() == null ? "" : ", committed at " + other.time());
    Advice byKey = others.offer(choice -> !choice.sendsChanges());
    Advice comparingKeys =
        byKey
            .then(
                byKey.isEmpty()
                    ? ""
                    : "In that run, name the original too, exactly as it was loaded.")
            .then(others.offerFollowingChanges());
    Advice correcting =
        Advice.of(
                other.coverage().hasUnknownGaps()
                    ? "If it has mended rejects, move those after its last order."
                    : "")
            .then(
                "If it is a correction, restore the original, and send only the changed rows under"
                    + " a new --load-id.")
            .then(comparingKeys);
    return switch (conflict.reason()) {
      case SAME_PATH ->
          new RefusalException(
              "It has the same path as " + loaded + DOES_NOT_CONTINUE,
              correcting.then("If it is a new delivery with none of those orders, rename it."));
      case SAME_FIRST_ORDER ->
          new RefusalException(
              "Its first row equals the first row of " + loaded + DOES_NOT_CONTINUE,
              Advice.of(
                      terms.hasKeys()
                          ? ""
                          : "If every file starts with the same banner, move the loaded files out"
                              + " of the pattern, and then run with a new --load-id and a"
                              + " --skip-lines that leaves the banner out.")
                  .then(correcting)
                  .then("If it is an older copy, leave it out of the run."));
      case MAY_BE_MENDED_COPY ->
          new RefusalException(
              "Below its first rows it has the orders of "
                  + loaded
                  + ", whose first rows were rejected, so it may be a mended copy.",
              Advice.of(
                  "If it is, mend the original instead, and leave this file out. If it is a new"
                      + " delivery, give it a load of its own."));
      case HOLDS_ANOTHER_FILE ->
          new RefusalException(
              "One of its new rows equals the first row of "
                  + loaded
                  + ", and would be sent twice.",
              Advice.of("Delete the rows that were sent from that file.").then(comparingKeys));
    };
  }
}

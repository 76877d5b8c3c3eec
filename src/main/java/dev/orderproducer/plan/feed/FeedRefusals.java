package dev.orderproducer.plan.feed;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.orderproducer.lifecycle.RefusalException;
import dev.orderproducer.order.Order;
import dev.orderproducer.problem.Advice;
import dev.orderproducer.problem.Complaint;
import dev.orderproducer.problem.Place;
import dev.orderproducer.problem.Problem;
import dev.orderproducer.wording.Count;
import dev.orderproducer.wording.Quoted;
import java.util.List;

/**
 * Why a feed refuses a file, and the ways on. Each way is given with the condition that makes it
 * right.
 */
public final class FeedRefusals {
  private static final String BY_KEY =
      "Give --once-per key if the key is an order's id. An order is then skipped if its key has"
          + " been sent.";
  private static final String BY_ORDER =
      "Give --once-per order if a key has several events or lines, no two of them are equal, and a"
          + " row that is exported again is unchanged in every column.";
  private static final String BY_FILE =
      "Give --once-per file%s if exports never overlap, and a file starts with another's rows only"
          + " if it is a copy of it.";
  private static final String OTHERWISE =
      "If none of these is true, as for stock lists and standing orders, each new file needs a load"
          + " of its own, with its own --load-id and without --per-file.";

  private static final String DOES_NOT_CONTINUE =
      ", but it does not start with all of that file's orders.";

  private FeedRefusals() {}

  static RefusalException keyCameAgain(
      Order order, Place place, boolean aboveInFile, boolean sameValue, boolean compacted) {
    return refusal(
        place,
        "the key %s %s, with %s value"
            .formatted(
                keyOf(order),
                aboveInFile ? "is in a row above too" : "has been sent before",
                sameValue ? "the same" : "another"),
        "Say what it means when a key comes again. " + BY_KEY + " " + otherChoices(compacted));
  }

  static RefusalException mayBeLineItems(Order order, Place place, boolean compacted) {
    return refusal(
        place,
        "the key " + keyOf(order) + " is in a row above too, with another value",
        "The rows may be line items, of which --once-per key would send only the first. If one"
            + " corrects the other, delete the wrong one. "
            + otherChoices(compacted));
  }

  private static String otherChoices(boolean compacted) {
    return (compacted
            ? BY_FILE.formatted(", and no --rejects,")
            : BY_ORDER + " " + BY_FILE.formatted(""))
        + " "
        + OTHERWISE;
  }

  static RefusalException noKey(Place place) {
    return refusal(
        place,
        "the order has no key, so the feed cannot tell whether it has been sent",
        BY_FILE.formatted(""));
  }

  static RefusalException mendOnCompactedTopic(Place place, boolean isSurelyMend) {
    return refusal(
        place,
        "this row "
            + (isSurelyMend ? "is" : "may be")
            + " the mend of a reject, and would land after newer orders",
        "The topic is compacted, so it could replace one of them. Take the row out of this file. If"
            + " it should replace the value that its key has now, deliver it in a new file.");
  }

  public static RefusalException valuesMayHaveReturned(KnownFile older) {
    return new RefusalException(
        "It starts with the orders of "
            + older.pathOrName()
            + ", and newer files have followed that one. The topic is compacted, so the feed cannot"
            + " tell whether this is a copy, or sets those keys back to their old values. If it is"
            + " a new delivery, give it a load of its own before any later file is sent. If it is a"
            + " copy, deliver only its further rows, in a new file. In both cases, leave this file"
            + " out of the feed from then on.");
  }

  public static RefusalException conflict(Conflict conflict, FeedFlags flags) {
    KnownFile other = conflict.with();
    String time =
        other.isStored() && other.stored().time() != null
            ? ", committed at " + other.stored().time()
            : "";
    String loaded =
        "%s (%s%s)"
            .formatted(other.pathOrName(), Count.of(other.coverage().orders(), "order"), time);
    String overlap =
        flags.hasKeys()
            ? " If the two overlap and the key is an order's id, give --once-per key, and name the"
                + " original too, exactly as it was loaded."
            : "";
    String correction =
        (other.coverage().hasUnknownGaps()
                ? " If it has mended rejects, move those after its last order."
                : "")
            + " If it is a correction, restore the original, and send only the changed rows under a"
            + " new --load-id.";
    return new RefusalException(
        switch (conflict.reason()) {
          case SAME_PATH ->
              "It has the same path as "
                  + loaded
                  + DOES_NOT_CONTINUE
                  + correction
                  + overlap
                  + " If it is a new delivery with none of those orders, rename it.";
          case SAME_FIRST_ORDER ->
              "Its first row equals the first row of "
                  + loaded
                  + DOES_NOT_CONTINUE
                  + (flags.hasKeys()
                      ? ""
                      : " If every file starts with the same banner, move the loaded files out of"
                          + " the pattern, and then run with a new --load-id and a --skip-lines"
                          + " that leaves the banner out.")
                  + correction
                  + overlap
                  + " If it is an older copy, leave it out of the run.";
          case HOLDS_ANOTHER_FILE ->
              "One of its new rows equals the first row of "
                  + loaded
                  + ", and would be sent twice. Delete the rows that were sent from that file."
                  + overlap;
        });
  }

  private static String keyOf(Order order) {
    return Quoted.of(new String(requireNonNull(order.key()), UTF_8));
  }

  private static RefusalException refusal(Place place, String cause, String advice) {
    return new RefusalException(
        advice, Advice.NONE, List.of(new Problem(place, new Complaint(cause))), false);
  }
}

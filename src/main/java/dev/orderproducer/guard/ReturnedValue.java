package dev.orderproducer.guard;

import dev.orderproducer.check.CheckedInput;
import dev.orderproducer.ledger.Entry;
import dev.orderproducer.ledger.Match;
import dev.orderproducer.lifecycle.RefusalException;
import dev.orderproducer.problem.Advice;

/**
 * A feed without keys skips a file that has an older file's rows. On a compacted topic, such a file
 * may be a copy, or may set its keys back to those values.
 */
final class ReturnedValue implements Guard.OfInput {
  /** The highest number among the checkpoints that the files so far have started with. */
  private long newestSoFar;

  @Override
  public void judge(RunFacts run, CheckedInput input) {
    if (!run.terms().isFeed()
        || run.terms().oncePer().comparesKeys()
        || !(input.match() instanceof Match.Started match)
        || input.topics().stream().noneMatch(run.topics()::isCompacted)) {
      return;
    }
    Entry older = match.start().entry();
    boolean hasNewer = older.number() + 1 < run.checkpoints().nextNumber();
    if (hasNewer
        && !isNewestAtItsPath(run, input, older)
        && !(match instanceof Match.Loaded && keepsItsTurn(run, input, older))) {
      throw new RefusalException(
          "It starts with the orders of %s, and newer files have followed that one. The topic is compacted, so the feed cannot tell whether this is a copy, or sets those keys back to their old values."
              .formatted(older.pathOrName()),
          Advice.of(
                  "If it is a copy, take those of its further rows whose keys have had no newer"
                      + " row, deliver them in a new file, and leave this file out.")
              .then(run.otherChoices(input.topics()).offerFollowingChanges())
              .then(
                  "Otherwise, to have its rows sent, put them below those of the newest loaded"
                      + " file."));
    }
    newestSoFar = Math.max(newestSoFar, older.number());
  }

  /**
   * After a rotation, the path says nothing about the checkpoints of the files that it had before.
   */
  private static boolean isNewestAtItsPath(RunFacts run, CheckedInput input, Entry older) {
    return older.standsAt(input.source())
        && run.checkpoints().at(input.source()).stream()
            .noneMatch(other -> other.entry().number() > older.number());
  }

  /** A file that was only renamed is named before a newer file, and after none. */
  private boolean keepsItsTurn(RunFacts run, CheckedInput input, Entry older) {
    return Math.max(newestSoFar, run.checkpoints().highestPlannedNumber()) <= older.number()
        && run.inputs().stream()
            .filter(later -> later.index() > input.matched().index())
            .flatMap(later -> later.match().survey().prefixes().stream())
            .anyMatch(prefix -> prefix.entry().number() > older.number());
  }
}

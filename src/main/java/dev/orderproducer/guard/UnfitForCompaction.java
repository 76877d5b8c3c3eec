package dev.orderproducer.guard;

import dev.orderproducer.check.CheckedInput;
import dev.orderproducer.ledger.OncePer;
import dev.orderproducer.ledger.OtherChoices;
import dev.orderproducer.lifecycle.RefusalException;
import dev.orderproducer.problem.Advice;
import java.util.List;
import java.util.Optional;

/** On a compacted topic, a feed may neither skip a value that returns nor send an old one late. */
final class UnfitForCompaction implements Guard.OfRun {
  @Override
  public void judge(RunFacts run, List<CheckedInput> inputs) {
    OncePer choice = run.terms().oncePer();
    boolean mendsComeLate =
        run.terms().isFeed() && !choice.comparesKeys() && run.job().check().takesRejects();
    if (choice.harmUnderCompaction().isEmpty() && !mendsComeLate) {
      return;
    }
    Optional<String> compacted =
        inputs.stream()
            .flatMap(input -> input.topics().stream())
            .filter(run.topics()::isCompacted)
            .findFirst();
    if (compacted.isEmpty()) {
      return;
    }
    OtherChoices others = run.otherChoices(List.of(compacted.get()));
    String topicIsCompacted = "Topic " + compacted.get() + " is compacted, and ";
    throw mendsComeLate
        ? new RefusalException(
            topicIsCompacted + "a mended reject would land after newer orders and replace them.",
            Advice.of(
                    "Leave out --rejects, so that a bad row holds its file back until it is"
                        + " mended.")
                .then(others.offerFollowingChanges()))
        : new RefusalException(
            topicIsCompacted + choice.harmUnderCompaction().orElseThrow() + ".",
            others
                .offer(other -> true)
                .then("If none of these is true, give each new file a load of its own."));
  }
}

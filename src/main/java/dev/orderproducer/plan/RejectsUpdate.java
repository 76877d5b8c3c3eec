package dev.orderproducer.plan;

import dev.orderproducer.check.CheckedInput;
import dev.orderproducer.job.Rejects;
import dev.orderproducer.ledger.Checkpoint;
import dev.orderproducer.ledger.Checkpoints;
import dev.orderproducer.ledger.Entry;
import dev.orderproducer.ledger.Ledger;
import dev.orderproducer.ledger.Prefix;
import dev.orderproducer.ledger.Survey;
import dev.orderproducer.ledger.Terms;
import dev.orderproducer.order.OrderSource;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.Set;
import java.util.stream.Stream;

/** Works out what a run does to its rejects file. */
final class RejectsUpdate {
  private final Terms terms;
  private final Ledger ledger;
  private final Checkpoints checkpoints;
  private final List<Rejects.OfFile> added = new ArrayList<>();
  private final Set<String> replacedFiles = new HashSet<>();
  private final Set<Rejects.Continuation> continuations = new HashSet<>();

  /** The numbers of the checkpoints that a file with their own base name continues. */
  private final BitSet continuedByName = new BitSet();

  RejectsUpdate(Terms terms, Ledger ledger, Checkpoints checkpoints) {
    this.terms = terms;
    this.ledger = ledger;
    this.checkpoints = checkpoints;
  }

  /** The entry is that of the checkpoint which will cover the input, if it gets one. */
  void add(CheckedInput input, Optional<Entry> entry) {
    OrderSource file = input.source();
    Survey survey = input.match().survey();
    Stream.concat(
            survey.prefixes().stream().map(Prefix::checkpoint),
            checkpoints.mendedBeyondMatching(file, survey).stream())
        .map(Checkpoint::entry)
        .forEach(
            continued -> {
              continuations.add(new Rejects.Continuation(continued.number(), file.name()));
              if (Objects.equals(continued.name(), file.fileName())) {
                continuedByName.set((int) continued.number());
              }
            });
    Optional<String> path =
        terms.usesCheckpoints() ? Optional.empty() : file.path().map(Path::toString);
    path.ifPresent(own -> replacedFiles.addAll(List.of(own, file.name())));
    if (input.summary().rejected() > 0) {
      added.add(
          new Rejects.OfFile(
              input.rejects(), entry.stream().mapToLong(Entry::number).findAny(), path));
    }
  }

  Rejects.Update result(boolean runWrites) {
    if (!terms.isFeed()) {
      return new Rejects.Replace(added.isEmpty() ? new Rejects.Lines(0, 0) : added.get(0).lines());
    }
    BitSet kept = new BitSet();
    ledger.checkpoints().stream()
        .filter(file -> file.loadId().equals(ledger.loadId()))
        .forEach(file -> kept.set((int) file.entry().number()));
    // A run that commits nothing does not take over a separate load either.
    added.replaceAll(
        file ->
            runWrites || file.checkpoint().stream().allMatch(number -> kept.get((int) number))
                ? file
                : new Rejects.OfFile(file.lines(), OptionalLong.empty(), file.path()));
    kept.andNot(continuedByName);
    return new Rejects.Merge(ledger.loadId(), added, kept, continuations, replacedFiles);
  }
}

package dev.orderproducer.plan;

import static java.util.Objects.requireNonNull;

import dev.orderproducer.check.InputSummary;
import dev.orderproducer.check.Rejects;
import dev.orderproducer.load.Checkpoint;
import dev.orderproducer.load.Checkpoints;
import dev.orderproducer.load.Feed;
import dev.orderproducer.load.MendKeys;
import dev.orderproducer.load.Mismatch;
import dev.orderproducer.load.Survey;
import dev.orderproducer.order.Order;
import dev.orderproducer.order.OrderSink;
import dev.orderproducer.order.OrderSource;
import dev.orderproducer.order.Place;
import dev.orderproducer.order.Row;
import dev.orderproducer.run.RefusalException;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.stream.Stream;

/**
 * Finds each file of a per-file load its checkpoint. A file is known by its orders, and only then
 * by its name.
 */
final class FeedPlanner {
  private final Planner run;
  private final Feed feed;
  private final boolean rotates;

  FeedPlanner(Planner run, Checkpoints.Snapshot stored) {
    this.run = run;
    this.feed =
        new Feed(run.job.load().orElseThrow(), run.job.perFile().orElseThrow().flags(), stored);
    this.rotates = run.job.perFile().orElseThrow().rotates();
  }

  Checkpoint feedRecord() {
    return feed.record();
  }

  void checkEachFile() {
    Rejects rejects = run.job.check().rejects();
    for (OrderSource file : run.job.inputs()) {
      long mark = rejects.mark();
      try {
        check(file);
      } catch (RefusalException e) {
        rejects.backTo(mark);
        run.pass(new FileResult(file.name(), InputSummary.loaded(0), 0, Optional.of(e)));
      }
    }
  }

  private void check(OrderSource file) {
    Survey survey = feed.survey(file, run.cluster.stop());
    String name = requireNonNull(file.fileName());
    Optional<Checkpoint> same = feed.of(survey);
    same.ifPresent(found -> feed.learn(found, survey.first(), name, rotates));
    if (survey.isClean() && (survey.orders() == 0 || same.isPresent())) {
      same.filter(found -> !feed.isOwn(found))
          .ifPresent(
              found ->
                  run.requireSameTopics(
                      new Mismatch(found), run.topics.named(found.topicIds().keySet())));
      run.pass(
          new FileResult(
              file.name(),
              InputSummary.loaded(survey.orders()),
              survey.orders(),
              Optional.empty()));
      return;
    }
    CheckedInput input = match(file, survey);
    showLaterKeys(input, survey);
    input.requireSendable(!feed.isOwn(input.earlier));
    if (input.earlier.orders() > 0) {
      feed.learn(input.earlier, input.verdict.resumption().first().orElseThrow(), name, rotates);
    }
    String key = feed.keyFor(name, input.earlier);
    run.accept(input, Optional.of(key));
    if (input.sends()) {
      feed.put(input.delivery(Optional.of(key)).goal());
    }
  }

  private CheckedInput match(OrderSource file, Survey survey) {
    List<Checkpoint> kin = feed.kin(survey, List.of(survey.first()));
    if (kin.isEmpty()) {
      // Its first row may be a mend, or a reject.
      Optional<Checkpoint> named = feed.named(requireNonNull(file.fileName()));
      Optional<CheckedInput> continuing =
          named
              .flatMap(
                  own ->
                      continuing(
                          file,
                          survey,
                          feed.isOwn(own) ? feed.kin(survey, own.input().firsts()) : List.of(own)))
              .or(() -> continuing(file, survey, feed.kinPastMends(survey)));
      if (continuing.isPresent()) {
        return continuing.get();
      }
      CheckedInput fresh = new CheckedInput(run, file, feed.start());
      fresh.verdict.requireSound();
      kin = feed.kin(survey, fresh.verdict.resumption().first().stream().toList());
      if (kin.isEmpty()) {
        if (named.isPresent() && !(rotates && feed.isOwn(named.get()))) {
          throw new Mismatch(named.get()).notContinued(feed.fileOf(named.get()), false);
        }
        named.ifPresent(
            own ->
                run.cluster
                    .notes()
                    .note(
                        file.name()
                            + ": begins with another order than the last file of this name, so it"
                            + " is new."));
        return fresh;
      }
      fresh.forgetRejects();
    }
    Checkpoint longest = kin.get(0);
    return continuing(file, survey, kin)
        .orElseThrow(
            () -> {
              // A row that is broken says more than the difference that follows from it.
              if (!survey.isClean()) {
                new CheckedInput(run, file, longest).verdict.requireSound();
              }
              return new Mismatch(longest).notContinued(feed.fileOf(longest), true);
            });
  }

  /** It must go on from the longest of these, or be exactly one of the others. */
  private Optional<CheckedInput> continuing(OrderSource file, Survey survey, List<Checkpoint> kin) {
    for (Checkpoint earlier : kin) {
      boolean isLongest = earlier.key().equals(kin.get(0).key());
      if (earlier.orders() <= survey.orders()
          && (isLongest || earlier.rejected() > 0 || !survey.isClean())) {
        CheckedInput input = new CheckedInput(run, file, earlier);
        if (input.verdict.resumption().isProven() && (isLongest || !input.sends())) {
          return Optional.of(input);
        }
        input.forgetRejects();
      }
    }
    return Optional.empty();
  }

  /** Under compaction, a mend must not replace an order of a file that came later either. */
  private void showLaterKeys(CheckedInput input, Survey survey) {
    MendKeys keys = input.verdict.resumption().mendKeys();
    long own = keys.isEmpty() ? 0 : firstNumber(survey).orElse(feed.numberOf(input.earlier));
    for (OrderSource file : keys.isEmpty() ? List.<OrderSource>of() : run.job.inputs()) {
      if (file.fileName() != null
          && firstNumber(feed.survey(file, run.cluster.stop())).orElse(0) > own) {
        file.read(
            new OrderSink() {
              @Override
              public void order(Order order, Row row) {
                keys.addLater(order);
              }

              @Override
              public void problem(Place place, String what) {}
            });
      }
    }
  }

  private OptionalLong firstNumber(Survey survey) {
    return Stream.concat(
            feed.kin(survey, List.of(survey.first())).stream(), feed.of(survey).stream())
        .mapToLong(feed::numberOf)
        .min();
  }
}

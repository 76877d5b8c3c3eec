package dev.orderproducer.publish;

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
import dev.orderproducer.publish.outcome.FileResult;
import dev.orderproducer.run.RefusalException;
import java.util.Collections;
import java.util.List;
import java.util.Optional;

/**
 * Finds each file of a per-file load its checkpoint. A file is known by its orders, and only then
 * by its name.
 */
final class FeedPlanner {
  private final Planner run;
  private final Feed feed;
  private final List<OrderSource> files;

  FeedPlanner(Planner run, Checkpoints.Snapshot stored) {
    this.run = run;
    this.feed =
        new Feed(
            run.job.checkpoints().load().orElseThrow(),
            run.job.perFile().orElseThrow().flags(),
            stored);
    this.files = run.job.inputs();
  }

  void checkEachFile() {
    Rejects rejects = run.job.check().rejects();
    for (int i = 0; i < files.size(); i++) {
      long mark = rejects.mark();
      try {
        check(files.get(i), files.subList(i + 1, files.size()));
      } catch (RefusalException e) {
        rejects.backTo(mark);
        run.pass(new FileResult(files.get(i).name(), InputSummary.loaded(0), 0, Optional.of(e)));
      }
    }
  }

  private void check(OrderSource file, List<OrderSource> later) {
    Survey survey = feed.survey(file, run.cluster.stop());
    Optional<Checkpoint> same = feed.of(survey);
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
    showLaterKeys(input, later);
    input.requireSendable(!feed.isOwn(input.earlier));
    String key = feed.keyFor(requireNonNull(file.fileName()), input.earlier);
    run.accept(input, Optional.of(key), feed::withWhole);
    if (input.sends()) {
      feed.put(input.goal(key));
    }
  }

  private CheckedInput match(OrderSource file, Survey survey) {
    List<Checkpoint> kin = feed.kin(survey, List.of(survey.first()));
    if (kin.isEmpty()) {
      // Its first row may be a mend, or a reject.
      Optional<Checkpoint> named = feed.named(requireNonNull(file.fileName()));
      Optional<CheckedInput> continuing =
          named.flatMap(
              own ->
                  continuing(
                      file,
                      survey,
                      feed.isOwn(own) ? feed.kin(survey, own.input().firsts()) : List.of(own)));
      if (continuing.isPresent()) {
        return continuing.get();
      }
      CheckedInput fresh = new CheckedInput(run, file, feed.start());
      fresh.verdict.requireSound();
      kin = feed.kin(survey, fresh.verdict.resumption().first().stream().toList());
      if (kin.isEmpty()) {
        if (named.isPresent()
            && !(run.job.perFile().orElseThrow().rotates() && feed.isOwn(named.get()))) {
          throw new Mismatch(named.get()).notContinued(feed.fileOf(named.get()), false);
        }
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

  /** Under compaction, a mend must not replace an order of a later file either. */
  private void showLaterKeys(CheckedInput input, List<OrderSource> later) {
    MendKeys keys = input.verdict.resumption().mendKeys();
    for (OrderSource file : keys.isEmpty() ? List.<OrderSource>of() : later) {
      if (Optional.ofNullable(file.fileName())
          .flatMap(feed::named)
          .filter(
              own ->
                  !own.equals(input.earlier)
                      && Collections.disjoint(own.input().firsts(), input.earlier.input().firsts()))
          .isPresent()) {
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
}

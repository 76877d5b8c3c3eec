package dev.orderproducer.plan;

import dev.orderproducer.check.DumpSequence;
import dev.orderproducer.check.InputCheck;
import dev.orderproducer.check.Verdict;
import dev.orderproducer.check.look.OwnKeys;
import dev.orderproducer.check.look.Question;
import dev.orderproducer.kafka.Topic;
import dev.orderproducer.kafka.TopicRequirements;
import dev.orderproducer.load.Checkpoint;
import dev.orderproducer.load.Mismatch;
import dev.orderproducer.load.Resumption;
import dev.orderproducer.load.SchemaUse;
import dev.orderproducer.order.OrderEncoder;
import dev.orderproducer.order.OrderSource;
import dev.orderproducer.order.WireFormat;
import dev.orderproducer.schema.SchemaName;
import dev.orderproducer.schema.Schemas;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Function;
import java.util.stream.Stream;

/** One input, held against one checkpoint and the registry. It only asks. */
final class CheckedInput {
  final OrderSource orders;
  final Checkpoint earlier;
  final Schemas schemas;
  final Keys keys;
  final Verdict verdict;
  private final Planner run;
  private final Job job;
  private final long rejectsBefore;

  /**
   * Reads the input once more where the first verdict does not do: to find the orders that a topic
   * would not take, or the rows that earlier runs set aside, where a checkpoint only counts them.
   */
  CheckedInput(Planner run, OrderSource orders, Checkpoint earlier) {
    this.run = run;
    this.job = run.job;
    this.orders = orders;
    this.earlier = earlier;
    this.schemas = run.schemasAfter(earlier);
    this.keys = new Keys(run.cluster.settings(), earlier, run.cluster.notes());
    this.rejectsBefore = job.check().rejects().mark();
    OrderEncoder headers = OrderEncoder.adding(job.headers());
    OrderEncoder encoder = schemas.encoder(false).andThen(keys.checking()).andThen(headers);
    Verdict first = read(resumption -> OrderEncoder.NONE, encoder);
    boolean proven = first.resumption().isProven();
    if (!proven && earlier.hasUnknownGaps()) {
      OrderEncoder limits = run.topics.limits();
      this.verdict =
          read(
              resumption -> schemas.asThen(resumption::passed).andThen(headers).andThen(limits),
              encoder.andThen(limits));
    } else if (proven
        && first.refusal().isEmpty()
        && !run.isDry
        && !run.topics.meet(first.summary().requirements())) {
      this.verdict = read(resumption -> OrderEncoder.NONE, encoder.andThen(run.topics.limits()));
    } else {
      this.verdict = first;
    }
  }

  private Verdict read(Function<Resumption, OrderEncoder> asThen, OrderEncoder encoder) {
    forgetRejects();
    Resumption resumption =
        new Resumption(
            earlier,
            topic -> !run.isDry && run.topics.mayBeCompacted(topic),
            job.perFile().isPresent());
    OrderEncoder sequence =
        run.isDry || earlier.hasBegun()
            ? OrderEncoder.NONE
            : new DumpSequence(run.topics::isCompacted);
    return new InputCheck(
            job.check(),
            new InputCheck.Steps(
                resumption,
                asThen.apply(resumption),
                encoder.andThen(sequence),
                run.isDry ? () -> {} : run.cluster::connect),
            run.cluster)
        .read(orders);
  }

  void forgetRejects() {
    job.check().rejects().backTo(rejectsBefore);
  }

  boolean sends() {
    return verdict.summary().toSend() > 0;
  }

  /**
   * Throws its refusal, if it has one. Takes whether the checkpoint's topics are still to be
   * verified.
   */
  void requireSendable(boolean checksTopics) {
    verdict.requireSound();
    if (verdict.resumption().isProven()) {
      verdict
          .summary()
          .requirements()
          .values()
          .forEach(
              required -> unaskedPlain(required).forEach(job.schemas()::requirePlainTextAllowed));
    }
    Mismatch mismatch = new Mismatch(earlier);
    // An exporter that died at once leaves an empty input, which names no topic.
    if (verdict.summary().orders() > 0 && !run.isDry) {
      Map<String, Topic> topics = run.topics.named(verdict.topics());
      if (checksTopics) {
        run.requireSameTopics(mismatch, topics);
      }
      schemas.choose(verdict.topics());
      mismatch.requireSameKinds(schemas.history(verdict.topics()));
      schemas.requireIdsMeanTheSame();
    }
    if (!verdict.resumption().isProven()) {
      throw mismatch.otherOrders(verdict.summary().orders(), orders.wasTrimmed());
    }
    verdict.resumption().mendKeys().requireNoneReplacesALaterOrder();
  }

  /**
   * The parts that would be plain text although no flag says so. Earlier releases' loads keep their
   * text keys.
   */
  private Set<WireFormat.Part> unaskedPlain(TopicRequirements required) {
    Set<WireFormat.Part> parts = new TreeSet<>(required.plain());
    parts.removeIf(
        part ->
            job.schemas().insistsOnPlainText(part)
                || (part == WireFormat.Part.KEY
                    && earlier.hasBegun()
                    && earlier.partitioner() == null));
    return parts;
  }

  Stream<Question> questions() {
    return verdict.summary().requirements().entrySet().stream()
        .map(
            topic ->
                new Question(
                    run.topics.named(topic.getKey()),
                    unaskedPlain(topic.getValue()),
                    encodesValuesByDefault(topic.getKey()),
                    topic.getValue().hashed() && keys.arePlacedByDefault() && !job.isSample(),
                    ownKeys(topic.getKey())));
  }

  /** Empty where the keys are settled: by a load that has begun, or by a flag. */
  private Optional<OwnKeys> ownKeys(String topic) {
    SchemaName named = job.schemas().flags.key();
    boolean fromFields = !job.schemas().flags.keyNames().isEmpty();
    boolean insists =
        named instanceof SchemaName.None || (named instanceof SchemaName.Id && fromFields);
    if (earlier.hasBegun() || job.isSample() || insists) {
      return Optional.empty();
    }
    return Optional.of(
        new OwnKeys(
            schemas.history(Set.of(topic)).at(topic, WireFormat.Part.KEY, 0).map(SchemaUse::id),
            named != null,
            fromFields,
            job.schemas().hasRegistry(),
            each -> delivery(Optional.empty()).readAgain(Map.of(), each)));
  }

  private boolean encodesValuesByDefault(String topic) {
    return !earlier.hasBegun()
        && job.schemas().flags.value() == null
        && schemas.history(Set.of(topic)).at(topic, WireFormat.Part.VALUE, 0).isPresent();
  }

  Delivery delivery(Optional<String> checkpointKey) {
    return new Delivery(orders, verdict, schemas, keys, job.headers(), checkpointKey);
  }
}

package dev.orderproducer.plan;

import dev.orderproducer.check.CheckedInput;
import dev.orderproducer.check.DumpSequence;
import dev.orderproducer.check.InputCheck;
import dev.orderproducer.check.LoadAdvice;
import dev.orderproducer.check.LoadRules;
import dev.orderproducer.check.TargetTopics;
import dev.orderproducer.kafka.Cluster;
import dev.orderproducer.kafka.Topic;
import dev.orderproducer.kafka.TopicRequirements;
import dev.orderproducer.load.Checkpoint;
import dev.orderproducer.load.Coverage;
import dev.orderproducer.load.EarlierRuns;
import dev.orderproducer.load.GapFinder;
import dev.orderproducer.load.Mismatch;
import dev.orderproducer.load.Resumption;
import dev.orderproducer.load.SchemaHistory;
import dev.orderproducer.order.NulBytes;
import dev.orderproducer.order.OrderEncoder;
import dev.orderproducer.order.OrderSource;
import dev.orderproducer.schema.TopicSchemas;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Checks the inputs of one run against the registry and the topics. It only asks. */
final class Checker {
  final Job job;
  final Cluster cluster;
  final TargetTopics topics;

  /** A dry run asks no cluster, and so knows no topic's settings. */
  final boolean isDry;

  private final Map<List<Object>, Encoding> encodings = new HashMap<>();
  private final DumpSequence dumpSequence = new DumpSequence(this::isCompacted);

  Checker(Job job, Cluster cluster, boolean isDry) {
    this.job = job;
    this.cluster = cluster;
    this.isDry = isDry;
    this.topics = new TargetTopics(cluster, job.missingTopics());
  }

  boolean isCompacted(String topic) {
    return !isDry && Topic.problemWithName(topic).isEmpty() && topics.isCompacted(topic);
  }

  /**
   * Files with the same earlier schemas and topics share an encoding, so that the registry is asked
   * once.
   */
  Encoding encodingAfter(EarlierRuns earlier) {
    return encodings.computeIfAbsent(
        List.of(earlier.schemas(), earlier.topicIds().keySet(), earlier.valuesFollowSubject()),
        unused -> {
          TopicSchemas schemas = new TopicSchemas(job.schemas(), earlier);
          schemas.requireSameFlags();
          return new Encoding(
              earlier,
              schemas,
              new Keys(cluster.settings(), earlier, cluster.notes()),
              job.headers());
        });
  }

  GapFinder.Judge judgeOf(Checkpoint checkpoint) {
    TopicSchemas schemas = new TopicSchemas(job.schemas(), checkpoint.earlierRuns());
    return ordersBefore ->
        NulBytes.REFUSAL
            .andThen(schemas.encoderOfEarlierRuns(ordersBefore))
            .andThen(OrderEncoder.adding(job.headers()))
            .andThen(limits());
  }

  private OrderEncoder limits() {
    return isDry ? OrderEncoder.NONE : topics.limits();
  }

  /**
   * Loads and runs with --rejects check the topics' limits row by row. Any other run checks without
   * a broker first, and reads again only if a limit is exceeded.
   */
  CheckedInput check(
      OrderSource input,
      Encoding encoding,
      Resumption resumption,
      LoadRules rules,
      LoadAdvice advice) {
    OrderEncoder encoder = encoding.forCheck();
    OrderEncoder sequence = encoding.earlier().hasBegun() ? OrderEncoder.NONE : dumpSequence;
    if (job.load().isPresent() || job.check().rejects().limit().isPresent()) {
      return read(input, resumption, encoder.andThen(limits()).andThen(sequence), rules, advice);
    }
    CheckedInput checked = read(input, resumption, encoder.andThen(sequence), rules, advice);
    return isDry || checked.refusal().isPresent() || topics.meet(checked.summary().requirements())
        ? checked
        : read(input, Resumption.from(Coverage.NONE), encoder.andThen(limits()), rules, advice);
  }

  private CheckedInput read(
      OrderSource input,
      Resumption resumption,
      OrderEncoder encoder,
      LoadRules rules,
      LoadAdvice advice) {
    Runnable connect = isDry ? () -> {} : cluster::connect;
    return new InputCheck(
            job.check(), new InputCheck.Steps(resumption, encoder, rules, advice, connect), cluster)
        .read(input);
  }

  boolean dumpEndsOnAnOldValue() {
    return dumpSequence.hasFoundAnOldValueLast();
  }

  void requirePlainTextAllowed(CheckedInput checked, EarlierRuns earlier) {
    for (TopicRequirements required : checked.summary().requirements().values()) {
      LookQuestions.plainByDefault(required, job, earlier)
          .forEach(job.schemas()::requirePlainTextAllowed);
    }
  }

  void requireSameTopics(EarlierRuns earlier, Set<String> topicsOfRun) {
    new Mismatch(earlier)
        .requireSameTopics(
            topics.named(topicsOfRun),
            topics::offsetsUsed,
            cluster.settings().commands(),
            job.check().loadTopic());
  }

  /**
   * Refuses a run that would switch between plain and encoded, whose ids mean other schemas, or
   * whose keys would change.
   */
  static void requireSameEncoding(Encoding encoding, Set<String> topics) {
    encoding.schemas().choose(topics);
    Mismatch mismatch = new Mismatch(encoding.earlier());
    SchemaHistory now = encoding.schemas().history(topics);
    mismatch.requireSameKinds(now);
    encoding.schemas().requireIdsMeanTheSame();
    if (!encoding.schemas().keySchemaIsNamedById()) {
      mismatch.requireSameKeySchemas(now);
    }
  }
}

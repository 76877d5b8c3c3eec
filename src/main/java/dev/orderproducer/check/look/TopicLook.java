package dev.orderproducer.check.look;

import dev.orderproducer.kafka.Cluster;
import dev.orderproducer.kafka.ClusterTimeoutException;
import dev.orderproducer.kafka.KeyPartitioner;
import dev.orderproducer.kafka.Topic;
import dev.orderproducer.load.SchemaUse;
import dev.orderproducer.order.WireFormat;
import dev.orderproducer.run.Background;
import dev.orderproducer.run.Causes;
import dev.orderproducer.run.FailureException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.Future;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.apache.kafka.common.KafkaException;

/** Looks how a topic's other writers write, and refuses a run that would not fit among them. */
public final class TopicLook {
  private final Cluster cluster;
  private final List<Question> questions;
  private final List<SchemaUse> schemasOfRun;
  private final Optional<Future<TopicTails>> reading;

  private TopicLook(
      Cluster cluster,
      List<Question> questions,
      List<SchemaUse> schemasOfRun,
      Optional<Future<TopicTails>> reading) {
    this.cluster = cluster;
    this.questions = questions;
    this.schemasOfRun = schemasOfRun;
    this.reading = reading;
  }

  /** Starts to read in the background. */
  public static TopicLook start(
      Cluster cluster, List<Question> asked, List<SchemaUse> schemasOfRun) {
    List<Question> questions = asked.stream().filter(Question::matters).toList();
    List<Topic> topics = questions.stream().map(Question::topic).distinct().toList();
    return new TopicLook(
        cluster,
        questions,
        schemasOfRun,
        topics.isEmpty()
            ? Optional.empty()
            : Optional.of(
                Background.start(
                    () -> TopicTails.read(cluster.inBackground(cluster.timeout()), topics))));
  }

  public void requireFit() {
    reading.map(this::await).ifPresent(this::requireFit);
  }

  private void requireFit(TopicTails tails) {
    for (String topic : tails.denied()) {
      cluster
          .notes()
          .note("Could not look how " + topic + " is written by others; Read on it would let us.");
    }
    if (tails.wasCutShort()) {
      cluster
          .notes()
          .note("The topic's records arrive slowly, so fewer of them than usual were looked at.");
    }
    for (Question question : questions) {
      List<SeenRecord> records = tails.recordsOf(question.topic().name());
      List<SeenRecord> keyed = records.stream().filter(SeenRecord::hasKey).toList();
      Stream.of(WireFormat.Part.VALUE, WireFormat.Part.KEY)
          .filter(question.plain()::contains)
          .forEach(part -> PlainTextRule.require(question.topic(), part, records));
      if (question.asksAboutPartitioner()) {
        PartitionerRule.require(question.topic(), keyed);
      }
      if (question.asksAboutKeys()) {
        new KeyRule(question.topic().name(), keyed, question.keys().orElseThrow()).require();
      }
    }
  }

  private TopicTails await(Future<TopicTails> tails) {
    cluster.finishes("the topic's newest records", tails, cluster.stop()::requested);
    cluster.stop().check();
    try {
      return Background.result(tails);
    } catch (ClusterTimeoutException e) {
      throw e.withAdvice(advice());
    } catch (KafkaException e) {
      String reason = cluster.settings().secrets().hide(Causes.rootMessage(e));
      throw new FailureException(
          "Could not read the topic's newest records (" + reason + "). " + advice(), e);
    }
  }

  private String advice() {
    return "They show whether the orders fit the topic's other writers."
        + flagsThatAnswer()
            .map(
                flags ->
                    " If you know that they do, these flags make the look needless: "
                        + String.join(" ", flags)
                        + ".")
            .orElse("");
  }

  /** Empty where such flags would change how some of the orders are written. */
  private Optional<List<String>> flagsThatAnswer() {
    List<String> flags = new ArrayList<>();
    List<SchemaUse> keySchemas = schemasOf(WireFormat.Part.KEY);
    boolean plainValues = asks(question -> question.plain().contains(WireFormat.Part.VALUE));
    if (plainValues) {
      if (!schemasOf(WireFormat.Part.VALUE).isEmpty()) {
        return Optional.empty();
      }
      flags.add("--schema none");
    }
    // --schema none takes the keys' schema away too, unless that is named.
    if (asks(question -> question.plain().contains(WireFormat.Part.KEY) || question.asksAboutKeys())
        || (plainValues && !keySchemas.isEmpty())) {
      if (keySchemas.isEmpty()) {
        flags.add("--key-schema none");
      } else if (keySchemas.get(0).id() != null
          && keySchemas.size() == 1
          && !asks(question -> !question.topic().name().equals(keySchemas.get(0).topic()))) {
        flags.add("--key-schema id:" + keySchemas.get(0).id());
      } else {
        return Optional.empty();
      }
    }
    if (asks(Question::asksAboutPartitioner)) {
      flags.add("-X partitioner=" + KeyPartitioner.MURMUR2_RANDOM);
    }
    return Optional.of(flags);
  }

  private boolean asks(Predicate<Question> what) {
    return questions.stream().anyMatch(what);
  }

  private List<SchemaUse> schemasOf(WireFormat.Part part) {
    return schemasOfRun.stream().filter(use -> use.part() == part).toList();
  }
}

package dev.orderproducer.guard.look;

import dev.orderproducer.kafka.Cluster;
import dev.orderproducer.kafka.ClusterTimeoutException;
import dev.orderproducer.kafka.KeyPartitioner;
import dev.orderproducer.kafka.Topic;
import dev.orderproducer.ledger.SchemaUse;
import dev.orderproducer.lifecycle.Background;
import dev.orderproducer.lifecycle.Causes;
import dev.orderproducer.lifecycle.FailureException;
import dev.orderproducer.order.WireFormat;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.Future;
import java.util.function.BiConsumer;
import java.util.function.Predicate;
import org.apache.kafka.common.KafkaException;

/** Reads how some topics' other writers write, while the run does something else. */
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
      Cluster cluster, List<Question> questions, List<SchemaUse> schemasOfRun) {
    Map<String, Topic> byName = new LinkedHashMap<>();
    questions.forEach(question -> byName.put(question.topic().name(), question.topic()));
    List<Topic> topics = List.copyOf(byName.values());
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

  /** Waits for the read, and hands on each question with its topic's newest records. */
  public void await(BiConsumer<Question, List<SeenRecord>> judge) {
    reading.map(this::await).ifPresent(tails -> answer(tails, judge));
  }

  private void answer(TopicTails tails, BiConsumer<Question, List<SeenRecord>> judge) {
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
    questions.forEach(question -> judge.accept(question, tails.recordsOf(question.topic().name())));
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
    return "They show whether the orders fit the topic's other writers. Under a tight quota, raise"
        + " --timeout."
        + flagsThatAnswer()
            .map(
                flags ->
                    " If you know that the orders fit, these flags make the look needless: "
                        + String.join(" ", flags)
                        + ".")
            .orElse("");
  }

  /** Empty where such flags would change how some of the orders are written. */
  private Optional<List<String>> flagsThatAnswer() {
    List<Optional<String>> flags = new ArrayList<>();
    boolean asksAboutValues =
        asks(
            question ->
                question.encodedByDefault() || question.plain().contains(WireFormat.Part.VALUE));
    if (asksAboutValues) {
      flags.add(flagThatKeeps(WireFormat.Part.VALUE));
    }
    // --schema none takes the keys' schema away too, unless that is named.
    if (asksAboutValues
        || asks(
            question ->
                question.plain().contains(WireFormat.Part.KEY) || question.asksAboutKeys())) {
      // Naming an id settles neither the ids in a dump nor how a key is written after its id.
      boolean keysNeedTheLook =
          asks(Question::asksAboutKeys) && !schemasOf(WireFormat.Part.KEY).isEmpty();
      flags.add(keysNeedTheLook ? Optional.empty() : flagThatKeeps(WireFormat.Part.KEY));
    }
    if (asks(Question::asksAboutPartitioner)) {
      flags.add(Optional.of("-X partitioner=" + KeyPartitioner.MURMUR2_RANDOM));
    }
    return flags.stream().allMatch(Optional::isPresent)
        ? Optional.of(flags.stream().map(Optional::orElseThrow).toList())
        : Optional.empty();
  }

  /** The flag that says in so many words how the run writes this part anyway. */
  private Optional<String> flagThatKeeps(WireFormat.Part part) {
    List<SchemaUse> uses = schemasOf(part);
    if (uses.isEmpty()) {
      return Optional.of(part.flag() + " none");
    }
    boolean holdsForEveryTopic =
        uses.size() == 1 && !asks(question -> !question.topic().name().equals(uses.get(0).topic()));
    return Optional.ofNullable(uses.get(0).id())
        .filter(id -> holdsForEveryTopic)
        .map(id -> part.flag() + " id:" + id);
  }

  private boolean asks(Predicate<Question> what) {
    return questions.stream().anyMatch(what);
  }

  private List<SchemaUse> schemasOf(WireFormat.Part part) {
    return schemasOfRun.stream().filter(use -> use.part() == part).toList();
  }
}

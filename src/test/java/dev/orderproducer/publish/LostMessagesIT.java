package dev.orderproducer.publish;

import static dev.orderproducer.testing.Await.SHORT_TIMEOUT;
import static dev.orderproducer.testing.FaultyProxy.ALWAYS;
import static dev.orderproducer.testing.Shared.KAFKA;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.orderproducer.testing.AuditedLoad;
import dev.orderproducer.testing.Await;
import dev.orderproducer.testing.FaultyProxy;
import dev.orderproducer.testing.FaultyProxy.Request;
import dev.orderproducer.testing.Invoked;
import dev.orderproducer.testing.Kafka;
import dev.orderproducer.testing.Launched;
import dev.orderproducer.testing.Shared;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** A network that loses each step of a transaction in turn. */
@Tag(Shared.OWN_BROKER)
class LostMessagesIT {
  private final String topic = KAFKA.topic();
  private FaultyProxy proxy;

  @BeforeEach
  void startProxy() throws IOException {
    proxy = Shared.proxy();
  }

  @AfterEach
  void stopProxy() throws IOException {
    proxy.close();
  }

  private List<String> flags(String timeout) {
    return List.of(
        "-b",
        proxy.bootstrap(),
        "-t",
        topic,
        "--order",
        "a=1",
        "--order",
        "b=2",
        "--timeout",
        timeout,
        "-o",
        "json");
  }

  @Test
  void aLostInitFailsWithNothingSent() {
    proxy.loseRequests(Request.INIT, ALWAYS);
    assertThat(Invoked.run(flags(SHORT_TIMEOUT)).exits(1).says("Nothing was sent").outcome())
        .isEqualTo("failed");
    assertThat(KAFKA.written(topic)).isZero();
  }

  @Test
  void sendsThatAreNeverAnsweredFailAndAreNotCommitted() {
    proxy.loseReplies(Request.PRODUCE, ALWAYS);
    Invoked.run(flags(SHORT_TIMEOUT), "--transaction-timeout", SHORT_TIMEOUT)
        .exits(1)
        .says("read_uncommitted");
    assertThat(proxy.seen(Request.COMMIT)).isZero();
    assertThat(KAFKA.committed(topic)).isEmpty();
  }

  @Test
  void aLostReplyToASendDuplicatesNothing() {
    proxy.loseReplies(Request.PRODUCE, 1);
    Invoked.run(flags("15s")).exits(0);
    assertThat(proxy.seen(Request.PRODUCE)).isGreaterThan(1);
    assertThat(KAFKA.committed(topic)).containsExactly("a=1", "b=2");
  }

  @Test
  void aLostAbortChangesNoExitCode() {
    proxy.loseRequests(Request.ABORT, ALWAYS);
    assertThat(
            Invoked.run(flags(SHORT_TIMEOUT), "--abort", "--transaction-timeout", SHORT_TIMEOUT)
                .exits(0)
                .says("abort was not confirmed")
                .outcome())
        .isEqualTo("aborted");
    assertThat(KAFKA.committed(topic)).isEmpty();
  }

  @Test
  void aCommitIsRepeatedPastTheTimeoutFlagAndNeverAborted() {
    proxy.loseReplies(Request.COMMIT, ALWAYS);
    Invoked run =
        Invoked.start(flags(SHORT_TIMEOUT)).awaitText("Waiting for Kafka to confirm the commit");
    proxy.loseReplies(Request.COMMIT, 0);
    assertThat(run.end().exits(0).outcome()).isEqualTo("committed");
    assertThat(proxy.seen(Request.ABORT)).isZero();
    assertThat(KAFKA.committed(topic)).containsExactly("a=1", "b=2");
  }

  @Test
  void oneLostCommitReplyHealsByItself(@TempDir Path folder) throws IOException {
    AuditedLoad load = new AuditedLoad(KAFKA, folder, 100);
    proxy.loseReplies(Request.COMMIT, 1);
    load.ended(Invoked.run(load.nextRun(proxy.bootstrap(), 50))).exits(0);
    assertThat(proxy.seen(Request.COMMIT)).isGreaterThan(2);
    load.assertEachOrderOnce();
  }

  private static final List<String> IMPATIENT =
      List.of("--timeout", SHORT_TIMEOUT, "--transaction-timeout", SHORT_TIMEOUT);

  @ParameterizedTest
  @CsvSource({"replies, 50, 3, 50", "replies, 100, 0, 100", "requests, 50, 1, 0"})
  void aLoadSettlesItsOwnDoubtByItsCheckpoint(
      String lost, int commitEvery, int exit, int committed, @TempDir Path folder)
      throws IOException {
    AuditedLoad load = new AuditedLoad(KAFKA, folder, 100);
    if (lost.equals("replies")) {
      proxy.loseReplies(Request.COMMIT, ALWAYS);
    } else {
      proxy.loseRequests(Request.COMMIT, ALWAYS);
    }
    load.ended(Invoked.run(load.nextRun(proxy.bootstrap(), commitEvery), IMPATIENT)).exits(exit);
    assertThat(proxy.seen(Request.ABORT)).isZero();
    assertThat(load.run(50).exits(0).json().get("skipped").asInt()).isEqualTo(committed);
    load.assertEachOrderOnce();
  }

  @Test
  void aLoadThatCannotReadBackIsSettledByTheRerun(@TempDir Path folder) throws IOException {
    AuditedLoad load = new AuditedLoad(KAFKA, folder, 100);
    proxy.loseReplies(Request.COMMIT, ALWAYS);
    proxy.beforeNext(Request.COMMIT, () -> proxy.loseRequests(Request.FETCH, ALWAYS));
    load.ended(Invoked.run(load.nextRun(proxy.bootstrap(), 50), IMPATIENT))
        .exits(4)
        .says("Run the same command again");
    assertThat(proxy.seen(Request.ABORT)).isZero();
    assertThat(load.run(50).exits(0).json().get("skipped").asInt()).isEqualTo(50);
    load.assertEachOrderOnce();
  }

  @Test
  void aCommitThatNeverArrivedIsReadBackAsAborted() {
    proxy.loseRequests(Request.COMMIT, ALWAYS);
    Invoked.run(flags(SHORT_TIMEOUT), "--transaction-timeout", SHORT_TIMEOUT)
        .exits(1)
        .says("committed nothing");
    assertThat(KAFKA.committed(topic)).isEmpty();
  }

  @Test
  void aCommitWhoseRecordIsGoneStaysInDoubt() {
    proxy.loseReplies(Request.COMMIT, ALWAYS);
    Invoked run = Invoked.start(flags(SHORT_TIMEOUT), "--transaction-timeout", SHORT_TIMEOUT);
    Await.until("the commit's marker", () -> KAFKA.written(topic) == 3);
    KAFKA.expire(topic, 3);
    assertThat(run.end().exits(4).says("If neither shows it", "-b " + proxy.bootstrap()).err())
        .doesNotContain("otherwise none");
  }

  @Test
  void aRivalJustBeforeTheCommitIsAFailureNotADoubt() {
    String id = Kafka.unique("id");
    proxy.beforeNext(Request.COMMIT, () -> KAFKA.producer(id, Duration.ofMinutes(1)).close());
    Invoked.run(flags("15s"), "--transactional-id", id)
        .exits(1)
        .says("took over the transactional id " + id, "--transactional-id", "committed nothing");
    assertThat(proxy.seen(Request.INIT)).isEqualTo(1);
    assertThat(KAFKA.committed(topic)).isEmpty();
  }

  @Test
  void aSignalDuringACommitWaitsForItsAnswer() throws IOException {
    proxy.loseReplies(Request.COMMIT, ALWAYS);
    Launched run = Launched.jar(flags("15s"));
    Await.until("the commit", () -> proxy.seen(Request.COMMIT) > 0);
    run.signal("TERM").awaitText("Waiting for Kafka to confirm the commit");
    proxy.loseReplies(Request.COMMIT, 0);
    assertThat(run.end().exits(0).outcome()).isEqualTo("committed");
  }

  @Test
  void aSignalDuringACommitThatIsNeverAnsweredIsUnknown() throws IOException {
    proxy.loseRequests(Request.FETCH, ALWAYS);
    proxy.loseReplies(Request.COMMIT, ALWAYS);
    Launched run = Launched.jar(flags(SHORT_TIMEOUT));
    Await.until("the commit", () -> proxy.seen(Request.COMMIT) > 0);
    assertThat(run.signal("TERM").end().exits(4).says("partition 0, offset 1").outcome())
        .isEqualTo("unknown");
    assertThat(proxy.seen(Request.ABORT)).isZero();
    assertThat(KAFKA.committed(topic)).containsExactly("a=1", "b=2");
  }

  @Test
  void aRepeatedSendKeepsEachOrdersOwnTimestampInItsReceiptAndInTheReadBack() {
    long now = System.currentTimeMillis();
    proxy.loseReplies(Request.PRODUCE, 1);
    proxy.loseReplies(Request.COMMIT, ALWAYS);
    String envelopes =
        "{\"value\":1,\"timestamp\":%d}\n{\"value\":2,\"timestamp\":%d}\n"
            .formatted(now - 1000, now - 2000);
    JsonNode result =
        Invoked.pipe(
                envelopes,
                "-b",
                proxy.bootstrap(),
                "-t",
                topic,
                "-",
                "--format",
                "envelope",
                "--preserve",
                "timestamp",
                "-o",
                "json",
                "-X",
                "linger.ms=500",
                IMPATIENT)
            .exits(0)
            .says("reading back shows that it worked")
            .json();
    assertThat(result.get("receipts").findValues("timestamp"))
        .map(JsonNode::asLong)
        .containsExactly(now - 1000, now - 2000);
  }

  @Test
  void whatAnotherCopyCommitsJustBeforeInitIsNotSentAgain() {
    List<Object> load = List.of("-t", topic, "--load-id", topic, "-o", "json");
    proxy.beforeNext(
        Request.INIT, () -> Invoked.pipe("a\n", "-b", KAFKA.bootstrap(), "-", load).exits(0));
    JsonNode result = Invoked.pipe("a\nb\n", "-b", proxy.bootstrap(), "-", load).exits(0).json();
    assertThat(Stream.of("skipped", "committed", "pending").map(field -> result.get(field).asInt()))
        .containsExactly(1, 1, 0);
    assertThat(KAFKA.committed(topic)).containsExactly("null=a", "null=b");
  }
}

package dev.orderproducer;

import static dev.orderproducer.testing.FaultyProxy.ALWAYS;
import static dev.orderproducer.testing.Shared.KAFKA;
import static org.assertj.core.api.Assertions.assertThat;

import dev.orderproducer.testing.Await;
import dev.orderproducer.testing.FaultyProxy;
import dev.orderproducer.testing.FaultyProxy.Request;
import dev.orderproducer.testing.Invoked;
import dev.orderproducer.testing.Launched;
import dev.orderproducer.testing.Shared;
import java.io.IOException;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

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
    assertThat(Invoked.run(flags("1s")).exits(1).says("Nothing was sent").outcome())
        .isEqualTo("failed");
    assertThat(KAFKA.written(topic)).isZero();
  }

  @Test
  void sendsThatAreNeverAnsweredFailAndAreNotCommitted() {
    proxy.loseReplies(Request.PRODUCE, ALWAYS);
    Invoked.run(flags("1s"), "--transaction-timeout", "3s").exits(1).says("read_uncommitted");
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
            Invoked.run(flags("1s"), "--abort", "--transaction-timeout", "2s")
                .exits(0)
                .says("abort was not confirmed")
                .outcome())
        .isEqualTo("aborted");
    assertThat(KAFKA.committed(topic)).isEmpty();
  }

  @Test
  void aCommitIsRepeatedPastTheTimeoutFlagAndNeverAborted() {
    proxy.loseReplies(Request.COMMIT, ALWAYS);
    Invoked run = Invoked.start(flags("1s")).awaitText("Waiting for Kafka to confirm the commit");
    proxy.loseReplies(Request.COMMIT, 0);
    assertThat(run.end().exits(0).outcome()).isEqualTo("committed");
    assertThat(proxy.seen(Request.ABORT)).isZero();
    assertThat(KAFKA.committed(topic)).containsExactly("a=1", "b=2");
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
    proxy.loseReplies(Request.COMMIT, ALWAYS);
    Launched run = Launched.jar(flags("2s"));
    Await.until("the commit", () -> proxy.seen(Request.COMMIT) > 0);
    assertThat(run.signal("TERM").end().exits(4).says("partition 0, offset 1").outcome())
        .isEqualTo("unknown");
    assertThat(proxy.seen(Request.ABORT)).isZero();
    assertThat(KAFKA.committed(topic)).containsExactly("a=1", "b=2");
  }
}

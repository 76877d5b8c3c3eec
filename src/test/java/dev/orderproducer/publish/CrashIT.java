package dev.orderproducer.publish;

import static dev.orderproducer.testing.Shared.KAFKA;
import static org.assertj.core.api.Assertions.assertThat;

import dev.orderproducer.testing.AuditedLoad;
import dev.orderproducer.testing.AuditedRuns;
import dev.orderproducer.testing.AuditedTable;
import dev.orderproducer.testing.Await;
import dev.orderproducer.testing.Ended;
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
import java.util.Random;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Loads that are killed, stopped and raced, and then rerun. */
class CrashIT {
  @TempDir Path folder;

  private static void awaitProgress(AuditedLoad load, Launched run, long offsets) {
    long from = KAFKA.written(load.topic);
    Await.until("progress", () -> !run.isAlive() || KAFKA.written(load.topic) >= from + offsets);
  }

  @Test
  void aLoadThatIsKilledAtRandomMomentsEndsWithEachOrderOnce() throws Exception {
    AuditedLoad load = new AuditedLoad(KAFKA, folder, 30_000);
    Random random = new Random(6);
    int kills = -1;
    Ended last;
    do {
      kills++;
      Launched run = Launched.jar(load.nextRun(KAFKA.bootstrap(), 250));
      awaitProgress(load, run, 1 + random.nextInt(8000));
      Thread.sleep(random.nextInt(30));
      last = load.ended(run.kill());
    } while (last.exit() == 137 && kills < 50);
    last.exits(0);
    assertThat(kills).isGreaterThanOrEqualTo(3);
    load.assertEachOrderOnce();
  }

  @Test
  @Tag(Shared.OWN_BROKER)
  void sigtermMidLoadExitsThreeWithTrueCounts() throws IOException {
    AuditedLoad load = new AuditedLoad(KAFKA, folder, 5000);
    Ended stopped;
    try (FaultyProxy proxy = Shared.proxy()) {
      // After the first commit no orders arrive, so the run cannot finish before the signal.
      proxy.beforeNext(
          Request.COMMIT, () -> proxy.loseRequests(Request.PRODUCE, FaultyProxy.ALWAYS));
      Launched run = Launched.jar(load.nextRun(proxy.bootstrap(), 100));
      run.awaitText("Waiting for Kafka to accept").signal("TERM");
      proxy.loseRequests(Request.PRODUCE, 0);
      stopped = load.ended(run.end()).exits(3);
    }
    int committed = KAFKA.committed(load.topic).size();
    assertThat(stopped.says(committed + " of 5000 orders are committed").outcome())
        .isEqualTo("partial");
    assertThat(load.run(1000).exits(0).json().get("skipped").asInt()).isEqualTo(committed);
    load.assertEachOrderOnce();
  }

  @Test
  void twoCopiesOfOneLoadDuplicateNothing() throws IOException {
    for (int round = 0; round < 5; round++) {
      AuditedLoad load = new AuditedLoad(KAFKA, folder, 2000);
      Invoked first = Invoked.start(load.nextRun(KAFKA.bootstrap(), 100));
      long head = round * 300L;
      Await.until("a head start", () -> KAFKA.written(load.topic) >= head);
      Invoked second = Invoked.start(load.nextRun(KAFKA.bootstrap(), 100));
      load.ended(first.end());
      load.ended(second.end());
      load.run(100).exits(0);
      load.assertEachOrderOnce();
    }
  }

  @Test
  void twoDifferentLoadsRunTogether() throws IOException {
    List<AuditedLoad> loads =
        List.of(new AuditedLoad(KAFKA, folder, 3000), new AuditedLoad(KAFKA, folder, 3000));
    String loadTopic = Kafka.unique("loads");
    List<Invoked> runs =
        loads.stream()
            .map(
                load ->
                    Invoked.start(load.nextRun(KAFKA.bootstrap(), 100), "--load-topic", loadTopic))
            .toList();
    for (int i = 0; i < 2; i++) {
      loads.get(i).ended(runs.get(i).end()).exits(0);
      loads.get(i).assertEachOrderOnce();
    }
  }

  @Test
  void theAuditFindsWhatIsLostDoubledReorderedOrMisreported() throws IOException {
    AuditedLoad load = new AuditedLoad(KAFKA, folder, 4);
    var unused = load.nextRun(KAFKA.bootstrap(), 2);
    Invoked.run(
            KAFKA.flags(load.topic),
            "-H",
            "run=0",
            "--order",
            "k=2",
            "--order",
            "k=1",
            "--order",
            "k=1",
            "--order",
            "k=3")
        .commits();
    load.ended(new Ended(1, "", "", Duration.ZERO));
    assertThat(load.audit()).isEqualTo(new AuditedRuns.Audit(1, 1, 1, 1));
    load.consumed(new Ended(0, "{\"value\":0,\"headers\":[{\"value\":0}]}", "", Duration.ZERO));
    assertThat(load.audit().lies()).isEqualTo(2);
  }

  @Test
  void aTablesAuditPassesAllNightsAndFindsEachFault() {
    AuditedTable clean = new AuditedTable(KAFKA, folder, 400);
    while (!clean.isFinished()) {
      clean.run(30).exits(0);
    }
    clean.assertEachOrderOnce();

    AuditedTable table = new AuditedTable(KAFKA, folder, 12);
    var unused = table.nextRun(KAFKA.bootstrap(), 2);
    String first = "0=" + table.valueOf(0, 0);
    Invoked.run(
            KAFKA.flags(table.topic),
            "-H",
            "run=0",
            "--order",
            first,
            "--order",
            first,
            "--order",
            "1=stale")
        .commits();
    table.ended(new Ended(0, "{\"committed\":3,\"skipped\":1}", "", Duration.ZERO));

    assertThat(table.audit()).isEqualTo(new AuditedRuns.Audit(2, 1, 1, 1));
  }
}

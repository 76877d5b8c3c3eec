package dev.orderproducer.publish;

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
import dev.orderproducer.testing.LocalBroker;
import dev.orderproducer.testing.LocalCluster;
import java.io.IOException;
import java.nio.file.Path;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.TreeMap;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.api.parallel.Execution;
import org.junit.jupiter.api.parallel.ExecutionMode;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/**
 * Loads under seeded faults on three brokers, half of them on each transaction protocol. Runs with
 * {@code -Psoak}.
 */
@Tag("soak")
class SoakIT {
  private static final int FAULTS = Integer.getInteger("soak.faults", 200) / 2;
  private static final long SEED = Long.getLong("soak.seed", 1);
  private static final List<AuditedLoad.Delivery> DELIVERIES =
      List.of(AuditedLoad.Delivery.values());
  private static final int ORDERS = 60_000;

  private static final int MAX_RUNS_OF_A_LOAD = 100;

  private enum Fault {
    CLIENT_KILL,
    CLIENT_SIGTERM,
    CLIENT_SIGINT,
    LEADER_KILL,
    FROZEN_BROKER,
    LATE_COMMIT,
    CONCURRENT_CONSUME,
    CUT_CONNECTIONS,
    LOST_COMMIT_REPLY,
    COMMIT_REPLIES_LOST_FOR_GOOD
  }

  @TempDir Path folder;

  private final Random random = new Random();
  private final Map<Fault, Integer> faults = new EnumMap<>(Fault.class);
  private final Map<Integer, Integer> exits = new TreeMap<>();
  private final Map<Integer, Integer> consumeExits = new TreeMap<>();

  /** A script's background job ignores SIGINT, and so do all processes that it starts. */
  @BeforeAll
  static void requireThatSigintArrives() throws IOException {
    assertThat(Launched.shell("kill -INT $$").end().exit())
        .withFailMessage(
            "SIGINT is ignored here, so those faults would do nothing. Run the soak test in the"
                + " foreground.")
        .isEqualTo(130);
  }

  @ParameterizedTest
  @ValueSource(ints = {1, 2})
  @Execution(ExecutionMode.CONCURRENT)
  @Timeout(value = 2, unit = TimeUnit.HOURS)
  void everyOrderArrivesOnceAndNoExitCodeLies(int protocol) throws Exception {
    random.setSeed(2 * SEED + protocol);
    try (LocalCluster cluster = new LocalCluster();
        Kafka kafka = new Kafka(cluster.bootstrap())) {
      if (protocol == 1) {
        kafka.useTransactionProtocol1();
      }
      try {
        soak(cluster, kafka, protocol);
      } catch (AssertionError e) {
        String nodes = cluster.saveLogs(Path.of("target", "soak-logs", "protocol-" + protocol));
        throw new AssertionError(e.getMessage() + "\n" + nodes, e);
      }
    }
  }

  private void soak(LocalCluster cluster, Kafka kafka, int protocol) throws Exception {
    AuditedRuns.Audit total = AuditedRuns.Audit.CLEAN;
    for (int loads = 0; injected() < FAULTS; loads++) {
      int kind = loads % (DELIVERIES.size() + 1);
      AuditedRuns load =
          kind == 0
              ? new AuditedTable(kafka, folder, ORDERS)
              : new AuditedLoad(kafka, folder, ORDERS, DELIVERIES.get(kind - 1));
      for (int runs = 0; !load.isFinished(); runs++) {
        assertThat(runs).as("runs of one load").isLessThan(MAX_RUNS_OF_A_LOAD);
        runOnce(cluster, kafka, load);
      }
      total = total.plus(load.audit());
      System.out.printf(
          "Soak, protocol %d, seed %d: %d loads of %d orders; %d faults %s; exit codes %s, of"
              + " consume %s; %s%n",
          protocol, SEED, loads + 1, ORDERS, injected(), faults, exits, consumeExits, total);
      assertThat(total).isEqualTo(AuditedRuns.Audit.CLEAN);
    }
  }

  private int injected() {
    return faults.values().stream().mapToInt(Integer::intValue).sum();
  }

  private void runOnce(LocalCluster cluster, Kafka kafka, AuditedRuns load) throws Exception {
    // With the short timeout a run gives up on a failover; with the long one it rides it out.
    String timeout = random.nextBoolean() ? "3s" : "12s";
    Launched run =
        Launched.jar(
            load.nextRun(cluster.proxiedBootstrap(), 100 + random.nextInt(400)),
            "--timeout",
            timeout,
            "--transaction-timeout",
            timeout);
    boolean ending = false;
    while (!ending && injected() < FAULTS) {
      // Some faults come at once, and so meet a run that has committed nothing yet.
      long next = kafka.written(load.topic) + Math.max(0, random.nextInt(5000) - 1000);
      Await.until("progress", () -> !run.isAlive() || kafka.written(load.topic) >= next);
      Thread.sleep(random.nextInt(300));
      if (!run.isAlive()) {
        break;
      }
      Fault fault = Fault.values()[random.nextInt(Fault.values().length)];
      faults.merge(fault, 1, Integer::sum);
      ending =
          Set.of(
                  Fault.CLIENT_KILL,
                  Fault.CLIENT_SIGTERM,
                  Fault.CLIENT_SIGINT,
                  Fault.COMMIT_REPLIES_LOST_FOR_GOOD)
              .contains(fault);
      inject(fault, cluster, kafka, load, run);
    }
    int exit = load.ended(run.end()).exit();
    exits.merge(exit, 1, Integer::sum);
    cluster.proxies().forEach(proxy -> proxy.loseReplies(Request.COMMIT, 0));
  }

  private void inject(
      Fault fault, LocalCluster cluster, Kafka kafka, AuditedRuns load, Launched run)
      throws IOException, InterruptedException {
    switch (fault) {
      case CLIENT_KILL -> run.signal("KILL");
      case CLIENT_SIGTERM -> run.signal("TERM");
      case CLIENT_SIGINT -> run.signal("INT");
      case FROZEN_BROKER -> {
        LocalBroker leader = aLeader(cluster, kafka, load);
        leader.signal("STOP");
        Thread.sleep(random.nextInt(5000));
        leader.signal("CONT");
        awaitReplicas(kafka, load);
      }
      case LATE_COMMIT -> {
        long committed = commits(cluster);
        for (FaultyProxy proxy : cluster.proxies()) {
          // The copy arrives among the orders of a later transaction, when it can do harm.
          proxy.holdNextCommit();
          proxy.beforeRequest(
              request -> {
                if (request == Request.PRODUCE && commits(cluster) >= committed + 2) {
                  cluster.proxies().forEach(FaultyProxy::deliverHeldCommits);
                }
              });
        }
        Await.until("the late commit", () -> !run.isAlive() || commits(cluster) >= committed + 3);
        cluster.proxies().forEach(FaultyProxy::stopHolding);
      }
      case CONCURRENT_CONSUME -> {
        Ended read =
            Invoked.run("consume", kafka.flags(load.topic), "-o", "json", "--timeout", "3s");
        consumeExits.merge(load.consumed(read).exit(), 1, Integer::sum);
      }
      case LEADER_KILL -> {
        LocalBroker leader = aLeader(cluster, kafka, load);
        leader.kill();
        leader.start();
        awaitReplicas(kafka, load);
      }
      case CUT_CONNECTIONS -> {
        for (FaultyProxy proxy : cluster.proxies()) {
          proxy.cutConnections();
        }
      }
      case LOST_COMMIT_REPLY ->
          cluster.proxies().forEach(proxy -> proxy.loseReplies(Request.COMMIT, 1));
      case COMMIT_REPLIES_LOST_FOR_GOOD ->
          cluster.proxies().forEach(proxy -> proxy.loseReplies(Request.COMMIT, FaultyProxy.ALWAYS));
    }
  }

  private static long commits(LocalCluster cluster) {
    return cluster.proxies().stream().mapToLong(proxy -> proxy.seen(Request.COMMIT)).sum();
  }

  private LocalBroker aLeader(LocalCluster cluster, Kafka kafka, AuditedRuns load) {
    return cluster.broker(kafka.partitions(load.topic).get(random.nextInt(3)).leader().id());
  }

  private static void awaitReplicas(Kafka kafka, AuditedRuns load) {
    try {
      Await.until(
          "all replicas",
          () ->
              kafka.partitions(load.topic).stream()
                  .allMatch(partition -> partition.isr().size() == 3));
    } catch (AssertionError e) {
      throw new AssertionError(
          "The replicas of " + load.topic + " are not in sync: " + kafka.partitions(load.topic), e);
    }
  }
}

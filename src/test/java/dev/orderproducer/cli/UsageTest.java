package dev.orderproducer.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.orderproducer.testing.Invoked;
import dev.orderproducer.testing.Ports;
import java.io.IOException;
import java.io.PipedInputStream;
import java.io.PipedOutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import picocli.CommandLine;
import picocli.CommandLine.Model.OptionSpec;

/** What the command says before it needs a broker. */
class UsageTest {
  @TempDir Path folder;

  @Test
  void helpOpensWithExamplesAndListsTheExitCodes() {
    assertThat(Invoked.run("--help").exits(0).out())
        .containsSubsequence(
            "order-producer orders.csv --key-field id", "Usage:", "Exit codes:", "130, 143");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
              --order apple                          | --order KEY=VALUE
              --order =apple                         | --order KEY=VALUE
              --order a=1 a.txt                      | not both
              - -                                    | only once
              --expect 2                             | --expect needs orders
              --load-id a                            | --load-id needs orders
          --order a=1 --commit-every 5           | --commit-every needs --load-id
          --order a=1 --load-id a --abort        | not both
          - --load-id a --transactional-id b     | always a-order-producer
          --order a=1 -t order-producer-loads    | holds the checkpoints
          consume --follow --expect 1            | not both
          fence                                  | TRANSACTIONAL_ID
          --format lines                         | --format applies to files
          --sample --order a=1                   | --sample
          -t main                                | add --sample
          consume --until soon                   | --until
          consume --since 2026-01-02T03:04       | with a zone
          consume --since 202612310600           | with a zone
          consume --since 1h --until 2h          | must be before
          consume --group g --last 5             | --group
          --order a=1 --rate 5                   | --commit-every
          - --load-id a --rate 5 --commit-every 6 | at most N
          --order a=1 --max-rejects 5            | needs --rejects
          --order a=1 --plan --dry-run           | not both
          pom.xml --format lines --rejects ./pom.xml | files of their own
          --order a=1 --receipts missing/a.jsonl | no file can be written
          --order a=1 --time-zone UTC            | applies to a schema
          consume --until now --follow           | not both
              --order a=1 --key-field id             | --key-field applies to files
              a.txt --key-field id                   | read as lines
              a.csv --key-separator :                | read as csv
              a.csv --key-field id --no-key          | not both
              a.xml                                  | --format
              missing.txt                            | missing.txt: no such file
              --order a=1 --partitions 3             | needs --create-topic
              -t a/b                                 | not a topic name
              -H trace                               | -H NAME=VALUE
              --timeout 5                            | not a duration
              --timeout 0s                           | above zero
              --frobnicate                           | Unknown option '--frobnicate'
              -b localhost                           | --bootstrap takes only host:port
              -X bootstrap.servers=localhost         | bootstrap.servers takes only host:port
              -X acks=2                              | acks=2
              -X acks=1                              | acks=1
              -X retries=0                           | retries=0
              -X enable.idempotence=false            | enable.idempotence
              -X transactional.id=mine               | --transactional-id
              -X compression.type=rar                | compression.type
              --command-config missing.properties    | missing.properties: no such file
              --order a=caf\uFFFD                    | LC_ALL
              --order a=1 --expect 2                 | the input holds 1
          """)
  void wrongFlagsAreRefusedByName(String args, String message) {
    assertThat(Invoked.run(List.of(args.split(" "))).exits(2).says(message).out()).isEmpty();
  }

  @Test
  void aUsageErrorIsJsonToo() {
    JsonNode json = Invoked.run("--timeout", "soon", "--frobnicate", "-o", "json").exits(2).json();
    assertThat(json.get("outcome").asText()).isEqualTo("refused");
    assertThat(json.get("error").asText()).contains("--timeout");
  }

  @Test
  void theSampleIsRefusedWhenInputWaits() {
    Invoked.pipe("mine\n").exits(2).says("add - ", "</dev/null");
  }

  @Test
  void anEmptyInputSucceedsWithoutACluster() {
    String nobody = Ports.address(Ports.free());
    assertThat(Invoked.pipe("\n\n", "-", "-b", nobody).exits(0).out())
        .isEqualTo("No orders to send\n");
    assertThat(Invoked.pipe("", "-", "-b", nobody, "-o", "json").exits(0).outcome())
        .isEqualTo("empty");
    Invoked.pipe("", "-", "-b", nobody, "--expect", 3).exits(2).says("holds 0");
  }

  @Test
  void anArgumentIsNeverExpanded() throws IOException {
    Path flags = Files.writeString(folder.resolve("flags"), "--dry-run");
    Invoked.run("@" + flags).exits(2).says("no such file");
  }

  @Test
  void anOrderSplitsAtItsFirstEqualsSign() {
    assertThat(Invoked.run("--dry-run", "--order", "a=b=c", "--order", "d=").exits(0).lines())
        .containsExactly("a\tb=c", "d\t");
  }

  @Test
  void controlCharactersAreEscapedAndNothingElse() {
    assertThat(Invoked.run("--dry-run", "--order", "a\tb=\u001b[2J\n\\é\"😀").out())
        .isEqualTo("a\\tb\t\\u001b[2J\\n\\é\"😀\n");
  }

  @Test
  void aPipeThatDoesNotEndIsExplained() throws IOException {
    try (PipedOutputStream writer = new PipedOutputStream()) {
      Invoked.pipe(new PipedInputStream(writer), "-")
          .awaitText("nothing is sent until it does")
          .stop()
          .end()
          .exits(130);
    }
  }

  @Test
  void helpHasTheCommonJobsOnItsFirstScreenAndEveryFlagUnderAHeading() {
    List<String> help = Invoked.run("--help").exits(0).lines();
    assertThat(String.join("\n", help.subList(0, 24)))
        .contains("--bootstrap", "--topic", "--key-field", "--load-id", "--dry-run");
    assertThat(help).containsSubsequence("Most used:", "Reading files:", "Schemas:", "Backfills:");
    for (OptionSpec option : new CommandLine(new AllCommands()).getCommandSpec().options()) {
      assertThat(help)
          .as(option.longestName())
          .anyMatch(
              line ->
                  line.matches(
                      "  (-\\w, |    )(\\S+, )*(--\\[no-])?"
                          + "(--)?"
                          + option.longestName().substring(2)
                          + "\\b.*"));
    }
  }

  @Test
  void shortHelpFitsOneScreen() {
    assertThat(Invoked.run("-h").exits(0).out())
        .contains(
            "consume ",
            "status ",
            "loads ",
            "forget ",
            "fence ",
            "--per-file",
            "--plan",
            "-b kafka:9092",
            "--group-into",
            "--help");
    assertThat(Invoked.run("-h").lines()).hasSizeLessThan(24).allMatch(line -> line.length() <= 80);
    assertThat(Invoked.run("consume", "-h").exits(0).out())
        .contains("--since")
        .doesNotContain("--verbose");
  }

  @Test
  void aPropertyThatNobodyKnowsIsMentionedWithTheNearest() {
    assertThat(
            Invoked.run(
                    "--dry-run",
                    "-X",
                    "compresion.type=lz4",
                    "-X",
                    "linger.ms=5",
                    "-X",
                    "hunter2x=")
                .exits(0)
                .says("-X compresion.type", "the nearest is compression.type")
                .err())
        .doesNotContain("linger", "hunter2x");
  }
}

package dev.orderproducer.schema;

import static dev.orderproducer.testing.Shared.KAFKA;
import static org.assertj.core.api.Assertions.assertThat;

import dev.orderproducer.testing.Ended;
import dev.orderproducer.testing.Invoked;
import dev.orderproducer.testing.SchemaFiles;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Numbers in doubt, in inputs of which earlier runs have sent a part. */
class DecimalMarksIT {
  private static final String SCHEMA =
      "{'properties':{'id':{'type':'string'},'a':{'type':'number'},'b':{'type':'number'}}}";

  @TempDir Path folder;
  private final String topic = KAFKA.topic();

  private Ended load(String name, String rows, String... flags) throws IOException {
    return Invoked.run(
        KAFKA.flags(topic),
        Files.writeString(folder.resolve(name), "id\ta\tb\n" + rows),
        List.of("--key-field", "id", "--load-id", topic),
        List.of("--schema", new SchemaFiles(folder).file("n.json", SCHEMA)),
        List.of(flags));
  }

  @Test
  void aCommittedDecimalCommaPutsALaterPointInDoubtInAnyColumn() throws IOException {
    String committed = "1,2\t19,90\t1\n";
    load("n.tsv", committed).commits();
    for (String row : List.of("x\t1.500\t1\n", "x\t1\t1.500\n")) {
      load("n.tsv", committed + row)
          .exits(2)
          .says("n.tsv:3: the input has '19,90'", "write 1500 if", "1.5000 if");
    }
    load("n.tsv", committed + "x\t1500\t1\n").commits();
    assertThat(KAFKA.committed(topic)).hasSize(2).last().asString().contains("\"a\":1500,");
  }

  @Test
  void aLaterDecimalCommaWarnsOfACommittedPoint() throws IOException {
    load("n.tsv", "x\t1.500\t1\n").commits();
    load("n.tsv", "x\t1.500\t1\ny\t1\t19,90\n", "-q")
        .commits()
        .says("n.tsv:2: the input has '19,90'", "check it");
    assertThat(KAFKA.committed(topic)).hasSize(2);
  }

  /** A refusal would make the user change the row, which would then pass for a new order. */
  @Test
  void anOrderThatAnEarlierFileHasSentNeedsNoChange() throws IOException {
    String[] feed = {"--per-file", "--once-per", "order"};
    load("mon.tsv", "x\t1.500\t1\n", feed).commits();
    load("tue.tsv", "y\t1\t19,90\nx\t1.500\t1\n", feed)
        .commits()
        .says("tue.tsv:3: the input has '19,90'", "check it");
    assertThat(KAFKA.committed(topic))
        .containsExactly(
            "x={\"id\":\"x\",\"a\":1.500,\"b\":1}", "y={\"id\":\"y\",\"a\":1,\"b\":19.90}");
  }
}

package dev.orderproducer.input;

import static org.assertj.core.api.Assertions.assertThat;

import dev.orderproducer.order.Order;
import dev.orderproducer.testing.Ended;
import dev.orderproducer.testing.Invoked;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class LinesTest {
  @TempDir Path folder;

  @Test
  void aBomLineEndsAndBlankLinesChangeNothing() {
    assertThat(
            Invoked.pipe("\uFEFFa:1\r\n\r\n  \nb: 2 \nc:", "-", "--key-separator", ":", "--dry-run")
                .exits(0)
                .lines())
        .containsExactly("a\t1", "b\t 2 ", "c\t");
  }

  @Test
  void theKeyEndsAtTheFirstSeparator() {
    assertThat(Invoked.pipe("o-1||a||b\no|2||c", "-", "--key-separator", "||", "--dry-run").lines())
        .containsExactly("o-1\ta||b", "o|2\tc");
    assertThat(Invoked.pipe("k\tv\tw", "-", "--key-separator", "\\t", "--dry-run").lines())
        .containsExactly("k\tv\\tw");
  }

  @Test
  void everyLineNeedsItsKey() {
    Ended run = Invoked.pipe("a:1\n\nb\n:3\n", "-", "--key-separator", ":", "--dry-run").exits(2);
    assertThat(run.says("stdin:3: no ':'", "stdin:4: the key is empty", "2 problems").out())
        .isEmpty();
  }

  @Test
  void aCarriageReturnIsDataWithinALineAndRefusedAsTheOnlyLineEnd() {
    assertThat(Invoked.pipe("a\rb\n", "-", "--dry-run").lines()).containsExactly("\ta\\rb");
    Invoked.pipe("a\rb\r", "-", "--dry-run").exits(2).says("CR alone");
  }

  @Test
  void charactersSurviveEveryBufferBoundary() {
    List<String> lines =
        IntStream.range(0, 2000).mapToObj(i -> "é€😀x".repeat(1 + i % 97)).toList();
    assertThat(Invoked.pipe(String.join("\n", lines), "-", "--dry-run").lines())
        .isEqualTo(lines.stream().map("\t"::concat).toList());
  }

  @Test
  void aCharacterCutAtTheEndIsRefused() throws IOException {
    Path file = Files.write(folder.resolve("cut.txt"), new byte[] {'a', '\n', 'b', (byte) 0xc3});
    Invoked.run(file, "--dry-run").exits(2).says("cut.txt:2: ", "UTF-8");
  }

  @Test
  void anOrderMayHoldSixteenMegabytesAndNoMore() {
    String largest = "x".repeat(Order.MAX_BYTES);
    assertThat(Invoked.pipe(largest + "\r\n", "-", "--dry-run").exits(0).out().length())
        .isEqualTo(largest.length() + 2);
    Invoked.pipe("a\n" + largest + "x\n", "-", "--dry-run").exits(2).says("stdin:2: ", "16 MB");
  }
}

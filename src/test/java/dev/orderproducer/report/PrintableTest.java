package dev.orderproducer.report;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.Arrays;
import java.util.List;
import org.junit.jupiter.api.Test;

class PrintableTest {
  @Test
  void everyByteInEveryPlaceIsJudgedRight() {
    for (int place = 0; place < 19; place++) {
      for (int value = 0; value < 256; value++) {
        byte[] bytes = " ~".repeat(10).substring(1).getBytes(UTF_8);
        bytes[place] = (byte) value;
        assertThat(Printable.isPlain(bytes))
            .as("%d at %d", value, place)
            .isEqualTo(value >= ' ' && value <= '~');
      }
    }
  }

  @Test
  void bytesArePlainExactlyIfShowingThemChangesNothing() {
    for (int first = 0; first < 256; first++) {
      for (int second = 0; second < 256; second++) {
        for (byte[] bytes :
            List.of(
                new byte[] {(byte) first, (byte) second},
                new byte[] {(byte) first, (byte) second, (byte) 0x85})) {
          assertThat(Printable.isPlain(bytes))
              .as("%d %d", first, second)
              .isEqualTo(Arrays.equals(Printable.of(bytes).getBytes(UTF_8), bytes));
        }
      }
    }
  }
}
